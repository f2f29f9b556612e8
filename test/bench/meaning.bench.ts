/** Encoding a message beside the teacher, and ranking. Times are CPU time on one thread. */
import { openModel } from '../../build/artifacts/read.ts'
import { resolveTerms } from '../../functions/engine/vectors/queries.ts'
import { rankCandidates } from '../../functions/engine/vectors/rank.ts'
import { loadResolver } from '../../functions/engine/vectors/resolver.ts'
import { synonymsOf } from '../../functions/engine/vectors/synonyms.ts'
import { termsOf } from '../../functions/engine/vectors/terms.ts'
import { evalLines, median, needEvalSets, report } from './measure.ts'
import { loadTeachers } from './vectors/teacher.ts'

needEvalSets()
const model = await openModel()
const resolver = await model.part(loadResolver)
const lines = evalLines('fit', 'assistant.txt')
const every = (step, offset = 0) => lines.filter((_, at) => at % step === offset)
const messages = every(50)

/** Microseconds for each message: the median of the later half of the passes, when the code has been compiled. */
async function cpuMicros(work, passes = 40) {
  const times = []
  for (let pass = 0; pass < passes; pass++) {
    const before = process.cpuUsage()
    await work()
    const { user, system } = process.cpuUsage(before)
    times.push((user + system) / messages.length)
  }
  return median(times.slice(passes / 2))
}
const each = (work) => async () => {
  for (const message of messages) await work(message)
}

const encoding = await cpuMicros(() => messages.map((message) => resolver.encode(termsOf(message))), 200)
report('Encode a message', encoding, 'µs')
for (const [name, teacher] of Object.entries(await loadTeachers())) {
  const alone = await cpuMicros(
    each((message) => teacher([message])),
    4,
  )
  report('Encode a message', encoding, 'µs', { name: `${name}, one by one,`, value: alone })
  report('Encode a message', encoding, 'µs', {
    name: `${name}, in batches,`,
    value: await cpuMicros(() => teacher(messages), 4),
  })
}
report('Encode a message, correcting its typos', await cpuMicros(() => resolveTerms(model, messages), 100), 'µs')

const candidates = every(40, 1)
report(
  `Rank ${candidates.length} candidates that came before`,
  await cpuMicros(
    each((query) => rankCandidates(model, query, candidates)),
    6,
  ),
  'µs',
)
report(
  `Rank ${candidates.length} new candidates`,
  await cpuMicros(
    each((query) => rankCandidates(model, query, [query, ...candidates.slice(1)])),
    2,
  ),
  'µs',
)
report(
  'Synonyms of a word',
  await cpuMicros(
    each((message) => synonymsOf(model, termsOf(message).at(-1), { limit: 10 })),
    6,
  ),
  'µs',
)
