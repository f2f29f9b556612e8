/** Strings by id and ids by string, queried in place. Formats embed the layouts as groups of sections. */
import type { SectionsOf } from '../artifact/format.ts'

/** String `id` is the UTF-8 in `text[starts[id] .. starts[id + 1])`. */
export const stringListLayout = { text: Uint8Array, starts: Uint32Array }
/** `slots` is an open-addressed hash table of `id + 1`, with 0 for a free slot. */
export const stringTableLayout = { ...stringListLayout, slots: Uint32Array }

export const NOT_FOUND = -1
const SLOTS_PER_STRING = 1.4
const SHORT_STRING_BYTES = 24

const encoder = new TextEncoder()
const decoder = new TextDecoder('utf-8', { ignoreBOM: true })

/** FNV-1a over UTF-16 code units, so that a lookup encodes nothing. */
function firstSlot(key: string, slotCount: number): number {
  let hash = 0x811c9dc5 | 0
  for (let at = 0; at < key.length; at++) hash = Math.imul(hash ^ key.charCodeAt(at), 0x01000193)
  return ((hash ^ (hash >>> 15)) & 0x7fffffff) % slotCount
}

export function packStringList(strings: readonly string[]): SectionsOf<typeof stringListLayout> {
  const text = encoder.encode(strings.join(''))
  const starts = new Uint32Array(strings.length + 1)
  strings.forEach((string, id) => {
    starts[id + 1] = starts[id] + encoder.encodeInto(string, text.subarray(starts[id])).written
  })
  return { text, starts }
}

/** A string's id is its place in `strings`, which must be distinct. */
export function packStringTable(strings: readonly string[]): SectionsOf<typeof stringTableLayout> {
  const slots = new Uint32Array(Math.ceil(strings.length * SLOTS_PER_STRING) + 1)
  strings.forEach((string, id) => {
    let slot = firstSlot(string, slots.length)
    while (slots[slot] !== 0) slot = (slot + 1) % slots.length
    slots[slot] = id + 1
  })
  return { ...packStringList(strings), slots }
}

export class StringList {
  readonly text: Uint8Array
  readonly starts: Uint32Array
  readonly size: number

  constructor({ text, starts }: SectionsOf<typeof stringListLayout>) {
    this.text = text
    this.starts = starts
    this.size = starts.length - 1
  }

  at(id: number): string {
    const { text, starts } = this
    const end = starts[id + 1]
    // A call into the decoder costs more than a short ASCII word.
    if (end - starts[id] <= SHORT_STRING_BYTES) {
      let string = ''
      let at = starts[id]
      while (at < end && text[at] < 0x80) string += String.fromCharCode(text[at++])
      if (at === end) return string
    }
    return decoder.decode(text.subarray(starts[id], end))
  }

  toArray(): string[] {
    return Array.from({ length: this.size }, (_, id) => this.at(id))
  }
}

export class StringTable extends StringList {
  readonly #slots: Uint32Array

  constructor(sections: SectionsOf<typeof stringTableLayout>) {
    super(sections)
    this.#slots = sections.slots
  }

  idOf(key: string): number {
    const slots = this.#slots
    for (let slot = firstSlot(key, slots.length); slots[slot] !== 0; slot = slot + 1 === slots.length ? 0 : slot + 1) {
      if (this.#equals(slots[slot] - 1, key)) return slots[slot] - 1
    }
    return NOT_FOUND
  }

  #equals(id: number, key: string): boolean {
    const start = this.starts[id]
    const bytes = this.starts[id + 1] - start
    if (bytes < key.length) return false
    for (let at = 0; at < key.length; at++) {
      const unit = key.charCodeAt(at)
      if (unit >= 0x80) return this.at(id) === key
      if (unit !== this.text[start + at]) return false
    }
    return bytes === key.length
  }
}
