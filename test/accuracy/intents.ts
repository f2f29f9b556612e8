/** The right intent from five examples each, and contrasts: `/v1/rank`, the encoder's cosine alone, and its teacher's. */
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { openModel } from '../../build/artifacts/read.ts'
import { dot } from '../../functions/engine/vectors/arithmetic.ts'
import { resolveTerms } from '../../functions/engine/vectors/queries.ts'
import { rankCandidates } from '../../functions/engine/vectors/rank.ts'
import { evalLines, needEvalSets } from '../bench/measure.ts'
import { loadTeachers } from '../bench/vectors/teacher.ts'

const EXAMPLES = 5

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

/** The lines under each `#` heading of a file. */
const sectionsOf = (...path) =>
  readFileSync(join(import.meta.dirname, ...path), 'utf8')
    .split(/^#.*\n/m)
    .slice(1)
    .map((section) => section.trim().split('\n'))

/** Model-written support chats, on which settings were chosen. Each intent's first five messages are its examples. */
const supportChats = () =>
  readdirSync(join(import.meta.dirname, 'intents')).map((file) => {
    const messages = sectionsOf('intents', file)
    const placesOf = (intent) => Array.from({ length: EXAMPLES }, (_, at) => intent * EXAMPLES + at)
    return {
      candidates: messages.flatMap((own) => own.slice(0, EXAMPLES)),
      queries: messages.flatMap((own, intent) =>
        own.slice(EXAMPLES).map((query) => ({ query, right: placesOf(intent) })),
      ),
    }
  })

/** Model-written help centres, on which settings were chosen. A line is a title, and then messages that ask for it. */
const helpCentres = () =>
  sectionsOf('help-centres.txt').map((lines) => {
    const entries = lines.map((line) => line.split(' | '))
    return {
      candidates: entries.map(([title]) => title),
      queries: entries.flatMap(([, ...messages], entry) => messages.map((query) => ({ query, right: [entry] }))),
    }
  })

const contrastsIn = (file) =>
  readFileSync(join(import.meta.dirname, file), 'utf8')
    .split('\n')
    .filter((line) => line && !line.startsWith('#'))
    .map((line) => choice(...line.split(' | ')))
const sets = {
  Banking77: banking(),
  'Tuned support chats': supportChats(),
  'Tuned help centres': helpCentres(),
  Contrasts: evalLines('contrasts.jsonl')
    .map((line) => JSON.parse(line))
    .map(({ query, right, wrong }) => choice(query, right, wrong)),
  'Tuned contrasts': contrastsIn('contrasts.txt'),
  'Untuned contrasts': contrastsIn('contrasts-untuned.txt'),
  'Blind contrasts': contrastsIn('contrasts-blind.txt'),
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
