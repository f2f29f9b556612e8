/** Mikolov's analogies on `en` and on GloVe. Every question counts, whether or not its words are known. */
import { openModel } from '../../build/artifacts/read.ts'
import { analogy } from '../../functions/engine/vectors/queries.ts'
import { needEvalSets, needPython } from '../bench/measure.ts'
import { readAnalogies } from '../bench/vectors/analogies.ts'
import { askPeer, firstRows, readGlove } from '../bench/vectors/peer.ts'

/** About as many words as `en` offers. Fewer words mean fewer wrong answers to choose from, and more that are missing. */
const COMMON_WORDS = 65_000

needEvalSets()
needPython('numpy')

const questions = readAnalogies()
const asked = questions.map((question) => question.asked)
const model = await openModel()
const ours = []
for (const terms of asked) ours.push((await analogy(model, terms, { limit: 1 })).neighbors[0]?.word)

const glove = await readGlove()
const answers = {
  en: ours,
  GloVe: askPeer('numpy_analogies.py', glove, asked),
  'GloVe, common words': askPeer('numpy_analogies.py', firstRows(glove, COMMON_WORDS), asked),
}

function percentRight(given, section) {
  const marks = questions.flatMap((question, at) =>
    !section || question.section === section ? given[at] === question.answer : [],
  )
  return Number(((100 * marks.filter(Boolean).length) / marks.length).toFixed(1))
}
const row = (section) =>
  Object.fromEntries(Object.entries(answers).map(([name, given]) => [name, percentRight(given, section)]))
const sections = new Set(questions.map(({ section }) => section))
console.table({ ...Object.fromEntries([...sections].map((section) => [section, row(section)])), all: row() })
