/** Writers who use one informal spelling use others. So a variant keeps more informal company than its standard does. */
import { type Corpus, DOCUMENT_END } from '../../../counts/corpus.ts'
import { sum } from '../../../support/arithmetic.ts'
import type { Estimate } from './evidence.ts'
import type { Link } from './links.ts'

/** A long document is judged in pieces of this many words. */
const MESSAGE_WORDS = 50
/** Informal words come in clusters, so they tell less than as many independent ones. */
const CLUSTERING = 2
/**
 * How much a source's other variants count with it. Without them it is left with the careful writers, and any word
 * seems informal beside it. In full, they would hide a variant that is milder than they are.
 */
const VARIANTS_WEIGHT = 0.4
/** Where common words differ more in their company than this, the corpus is a mix of kinds, and a gap means less. */
const USUAL_SPREAD = 0.6
const COMMON_WORDS = 1000

/** The interquartile range. */
function middleSpread(estimates: Estimate[]): number {
  const values = Float64Array.from(estimates, ({ value }) => value).sort()
  return values[Math.floor(0.75 * values.length)] - values[Math.floor(0.25 * values.length)]
}

/** For each word, how many other words its messages have, and how many of those are informal. */
function countCompany({ words, blocks }: Corpus, informality: readonly number[]) {
  const company = { all: new Float64Array(words.length), informal: new Float64Array(words.length) }
  const repeats = new Uint8Array(words.length)
  const message: number[] = []

  function endMessage() {
    const informal = message.reduce((total, word) => total + informality[word], 0)
    for (const word of message) {
      if (repeats[word] === 0) continue
      company.informal[word] += informal - repeats[word] * informality[word]
      company.all[word] += message.length - repeats[word]
      repeats[word] = 0
    }
    message.length = 0
  }

  for (const block of blocks()) {
    for (const id of block) {
      if (id >= 0 && id < words.length) {
        message.push(id)
        repeats[id]++
      }
      if (id === DOCUMENT_END || message.length === MESSAGE_WORDS) endMessage()
    }
  }
  endMessage()
  return company
}

/** Gives, for a link, the log ratio of the informal share of the word's company to that of the source's. */
export function registerGaps(corpus: Corpus, informality: readonly number[], links: Link[]): (link: Link) => Estimate {
  const own = countCompany(corpus, informality)
  const lent = (counts: Float64Array, { word, variant }: Link) => VARIANTS_WEIGHT * variant * counts[word]
  const family = { all: own.all.slice(), informal: own.informal.slice() }
  for (const link of links) {
    family.all[link.source] += lent(own.all, link)
    family.informal[link.source] += lent(own.informal, link)
  }

  const usualShare = (sum(own.informal) + 1) / (sum(own.all) + 1)
  const registerOf = (informal: number, all: number): Estimate => ({
    value: Math.log((informal + 1) / (all + 1 / usualShare)),
    variance: CLUSTERING / (1 + (informal + all * usualShare) / 2),
  })
  const registers = Array.from(own.all, (all, word) => registerOf(own.informal[word], all))
  const scale = Math.max(1, middleSpread(registers.slice(0, COMMON_WORDS)) / USUAL_SPREAD)
  return (link) => {
    const { word, source } = link
    const ofWord = registers[word]
    const ofOthers = registerOf(
      family.informal[source] - lent(own.informal, link),
      family.all[source] - lent(own.all, link),
    )
    return { value: (ofWord.value - ofOthers.value) / scale, variance: ofWord.variance + ofOthers.variance }
  }
}
