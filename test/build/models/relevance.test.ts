import { join } from 'node:path'
import { expect, test } from 'vitest'
import { readCorpus } from '../../../build/counts/corpus.ts'
import { buildRelevance } from '../../../build/models/relevance/build.ts'
import { parseRecipe } from '../../../build/sources/recipe.ts'
import { silentStage } from '../../../build/support/progress.ts'
import { loadCollocations } from '../../../functions/engine/relevance/collocations.ts'
import { loadFrequencies } from '../../../functions/engine/relevance/frequencies.ts'
import { folderWith } from '../../support/folder.ts'
import { modelOf } from '../../support/shard-model.ts'

const lines = (...sentences) => `${sentences.join('\n')}\n`.repeat(5)
const FILLER = 'it is what it is and so it goes on and on and on and on and on and so it goes on and on and on and on'
const FORMAL = lines('the nation prospers', 'a playing card', 'strong coffee', 'darn coffee', FILLER)

async function build(text, { sections, base, learned } = {}) {
  const folder = folderWith({
    'corpus.txt': text,
    'spoken.txt': 'hey\nthe\nit\ncard',
    'stop.txt': '# Articles\na the',
    'rude.txt': 'darn',
  })
  const recipe = parseRecipe({ name: 'test', corpus: { files: ['corpus.txt'], minCount: 1 }, ...sections }, 'recipe')
  const context = { recipe, base, locate: (file) => join(folder, file), stage: silentStage, scratch: folderWith() }
  const shards = await buildRelevance(context, { corpus: await readCorpus(context), learned })
  const model = modelOf(shards)
  const frequencies = await model.part(loadFrequencies)
  const collocations = await model.part(loadCollocations)
  return {
    model,
    bytes: Buffer.concat(Object.values(shards)),
    idfOf: (word) => frequencies.idfOf(word),
    keywords: (message) => frequencies.keywords(message).map(({ term }) => term),
    collocates: (word) => collocations.of(word).map((collocation) => collocation.word),
  }
}

const general = await build(FORMAL, {
  sections: {
    relevance: { spokenWords: 'spoken.txt', stopWords: ['stop.txt'] },
    spelling: { obscenities: ['rude.txt'] },
  },
})

test('the words of speech weigh little, though the corpus lacks them', () => {
  expect(general.keywords('hey, the nation')).toEqual(['nation', 'hey'])
})

test('stop words and obscenities are never collocates', () => {
  expect(general.collocates('card')).toEqual(['playing'])
  expect(general.collocates('coffee')).toEqual(['strong'])
})

test("a domain's model puts its own collocations first, and keeps the general ones and their lists", async () => {
  const text = lines('debit card', 'a debit card', 'darn card', ...Array(3).fill(FILLER))
  const domain = await build(text + 'debit card\n'.repeat(60) + `${FILLER}\n`.repeat(40), { base: general.model })
  expect(domain.collocates('card').toSorted()).toEqual(['debit', 'playing'])
  expect(domain.collocates('coffee')).toEqual(['strong'])
  expect(domain.keywords('the debit nation')).toEqual(['nation', 'debit'])
})

test('only accepted words are stored, and a variant weighs what its standard spelling does', async () => {
  const learned = {
    words: new Map(['makan', 'dengan', 'sudu'].map((word) => [word, 5])),
    variants: new Map([['dgn', { standard: 'dengan', confidence: 1 }]]),
  }
  const model = await build(lines('makan dengan sudu', 'makan dgn sduu', 'dgn dgn', FILLER), { learned })
  expect(['makan', 'dgn', 'sduu'].map((word) => model.bytes.includes(word))).toEqual([true, false, false])
  expect(model.idfOf('dgn')).toBe(model.idfOf('dengan'))
  expect(model.idfOf('dgn')).toBeLessThan(model.idfOf('makan'))
})

test('maxWords and maxCollocations bound the shards', async () => {
  const small = await build(FORMAL, { sections: { relevance: { maxWords: 3, maxCollocations: 0 } } })
  expect((await small.model.part(loadFrequencies)).words.toArray()).toEqual(['and', 'on', 'it'])
  expect((await build(FORMAL, { sections: { relevance: { maxCollocations: 0 } } })).collocates('card')).toEqual([])
})
