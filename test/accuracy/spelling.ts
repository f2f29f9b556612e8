/** Precision and recall by threshold, and how often a second correction changes a text. */
import { openModel } from '../../build/artifacts/read.ts'
import { scoreCorrections } from '../../build/models/spelling/fit/score.ts'
import { loadCorrector } from '../../functions/engine/spelling/load.ts'
import { needEvalSets } from '../bench/measure.ts'
import { GENERAL_SETS, readSet, rounded } from './sets.ts'

const THRESHOLDS = [0.3, 0.5, 0.7, 0.9]

needEvalSets()
const corrector = await (await openModel('en')).part(loadCorrector)
const sets = Object.fromEntries(
  await Promise.all(GENERAL_SETS.map(async (name) => [name, await readSet('spelling', `${name}.jsonl`)])),
)
sets.all = Object.values(sets).flat()

const score = (labelled, options) => scoreCorrections(labelled, (text) => corrector.correct(text, options).corrections)
const bySet = (figure) => Object.fromEntries(Object.entries(sets).map(([name, labelled]) => [name, figure(labelled)]))

function precisionAndRecall(labelled, minConfidence) {
  const { precision, recall } = score(labelled, { minConfidence })
  return `${rounded(precision)} / ${rounded(recall)}`
}

function percentSettled(labelled) {
  const once = labelled.map(({ text }) => corrector.correct(text).corrected)
  return Number(
    ((100 * once.filter((text) => corrector.correct(text).corrected === text).length) / once.length).toFixed(2),
  )
}

const rows = Object.fromEntries(
  THRESHOLDS.map((threshold) => [
    `precision / recall at ${threshold}`,
    bySet((set) => precisionAndRecall(set, threshold)),
  ]),
)
rows.F1 = bySet((labelled) => rounded(score(labelled).f1))
rows['right words changed per 1,000'] = bySet((labelled) => Number(score(labelled).broken.toFixed(2)))
rows['% unchanged by a second correction'] = bySet(percentSettled)
console.table(rows)
