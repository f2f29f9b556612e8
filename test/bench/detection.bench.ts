/** The language detector, in CPU time. NEARWORD_DETECTORS names a folder with the peers of `peers/detectors.ts`. */
import { loadDetector } from '../../build/runtime/detector.ts'
import { tokenize } from '../../functions/engine/text/tokenize.ts'
import { evalLines, median, needEvalSets, report } from './measure.ts'
import { peerDetectors } from './peers/detectors.ts'

const WORDS = 10
const MESSAGES = 1000
const ROUNDS = 21

needEvalSets()
/** Each is parsed, as a request's text is, so that it is one flat string. */
const tenWordsOf = (lines) =>
  lines
    .map((line) => line.split(' '))
    .filter(({ length }) => length >= WORDS)
    .slice(0, MESSAGES)
    .map((words) => JSON.parse(JSON.stringify(words.slice(0, WORDS).join(' '))))
const messages = {
  English: tenWordsOf(evalLines('fit', 'assistant.txt')),
  Spanish: tenWordsOf(evalLines('languages', 'es.jsonl').map((line) => JSON.parse(line).text)),
}

async function cpuMicros(work) {
  const before = process.cpuUsage()
  await work()
  const { user, system } = process.cpuUsage(before)
  return user + system
}

const loaders = {
  nearword: async () => (text) => loadDetector().detect(text),
  'the tokenizer alone': async () => tokenize,
  ...(process.env.NEARWORD_DETECTORS && peerDetectors(process.env.NEARWORD_DETECTORS)),
}
for (const [name, load] of Object.entries(loaders)) {
  let detect = null
  const startUp = await cpuMicros(async () => {
    detect = await load()
    await detect(messages.English[0])
  })
  report(`${name}: load, and the first text`, startUp / 1000, 'ms')
  for (const [language, texts] of Object.entries(messages)) {
    const pass = async () => {
      for (const text of texts) {
        const result = detect(text)
        if (result instanceof Promise) await result
      }
    }
    const passes = []
    for (let round = 0; round < ROUNDS; round++) passes.push(await cpuMicros(pass))
    report(`  ten words of ${language}`, median(passes) / texts.length, 'µs')
  }
}
