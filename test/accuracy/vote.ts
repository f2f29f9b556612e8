/** The embedding vote beside the default method, as F1 and as right words changed per 1,000. */
import { builtNames, openModel } from '../../build/artifacts/read.ts'
import { needEvalSets } from '../bench/measure.ts'
import { GENERAL_SETS, readSet, scoreModel } from './sets.ts'

const METHODS = {
  ranked: {},
  'vote, window 5': { method: 'embedding-vote' },
  'vote, whole sentence': { method: 'embedding-vote', window: 0 },
}

needEvalSets()
const english = await openModel('en')
const sets = GENERAL_SETS.map((name) => [name, english, ['spelling', `${name}.jsonl`]])
if ((await builtNames()).includes('id')) sets.push(['indonesian', await openModel('id'), ['indonesian.jsonl']])

const table = {}
for (const [name, model, path] of sets) {
  const labelled = await readSet(...path)
  table[name] = {}
  for (const [method, options] of Object.entries(METHODS)) {
    const { f1, broken } = await scoreModel(model, labelled, options)
    table[name][method] = `${f1.toFixed(1)} (${broken.toFixed(1)})`
  }
}
console.table(table)
