/** What a network learns from: passages with some noise in them, and the wrong words to set against the right ones. */

import { EDGE, FIRST_PREDICTED, FIRST_WORD, UNKNOWN } from '../../../functions/engine/network/symbols.ts'
import { power } from '../../../functions/engine/structures/power.ts'
import { sum } from '../../support/arithmetic.ts'
import { Random } from '../../support/random.ts'
import { isStop, type TrainingText } from './text.ts'

/** The most symbols that go through the network at once. They share their negatives. */
export const SLICE_SYMBOLS = 768
export const NEGATIVES = 256
/** The most confusables that are set against one word. */
export const CONFUSABLES = 8
/** Negatives follow the words' counts to this power (Mikolov and others, 2013). */
const NOISE_POWER = 0.75

// Messages are mostly single sentences, often have no punctuation, and may follow an earlier message.
const SENTENCE_ENDS_PASSAGE = 0.5
const NO_PUNCTUATION = 0.33
const NO_FINAL_STOP = 0.15
const EDGE_BETWEEN_SENTENCES = 0.1
// The word next to a gap may itself be a slip or a name.
const CONTEXT_SLIP = 0.01
const CONTEXT_UNKNOWN = 0.015

export interface Passages {
  /** Passage `p` lies from `starts[p]` up to `starts[p + 1]`, with an edge at each end. The longest comes first. */
  starts: number[]
  /** What the network reads, and what was really written. */
  context: Uint16Array
  targets: Uint16Array
}

export interface Slice extends Passages {
  /** Distinct rows, and the chance that each had of being among them. */
  negatives: Uint16Array
  chances: Float32Array
  /** `CONFUSABLES` entries for each symbol. A weight of 0 ends them early. */
  confusables: Uint16Array
  pairWeights: Float32Array
}

/** Where training stands in the text. */
export interface Position {
  epoch: number
  passage: number
}

/**
 * For each row, the words that are the same but for accents, apostrophes and one letter of each. That takes in every
 * slip of one keystroke and many words that sound alike. If a is among b's, b is among a's.
 */
export function findConfusables(words: string[]): number[][] {
  const groups = new Map<string, number[]>()
  const groupsOfRows = words.map((word, row) => {
    if (row < FIRST_WORD) return []
    const bare = word.normalize('NFD').replace(/['\p{M}]/gu, '')
    const shortened = Array.from(bare, (_, at) => bare.slice(0, at) + bare.slice(at + 1))
    return [bare, ...shortened].map((key) => {
      const group = groups.get(key) ?? []
      groups.set(key, group)
      group.push(row)
      return group
    })
  })
  return groupsOfRows.map((own, row) => [...new Set(own.flat())].filter((other) => other !== row).sort((a, b) => a - b))
}

/** Each row's chance of being a negative. They sum to `NEGATIVES`, and the commonest words are certain. */
export function negativeChances(counts: Float64Array): Float64Array {
  const weights = counts.map((count, row) => (row < FIRST_PREDICTED ? 0 : power(count + 1, NOISE_POWER)))
  let rest = sum(weights)
  let places = NEGATIVES
  for (const weight of weights.toSorted().reverse()) {
    if (weight === 0) return weights.map(Math.sign)
    if (weight * places < rest) break
    rest -= weight
    places--
  }
  return weights.map((weight) => Math.min(1, (weight * places) / rest))
}

/** Sorts passages by length and packs them into slices, so that a slice's passages take about as many steps. */
function pack(passages: number[][]): Passages[] {
  const groups: { starts: number[]; symbols: number[] }[] = []
  for (const passage of passages.sort((a, b) => b.length - a.length)) {
    if ((groups.at(-1)?.symbols.length ?? SLICE_SYMBOLS) + passage.length + 2 > SLICE_SYMBOLS) {
      groups.push({ starts: [0], symbols: [] })
    }
    const { starts, symbols } = groups[groups.length - 1]
    starts.push(symbols.push(EDGE, ...passage, EDGE))
  }
  return groups.map(({ starts, symbols }) => ({
    starts,
    context: new Uint16Array(symbols),
    targets: new Uint16Array(symbols),
  }))
}

const symbolsOf = ({ symbols, starts }: TrainingText, passage: number) =>
  symbols.subarray(starts[passage], starts[passage + 1])

/** A fixed sample of the held-out passages, as they were written, of about `size` symbols. */
export function heldOutSample(text: TrainingText, size: number): Passages[] {
  const heldOut = [...text.weights.keys()].filter((passage) => text.weights[passage] === 0)
  const passages: number[][] = []
  for (const passage of new Random(0).shuffle(heldOut)) {
    if (size <= 0) break
    passages.push([...symbolsOf(text, passage)])
    size -= passages[passages.length - 1].length
  }
  return pack(passages)
}

export class Batches {
  readonly position: Position
  readonly #text: TrainingText
  readonly #seed: number
  readonly #random: Random
  readonly #confusables: number[][]
  readonly #chances: Float64Array
  #order: number[]

  constructor(text: TrainingText, seed: number, position: Position = { epoch: 0, passage: 0 }) {
    this.position = { ...position }
    this.#text = text
    this.#seed = seed
    this.#random = new Random(seed + position.passage)
    this.#confusables = findConfusables(text.words)
    this.#chances = negativeChances(text.counts)
    this.#order = this.#shuffle()
  }

  /** The next passages, of at least `size` symbols in all. */
  next(size: number): Slice[] {
    const passages: number[][] = []
    while (size > 0) {
      while (this.position.passage >= this.#order.length) {
        this.position.epoch++
        this.position.passage = 0
        this.#order = this.#shuffle()
      }
      const symbols = symbolsOf(this.#text, this.#order[this.position.passage++])
      this.#addAsMessages(passages, symbols)
      size -= symbols.length
    }
    return pack(passages).map((slice) => ({ ...slice, ...this.#drawNegatives(), ...this.#addNoise(slice) }))
  }

  /** An epoch's passages. It depends on the seed and the epoch alone, so that a resumed run finds its place. */
  #shuffle(): number[] {
    const random = new Random(this.#seed ^ ((this.position.epoch + 1) << 16))
    const order: number[] = []
    this.#text.weights.forEach((weight, passage) => {
      for (let copies = Math.floor(weight + random.next()); copies > 0; copies--) order.push(passage)
    })
    return random.shuffle(order)
  }

  #addAsMessages(messages: number[][], symbols: Uint16Array) {
    const random = this.#random
    for (let at = 0; at < symbols.length; ) {
      const message: number[] = []
      const isPunctuated = !random.chance(NO_PUNCTUATION)
      while (at < symbols.length) {
        const symbol = symbols[at++]
        if (isPunctuated || symbol >= FIRST_PREDICTED) message.push(symbol)
        if (!isStop(symbol) || at === symbols.length) continue
        if (random.chance(SENTENCE_ENDS_PASSAGE)) break
        if (random.chance(EDGE_BETWEEN_SENTENCES)) message.push(EDGE)
      }
      if (isStop(message[message.length - 1]) && random.chance(NO_FINAL_STOP)) message.pop()
      if (message.some((symbol) => symbol >= FIRST_PREDICTED)) messages.push(message)
    }
  }

  /** Systematic sampling: the rows' chances are laid end to end, and a row is drawn at every whole step along them. */
  #drawNegatives() {
    const rows: number[] = []
    let distance = this.#random.next()
    for (let row = 0; row < this.#chances.length && rows.length < NEGATIVES; row++) {
      distance -= this.#chances[row]
      if (distance >= 0) continue
      rows.push(row)
      distance++
    }
    return { negatives: new Uint16Array(rows), chances: Float32Array.from(rows, (row) => this.#chances[row]) }
  }

  /** Spoils a little of the context, and draws each word's confusables. */
  #addNoise({ context, targets }: Passages) {
    const random = this.#random
    const confusables = new Uint16Array(targets.length * CONFUSABLES)
    const pairWeights = new Float32Array(confusables.length)
    for (let place = 0; place < targets.length; place++) {
      if (targets[place] < FIRST_WORD) continue
      const others = this.#confusables[targets[place]]
      const noise = random.next()
      if (noise < CONTEXT_UNKNOWN) context[place] = UNKNOWN
      else if (noise < CONTEXT_UNKNOWN + CONTEXT_SLIP && others.length > 0) context[place] = random.pick(others)

      const spacing = Math.max(1, others.length / CONFUSABLES)
      const offset = random.next()
      for (let drawn = 0; drawn < Math.min(CONFUSABLES, others.length); drawn++) {
        const other = others[Math.floor((drawn + offset) * spacing)]
        confusables[place * CONFUSABLES + drawn] = other
        // The other word draws this one less often if it has more confusables. The weight evens that out.
        pairWeights[place * CONFUSABLES + drawn] = Math.min(
          1,
          (spacing * CONFUSABLES) / this.#confusables[other].length,
        )
      }
    }
    return { confusables, pairWeights }
  }
}
