/** Time and peak memory of the trigram model as a corpus grows tenfold, on random text, where few n-grams repeat. */
import { BREAK } from '../../build/counts/marks.ts'
import { PUBLIC_TEXT } from '../../build/counts/source-tally.ts'
import { estimateNgrams } from '../../build/models/ngrams/kneser-ney.ts'
import { DEFAULT_ESTIMATION } from '../../build/recipes/sections/learning.ts'
import { Random } from '../../build/support/random.ts'
import { report } from './measure.ts'

const WORDS = 100_000
const SENTENCE_WORDS = 12
const BLOCK_TOKENS = 100_000

const words = Array.from({ length: WORDS }, (_, id) => `word${id}`)
const random = new Random(1)
const zipfian = Int32Array.from({ length: 1_000_003 }, () => Math.floor(WORDS ** random.next()) - 1)

/** Each block strides through the drawn words at its own pace, so that the corpus takes no memory. */
function* blocksOf(tokens) {
  const block = new Int32Array(BLOCK_TOKENS)
  for (let stride = 1, drawn = 0; stride <= tokens / BLOCK_TOKENS; stride++) {
    for (let at = 0; at < block.length; at++, drawn = (drawn + stride) % zipfian.length) {
      block[at] = at % (SENTENCE_WORDS + 1) === SENTENCE_WORDS ? BREAK : zipfian[drawn]
    }
    yield block
  }
}

for (const tokens of [5e6, 50e6]) {
  const started = performance.now()
  const { orders } = estimateNgrams({ words, sources: PUBLIC_TEXT, blocks: () => blocksOf(tokens) })
  const kept = orders[1].logProbs.length + orders[2].logProbs.length
  report(`${tokens / 1e6} M tokens, ${kept} n-grams kept`, (performance.now() - started) / 1000, 's')
  const peak = process.resourceUsage().maxRSS / 1024
  report(`  peak memory of the process, with ${DEFAULT_ESTIMATION.countingMegabytes} MB for counting`, peak, 'MB')
}
