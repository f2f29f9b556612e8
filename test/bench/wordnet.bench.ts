import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { openModel, shardPath } from '../../build/artifacts/read.ts'
import { artifactsFolder } from '../../build/support/paths.ts'
import { wordsOf } from '../../functions/engine/text/tokenize.ts'
import { RELATIONS } from '../../functions/engine/wordnet/terms.ts'
import { WordNet } from '../../functions/engine/wordnet/wordnet.ts'
import { modelOf } from '../support/shard-model.ts'
import { evalLines, microsPerItem, needEvalSets, needPython, report, runPython } from './measure.ts'

const ROUNDS = 101

needEvalSets()
needPython('nltk')

const rows = evalLines('wordnet.jsonl').map((line) => JSON.parse(line))
const snakeCase = (name) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`)
const inputs = {
  words: rows.flatMap((row) => row.word ?? []),
  everyday: [...new Set(evalLines('clean.txt').flatMap(wordsOf))].slice(0, 1000),
  synsets: rows.flatMap((row) => row.synset ?? []),
  pairs: rows.filter((row) => row.wup).map(({ a, b }) => [a, b]),
  relations: RELATIONS.slice(0, RELATIONS.indexOf('antonyms')).map(snakeCase),
}

const folder = mkdtempSync(join(tmpdir(), 'nearword-bench-'))
writeFileSync(join(folder, 'inputs.json'), JSON.stringify(inputs))
const nltk = runPython('nltk_wordnet.py', join(folder, 'inputs.json'))
rmSync(folder, { recursive: true })

const model = await openModel()
for (const [title, set, ask] of [
  ['Synsets of a random word', 'words', (wordnet, word) => wordnet.synsetsOf(word)],
  ['Synsets of an everyday word', 'everyday', (wordnet, word) => wordnet.synsetsOf(word)],
  ['A synset with its relations', 'synsets', (wordnet, name) => wordnet.synset(name)],
  ['Wu-Palmer of two synsets', 'pairs', (wordnet, [a, b]) => wordnet.similarity(a, b)],
]) {
  // Both sides keep the synsets that they have parsed, so both are timed with none kept and with all of them kept.
  const items = inputs[set]
  let wordnet: WordNet
  const firstUse = await microsPerItem(
    items.map((item, at) => ({ item, at })),
    ({ item, at }) => {
      if (at === 0) wordnet = new WordNet(model)
      return ask(wordnet, item)
    },
    ROUNDS,
  )
  report(`${title}: first use`, firstUse, 'µs', { name: 'NLTK', value: nltk[set].first })
  const repeated = await microsPerItem(items, (item) => ask(wordnet, item), ROUNDS)
  report(`${title}: repeated`, repeated, 'µs', { name: 'NLTK', value: nltk[set].cached })
}

const shards = Object.fromEntries(
  Object.entries(model.manifest.shards)
    .filter(([name]) => name.startsWith('wordnet/'))
    .map(([name, { hash }]) => [name, readFileSync(shardPath(artifactsFolder(), hash))]),
)
const megabytesOf = (names) => names.reduce((sum, name) => sum + shards[name].length, 0) / 1e6
report(`All ${Object.keys(shards).length} shards`, megabytesOf(Object.keys(shards)), 'MB')
for (const [title, items, ask] of [
  ['a word', inputs.everyday, (wordnet, word) => wordnet.synsetsOf(word)],
  ['a synset', inputs.synsets, (wordnet, name) => wordnet.synset(name)],
  ['a similarity', inputs.pairs, (wordnet, [a, b]) => wordnet.similarity(a, b)],
]) {
  let most = 0
  for (const item of items) {
    const cold = modelOf(shards)
    await ask(new WordNet(cold), item)
    most = Math.max(most, megabytesOf(cold.rounds.flat()))
  }
  report(`Most that a cold lookup of ${title} reads`, most, 'MB')
}
