/** Spearman's correlation of `en`'s similarities with the scores of each set of word pairs. */
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { openModel } from '../../build/artifacts/read.ts'
import { similarities } from '../../functions/engine/vectors/queries.ts'
import { evalLines, needEvalSets } from '../bench/measure.ts'
import { spearman } from '../bench/training/similarity.ts'

needEvalSets()
const model = await openModel()
const own = readFileSync(join(import.meta.dirname, 'word-pairs.tsv'), 'utf8')
  .split('\n')
  .filter((line) => line && !line.startsWith('#'))
  .map((line) => line.split('\t'))
const sets = Object.groupBy(own, (row) => `own: ${row.shift()}`)
for (const name of ['simlex999', 'wordsim353', 'men3000', 'rw']) {
  sets[name] = evalLines('similarity', `${name}.tsv`).map((line) => line.split('\t'))
}

for (const [name, rows] of Object.entries(sets)) {
  const pairs = rows.map(([a, b]) => [a, b])
  const found = (await similarities(model, pairs)).map(({ similarity }) => similarity ?? 0)
  const scores = rows.map(([, , score]) => Number(score))
  console.log(name.padEnd(20), spearman(found, scores).toFixed(3))
}
