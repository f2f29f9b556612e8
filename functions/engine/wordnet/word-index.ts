/** Word forms and their senses, in a hash table whose hash ignores punctuation: `ice-cream` lies beside `ice_cream`. */
import * as v from 'valibot'
import { type DataOf, defineFormat } from '../artifact/format.ts'
import type { SuffixRule } from './morphology.ts'
import { SENSE_BYTES, type Sense } from './sense.ts'
import type { PartOfSpeech } from './terms.ts'

const rules = v.array(v.tuple([v.string(), v.string()]))

/**
 * Bucket `b` is `entries[buckets[b] .. buckets[b + 1])`, a run of:
 *
 *     length of the form (u8) | count of senses (u8) | the form in UTF-8 | the senses (u24 each)
 *
 * A form with more senses than one entry holds goes on in the next.
 */
export const wordIndexFormat = defineFormat({
  kind: 'wordnet-words',
  version: 1,
  meta: { suffixes: v.object({ n: rules, v: rules, a: rules, r: rules }) },
  sections: { buckets: Uint32Array, entries: Uint8Array },
  check: ({ buckets, entries }) => buckets.length > 1 && buckets[buckets.length - 1] === entries.length,
})
type WordIndexData = DataOf<typeof wordIndexFormat>

export const MAX_FORM_BYTES = 255
const SENSES_PER_ENTRY = 255
const HEADER_BYTES = 2
/** Halves the table of buckets, at the cost of a short scan. */
const FORMS_PER_BUCKET = 2

/** WordNet writes a space as an underscore. */
const SPACE = '_'.charCodeAt(0)
const IS_PUNCTUATION = Uint8Array.from({ length: 256 }, (_, byte) => +"_-.'/".includes(String.fromCharCode(byte)))

const encoder = new TextEncoder()
/** The form that is being looked for. */
const wanted = new Uint8Array(MAX_FORM_BYTES)

/** Puts a form into `wanted` and gives its length, or 0 if no entry can be so long. */
function encodeWanted(form: string): number {
  if (form.length > MAX_FORM_BYTES) return 0
  for (let at = 0; at < form.length; at++) {
    const unit = form.charCodeAt(at)
    if (unit >= 0x80) {
      const { read, written } = encoder.encodeInto(form, wanted)
      return read === form.length ? written : 0
    }
    wanted[at] = unit
  }
  return form.length
}

/** FNV-1a. */
function bucketOfWanted(length: number, bucketCount: number): number {
  let hash = 0x811c9dc5 | 0
  for (let at = 0; at < length; at++) if (!IS_PUNCTUATION[wanted[at]]) hash = Math.imul(hash ^ wanted[at], 0x01000193)
  return (hash >>> 2) % bucketCount
}

export function packWordIndex(forms: [string, Sense[]][], suffixes: WordIndexData['suffixes']): WordIndexData {
  const runs = Array.from({ length: Math.ceil((forms.length + 1) / FORMS_PER_BUCKET) }, (): number[] => [])
  for (const [form, senses] of forms) {
    const length = encodeWanted(form)
    const run = runs[bucketOfWanted(length, runs.length)]
    for (let first = 0; first <= senses.length; first += SENSES_PER_ENTRY) {
      const some = senses.slice(first, first + SENSES_PER_ENTRY)
      run.push(length, some.length)
      for (let at = 0; at < length; at++) run.push(wanted[at])
      for (const sense of some) run.push(sense & 0xff, (sense >> 8) & 0xff, sense >> 16)
    }
  }
  const buckets = new Uint32Array(runs.length + 1)
  for (const [bucket, run] of runs.entries()) buckets[bucket + 1] = buckets[bucket] + run.length
  const entries = new Uint8Array(buckets[runs.length])
  for (const [bucket, run] of runs.entries()) entries.set(run, buckets[bucket])
  return { suffixes, buckets, entries }
}

export class WordIndex {
  readonly suffixes: Record<PartOfSpeech, SuffixRule[]>
  readonly #buckets: Uint32Array
  readonly #entries: Uint8Array

  constructor({ suffixes, buckets, entries }: WordIndexData) {
    this.suffixes = suffixes
    this.#buckets = buckets
    this.#entries = entries
  }

  /** The senses of exactly this form, if it is listed. */
  get(form: string): Sense[] | undefined {
    const length = encodeWanted(form)
    const bucket = bucketOfWanted(length, this.#buckets.length - 1)
    let senses: Sense[] | undefined
    for (let entry = this.#buckets[bucket]; entry < this.#buckets[bucket + 1]; entry = this.#after(entry)) {
      if (!this.#isWanted(entry, length)) continue
      senses = this.#addSenses(senses ?? [], entry)
      if (this.#entries[entry + 1] < SENSES_PER_ENTRY) break
    }
    return senses
  }

  /** The senses of every form that differs from this one in punctuation alone; phrases only if asked for. */
  getLoosely(form: string, withPhrases: boolean): Sense[] {
    const length = encodeWanted(form)
    const bucket = bucketOfWanted(length, this.#buckets.length - 1)
    const senses: Sense[] = []
    for (let entry = this.#buckets[bucket]; entry < this.#buckets[bucket + 1]; entry = this.#after(entry)) {
      if (!this.#hasWantedLetters(entry, length)) continue
      if (withPhrases || !this.#isPhrase(entry)) this.#addSenses(senses, entry)
    }
    return senses
  }

  #after(entry: number): number {
    return entry + HEADER_BYTES + this.#entries[entry] + this.#entries[entry + 1] * SENSE_BYTES
  }

  #isPhrase(entry: number): boolean {
    return this.#entries.subarray(entry + HEADER_BYTES, entry + HEADER_BYTES + this.#entries[entry]).includes(SPACE)
  }

  #isWanted(entry: number, length: number): boolean {
    const entries = this.#entries
    if (entries[entry] !== length) return false
    for (let at = 0; at < length; at++) if (entries[entry + HEADER_BYTES + at] !== wanted[at]) return false
    return true
  }

  #hasWantedLetters(entry: number, length: number): boolean {
    const entries = this.#entries
    const end = entry + HEADER_BYTES + entries[entry]
    for (let stored = entry + HEADER_BYTES, typed = 0; ; stored++, typed++) {
      while (stored < end && IS_PUNCTUATION[entries[stored]]) stored++
      while (typed < length && IS_PUNCTUATION[wanted[typed]]) typed++
      if (stored === end || typed === length) return stored === end && typed === length
      if (entries[stored] !== wanted[typed]) return false
    }
  }

  #addSenses(senses: Sense[], entry: number): Sense[] {
    const entries = this.#entries
    for (let at = entry + HEADER_BYTES + entries[entry], end = this.#after(entry); at < end; at += SENSE_BYTES) {
      senses.push(entries[at] | (entries[at + 1] << 8) | (entries[at + 2] << 16))
    }
    return senses
  }
}
