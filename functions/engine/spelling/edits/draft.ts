/** A text that several stages edit in turn. It keeps track of how their edits add up to corrections of the text as it was sent. */
import { applyCorrections, type Correction, DEFAULT_MIN_CONFIDENCE, overlap, type Span } from '../correction.ts'

/** How long a stretch is safe from other stages: until the next round reads it again, or for good. */
export const FOR_ROUND = 1
export const FOR_GOOD = 2

const byStart = (a: Span, b: Span) => a.start - b.start
const isSure = ({ confidence }: Correction) => confidence >= DEFAULT_MIN_CONFIDENCE

export class Draft {
  text: string
  readonly #sent: string
  /** In the terms of the text as it was sent. */
  readonly #made: Correction[] = []
  /** For each character of `text`: how it is kept, and the span of the sent text that it stands for. */
  #kept: Int32Array
  #starts: Int32Array
  #ends: Int32Array

  constructor(text: string) {
    this.text = text
    this.#sent = text
    this.#kept = new Int32Array(text.length)
    this.#starts = this.#kept.map((_, at) => at)
    this.#ends = this.#kept.map((_, at) => at + 1)
  }

  keep({ start, end }: Span, how = FOR_ROUND) {
    for (let at = start; at < end; at++) this.#kept[at] |= how
  }

  isKept({ start, end }: Span): boolean {
    for (let at = start; at < end; at++) if (this.#kept[at]) return true
    return false
  }

  beginRound() {
    this.#kept = this.#kept.map((how) => how & FOR_GOOD)
  }

  #asSent(edit: Correction): Correction {
    const [start, end] = [this.#starts[edit.start], this.#ends[edit.end - 1]]
    return { ...edit, start, end, original: this.#sent.slice(start, end) }
  }

  /** Makes the sure edits, which are in order, and gives back the others. What replaces kept text is kept. */
  apply(edits: readonly Correction[]): Correction[] {
    const doubtful = edits.filter((edit) => !isSure(edit)).map((edit) => this.#asSent(edit))
    const sure = edits.filter(isSure)
    if (sure.length === 0) return doubtful

    for (const edit of sure) this.#made.push(this.#asSent(edit))
    this.text = applyCorrections(this.text, sure)
    const carry = (old: Int32Array, from: (edit: Span) => number) => {
      const values = new Int32Array(this.text.length)
      let [read, written] = [0, 0]
      for (const edit of sure) {
        values.set(old.subarray(read, edit.start), written)
        written += edit.start - read + edit.replacement.length
        values.fill(old[from(edit)], written - edit.replacement.length, written)
        read = edit.end
      }
      values.set(old.subarray(read), written)
      return values
    }
    this.#kept = carry(this.#kept, ({ start }) => start)
    this.#starts = carry(this.#starts, ({ start }) => start)
    this.#ends = carry(this.#ends, ({ end }) => end - 1)
    return doubtful
  }

  /** One correction for each place. Where edits built on each other, the least sure of them speaks for all. */
  #merged(): Correction[] {
    const merged: Correction[] = []
    for (const edit of this.#made.toSorted(byStart)) {
      const last = merged.at(-1)
      if (!last || !overlap(last, edit)) merged.push(edit)
      else {
        const weakest = edit.confidence < last.confidence ? edit : last
        merged[merged.length - 1] = {
          ...weakest,
          start: last.start,
          end: Math.max(last.end, edit.end),
          alternatives: [],
        }
      }
    }
    let at = 0
    const reach = (offset: number) => {
      while (at < this.text.length && this.#starts[at] < offset) at++
      return at
    }
    return merged
      .map((edit) => ({
        ...edit,
        original: this.#sent.slice(edit.start, edit.end),
        replacement: this.text.slice(reach(edit.start), reach(edit.end)),
      }))
      .filter(({ original, replacement }) => original !== replacement)
  }

  /** All that was changed, with the likeliest of the `doubtful` edits at each other place, in order. */
  corrections(doubtful: readonly Correction[]): Correction[] {
    const taken = new Uint8Array(this.#sent.length)
    const claim = ({ start, end }: Span) => !taken.subarray(start, end).includes(1) && taken.fill(1, start, end)
    return [...this.#merged(), ...doubtful.toSorted((a, b) => b.confidence - a.confidence)].filter(claim).sort(byStart)
  }
}
