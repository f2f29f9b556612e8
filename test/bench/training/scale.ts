/** Time and peak memory of `nearword train` as a corpus grows tenfold and its vocabulary stays the same. */
import { appendFileSync, readFileSync } from 'node:fs'
import { report } from '../measure.ts'
import { dictionaryCorpus, runNearword, scratchFile } from './runs.ts'

const part = readFileSync(dictionaryCorpus(5_000_000))

for (const copies of [1, 10]) {
  const corpus = scratchFile(`${copies}.txt`)
  for (let copy = 0; copy < copies; copy++) appendFileSync(corpus, part)
  // With any higher minimum, the copies would be dropped as repeats.
  const { tokens, words, seconds, peakMemoryBytes } = runNearword(corpus, { epochs: 5, minCount: 1 })
  report(`${Math.round(tokens / 1e6)} M words, ${words} different, 5 epochs`, seconds, 's')
  report('  peak memory', peakMemoryBytes / 1e6, 'MB')
}
