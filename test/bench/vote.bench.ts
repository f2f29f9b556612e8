/** The embedding vote: its candidates beside Python's difflib, which must give the same ones, and its largest request. */
import assert from 'node:assert/strict'
import { writeFileSync } from 'node:fs'
import { openModel } from '../../build/artifacts/read.ts'
import { Random } from '../../build/support/random.ts'
import { loadVectorTable } from '../../functions/engine/vectors/table.ts'
import { CloseMatches } from '../../functions/engine/vote/close-matches.ts'
import { loadVoter, MAX_UNKNOWN_WORDS } from '../../functions/engine/vote/voter.ts'
import { LIMITS } from '../../functions/operations/limits.ts'
import { evalLines, microsPerItem, needEvalSets, needPython, report, runPython } from './measure.ts'
import { scratchFile } from './training/runs.ts'

const PEER_WORDS = 80

needEvalSets()
const model = await openModel()
const offered = (await loadVectorTable(model)).offeredWords()
const started = performance.now()
const voter = await model.part(loadVoter)
report(`index ${offered.size} words, on first use`, performance.now() - started, 'ms')

const random = new Random(1)
const mash = () => Array.from({ length: 10 }, () => random.pick('eeaairsnntol')).join('')
const known = () => offered.at(random.below(offered.size))
const largest = Array.from({ length: MAX_UNKNOWN_WORDS }, () => [mash(), ...Array.from({ length: 12 }, known)])
const text = largest.flat().join(' ').slice(0, LIMITS.characters)
const micros = await microsPerItem([text], () => voter.vote([text], { window: 0 }), 1)
report('the most unknown words, in one sentence, with no window', micros / 1000, 'ms')

needPython('difflib')
const misspelt = evalLines('words', 'hard.tsv').map((line) => line.split('\t')[0].toLowerCase())
const words = random.shuffle(misspelt).slice(0, PEER_WORDS)
const vocabulary = Array.from({ length: offered.size }, (_, id) => offered.at(id))
writeFileSync(scratchFile('words.json'), JSON.stringify({ vocabulary, words }))
const peer = runPython('difflib_matches.py', scratchFile('words.json'))
const index = new CloseMatches(offered)
const closest = (word) => index.of(word)
assert.deepEqual(words.map(closest), peer.matches)
report('the seven closest spellings', await microsPerItem(words, closest), 'µs', {
  name: 'difflib',
  value: peer.micros,
})
