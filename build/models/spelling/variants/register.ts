/** Writers who use one informal spelling use others, so a variant's messages are more informal than its standard's. */
import { type Corpus, DOCUMENT_END } from '../../../counts/corpus.ts'
import { sum } from '../../../support/arithmetic.ts'
import type { Derivation } from './derivations.ts'
import type { Estimate } from './evidence.ts'

/** A long document is judged in pieces of about a long message's length, since its register can change. */
const MESSAGE_WORDS = 50
/** Informal words come in clusters, so their counts vary this many times as much as independent ones would. */
const OVERDISPERSION = 2
/**
 * The weight of a source's other variants in its register. At 0, only careful writers are left using the source, and
 * any word seems informal beside it. At 1, very informal variants would hide a milder one.
 */
const VARIANTS_WEIGHT = 0.4
/** If the registers of common words spread wider than this, the corpus mixes genres, and gaps are scaled down. */
const USUAL_SPREAD = 0.6
/** These are frequent enough for their registers to be more than noise. */
const COMMON_WORDS = 1000

function interquartileRange(estimates: Estimate[]): number {
  const values = Float64Array.from(estimates, ({ value }) => value).sort()
  return values[Math.floor(0.75 * values.length)] - values[Math.floor(0.25 * values.length)]
}

/** For each word, how many other words its messages have, and how many of those are informal. */
function countCooccurrences({ words, blocks }: Corpus, informality: readonly number[]) {
  const others = { all: new Float64Array(words.length), informal: new Float64Array(words.length) }
  const repeats = new Uint8Array(words.length)
  const message: number[] = []

  function endMessage() {
    const informal = message.reduce((total, word) => total + informality[word], 0)
    for (const word of message) {
      if (repeats[word] === 0) continue
      others.informal[word] += informal - repeats[word] * informality[word]
      others.all[word] += message.length - repeats[word]
      repeats[word] = 0
    }
    message.length = 0
  }

  for (const block of blocks()) {
    for (const id of block) {
      if (id >= 0) {
        message.push(id)
        repeats[id]++
      }
      if (id === DOCUMENT_END || message.length === MESSAGE_WORDS) endMessage()
    }
  }
  endMessage()
  return others
}

/** Gives a derivation's register gap: the log ratio of the informal share of its word's messages to its source's. */
export function registerGaps(
  corpus: Corpus,
  informality: readonly number[],
  derivations: Derivation[],
): (derivation: Derivation) => Estimate {
  const own = countCooccurrences(corpus, informality)
  const pooled = (counts: Float64Array, { word, variant }: Derivation) => VARIANTS_WEIGHT * variant * counts[word]
  const family = { all: own.all.slice(), informal: own.informal.slice() }
  for (const derivation of derivations) {
    family.all[derivation.source] += pooled(own.all, derivation)
    family.informal[derivation.source] += pooled(own.informal, derivation)
  }

  const usualShare = (sum(own.informal) + 1) / (sum(own.all) + 1)
  const registerOf = (informal: number, all: number): Estimate => ({
    value: Math.log((informal + 1) / (all + 1 / usualShare)),
    variance: OVERDISPERSION / (1 + (informal + all * usualShare) / 2),
  })
  const registers = Array.from(own.all, (all, word) => registerOf(own.informal[word], all))
  const scale = Math.max(1, interquartileRange(registers.slice(0, COMMON_WORDS)) / USUAL_SPREAD)
  return (derivation) => {
    const { word, source } = derivation
    const ofWord = registers[word]
    const ofOthers = registerOf(
      family.informal[source] - pooled(own.informal, derivation),
      family.all[source] - pooled(own.all, derivation),
    )
    return { value: (ofWord.value - ofOthers.value) / scale, variance: ofWord.variance + ofOthers.variance }
  }
}
