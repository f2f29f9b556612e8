/** The right intent from five examples each, and contrasts: `/v1/rank`, the encoder's cosine alone, and its teacher's. */
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { openModel } from '../../build/artifacts/read.ts'
import { dot } from '../../functions/engine/vectors/arithmetic.ts'
import { resolveTerms } from '../../functions/engine/vectors/queries.ts'
import { rankCandidates } from '../../functions/engine/vectors/rank.ts'
import { evalLines, needEvalSets } from '../bench/measure.ts'
import { loadTeachers } from '../bench/vectors/teacher.ts'

needEvalSets()
const model = await openModel()

/** Each task is candidates, and queries with the places of the right ones. */
const choice = (query, right, wrong) => ({ candidates: [wrong, right], queries: [{ query, right: [1] }] })

function banking() {
  const rows = evalLines('intents.jsonl').map((line) => JSON.parse(line))
  const examples = rows.filter((row) => 'example' in row)
  const placesOf = (intent) => examples.flatMap((row, at) => (row.intent === intent ? at : []))
  const queries = rows.flatMap(({ query, intent }) => (query ? { query, right: placesOf(intent) } : []))
  return [{ candidates: examples.map(({ example }) => example), queries }]
}

const contrastsIn = (file) =>
  readFileSync(join(import.meta.dirname, file), 'utf8')
    .split('\n')
    .filter((line) => line && !line.startsWith('#'))
    .map((line) => choice(...line.split(' | ')))
const sets = {
  Banking77: banking(),
  Contrasts: evalLines('contrasts.jsonl')
    .map((line) => JSON.parse(line))
    .map(({ query, right, wrong }) => choice(query, right, wrong)),
  'Tuned contrasts': contrastsIn('contrasts.txt'),
  'Untuned contrasts': contrastsIn('contrasts-untuned.txt'),
}

const byCosine = (encode) => async (candidates) => {
  const vectors = await encode(candidates)
  return async (query) => {
    const [asked] = await encode([query])
    const scores = vectors.map((vector) => (asked && vector ? dot(asked, vector) : 0))
    return scores.indexOf(Math.max(...scores))
  }
}
const matchers = {
  '/v1/rank': async (candidates) => async (query) => (await rankCandidates(model, query, candidates))[0].index,
  '/v1/vector': byCosine(async (texts) => (await resolveTerms(model, texts)).map((found) => found?.vector)),
}
for (const [name, teacher] of Object.entries(await loadTeachers())) matchers[name] = byCosine(teacher)

const table = {}
for (const [set, tasks] of Object.entries(sets)) {
  table[set] = {}
  for (const [name, matcherOf] of Object.entries(matchers)) {
    const marks = []
    for (const { candidates, queries } of tasks) {
      const match = await matcherOf(candidates)
      for (const { query, right } of queries) marks.push(right.includes(await match(query)))
    }
    table[set][name] = Number(((100 * marks.filter(Boolean).length) / marks.length).toFixed(1))
  }
}
console.table(table)
