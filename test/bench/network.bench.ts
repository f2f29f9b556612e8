/** The context network alone, in CPU time: `en`'s, or those in the files given. */
import { readFileSync } from 'node:fs'
import { loadKernels } from '../../build/artifacts/read.ts'
import { packagePath } from '../../build/support/paths.ts'
import { Random } from '../../build/support/random.ts'
import { networkFormat } from '../../functions/engine/network/format.ts'
import { ContextNetwork } from '../../functions/engine/network/network.ts'
import { EDGE, UNKNOWN } from '../../functions/engine/network/symbols.ts'
import { wordsOf } from '../../functions/engine/text/tokenize.ts'
import { evalLines, median, needEvalSets, report } from './measure.ts'

const SENTENCES = 1000
const CANDIDATES = 20
const ROUNDS = 9

needEvalSets()
const sentences = evalLines('fit', 'assistant.txt')
  .map(wordsOf)
  .filter(({ length }) => length >= 8 && length <= 25)
const sample = new Random(1).shuffle(sentences).slice(0, SENTENCES)

function cpuMicros(work) {
  const before = process.cpuUsage()
  work()
  const { user, system } = process.cpuUsage(before)
  return user + system
}

const files = process.argv.slice(2)
for (const file of files.length > 0 ? files : [packagePath('build/recipes/en/spelling/network.bin')]) {
  const data = networkFormat.decode(readFileSync(file))
  const kernel = loadKernels().network
  const construct = () => new ContextNetwork(data, kernel)
  report(`GRUs of ${data.stateSize}: construct`, cpuMicros(construct) / 1000, 'ms')

  const network = construct()
  const random = new Random(2)
  const candidates = Uint16Array.from({ length: 1 << 16 }, () => random.below(network.words.size))
  const scores = new Float32Array(CANDIDATES)
  const texts = sample.map((words) => [EDGE, ...words.map((word) => Math.max(network.words.idOf(word), UNKNOWN)), EDGE])
  const focus = (place) => network.focus(place - 1, place + 1)
  const paths = {
    read() {},
    'read, and focus on every word': focus,
    [`read, focus, and score ${CANDIDATES} words`](place, rows) {
      const first = (rows[place] * CANDIDATES) % (candidates.length - CANDIDATES)
      focus(place)
      network.logProbs(candidates, first, first + CANDIDATES, scores)
    },
  }
  for (const [name, atWord] of Object.entries(paths)) {
    const pass = () => {
      for (const rows of texts) {
        network.read(rows, rows.length)
        for (let place = 1; place < rows.length - 1; place++) atWord(place, rows)
      }
    }
    report(
      `  ${name}`,
      median(Array.from({ length: ROUNDS }, () => cpuMicros(pass))) / sample.flat().length,
      'µs a word',
    )
  }
}
