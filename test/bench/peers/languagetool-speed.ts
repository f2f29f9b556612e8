/** CPU time for a message beside LanguageTool's, in one run. Neither has met the messages that it is timed on. */
import { loadEngine } from '../../../build/runtime/node.ts'
import { Random } from '../../../build/support/random.ts'
import { evalLines, needEvalSets, report } from '../measure.ts'
import { cpuMicrosOf, needLanguageTool } from './languagetool.ts'

/** Messages of each kind. The first ones let both sides load and compile. */
const WARM_UP = 1000
const TIMED = 600
const RULES = { speller: "LanguageTool's speller", typos: 'LanguageTool, all spelling rules' }

needEvalSets()
needLanguageTool()
const random = new Random(1)
const kinds = Object.entries({
  'an assistant request': evalLines('clean.txt'),
  "a learner's sentence": evalLines('spelling', 'essays.jsonl').map((line) => JSON.parse(line).text),
}).map(([kind, texts]) => [kind, random.shuffle(texts)])
const warmUp = kinds.flatMap(([, texts]) => texts.slice(TIMED, TIMED + WARM_UP))
const messages = [...warmUp, ...kinds.flatMap(([, texts]) => texts.slice(0, TIMED))]

const nearword = await loadEngine()
for (const text of warmUp) await nearword.correct({ text })
const ours = []
for (const [, texts] of kinds) {
  const started = process.threadCpuUsage()
  for (const text of texts.slice(0, TIMED)) await nearword.correct({ text })
  const { user, system } = process.threadCpuUsage(started)
  ours.push((user + system) / TIMED)
}

for (const [rules, name] of Object.entries(RULES)) {
  const micros = cpuMicrosOf('en', rules, messages).slice(warmUp.length)
  for (const [at, [kind]] of kinds.entries()) {
    const value = micros.slice(at * TIMED, (at + 1) * TIMED).reduce((sum, each) => sum + each) / TIMED
    report(`correct: ${kind}`, ours[at], 'µs', { name, value })
  }
}
