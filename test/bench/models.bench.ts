/** Both kinds of custom model: the time to build them, and the time that learned spellings add to a correction. */
import { join } from 'node:path'
import { openModel, readManifest } from '../../build/artifacts/read.ts'
import { loadCorrector } from '../../functions/engine/spelling/load.ts'
import { LIMITS } from '../../functions/operations/limits.ts'
import { artifacts, build } from './custom-models.ts'
import { evalFolder, evalLines, microsPerItem, report } from './measure.ts'

const corpus = (name) => join(evalFolder, 'corpora', name)
const ofEnglish = new Set(Object.values((await readManifest('en')).shards).map(({ hash }) => hash))

for (const [name, file, ...flags] of [
  ['bank', 'banking.txt', '--extends', 'en'],
  ['id', 'indonesian.txt'],
]) {
  const { manifest, seconds } = build(name, corpus(file), ...flags)
  const own = Object.values(manifest.shards).filter(({ hash }) => !ofEnglish.has(hash))
  report(`build ${file} ${flags.join(' ')}`, seconds, 's')
  report('  shards that it does not share with en', own.reduce((sum, { bytes }) => sum + bytes, 0) / 1e6, 'MB')
}

const corrector = await (await openModel('id', artifacts)).part(loadCorrector)
const correct = (text) => corrector.correct(text)
const tweets = evalLines('indonesian.jsonl').map((line) => JSON.parse(line).text)
report('correct a tweet', await microsPerItem(tweets, correct), 'µs')
// Unknown words with several likely sources each, among enough known ones to pass for the language.
const hardest = 'mmmmm kkkkk sssss yang di '.repeat(LIMITS.characters).slice(0, LIMITS.characters)
report('correct the longest text of words to respell', (await microsPerItem([hardest], correct, 1)) / 1000, 'ms')
