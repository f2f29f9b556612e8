/**
 * A map from a pair of integers to 16 bits, in four bytes an entry. It keeps a fingerprint in place of the key, so
 * about one absent key in 10,000 seems to be there.
 *
 * Slots are pairs of fingerprint and value. Each run of probes is in falling order of fingerprint (Amble and Knuth),
 * so that a miss ends as soon as a hit would.
 */
import { EMPTY_HASH, extendHash, hashText } from './hash.ts'
import { NOT_FOUND } from './string-table.ts'

const SLOTS_PER_ENTRY = 1.15

const homeOf = (first: number, second: number, length: number) =>
  2 * ((extendHash(extendHash(EMPTY_HASH, first), second) >>> 1) % (length >>> 1))

/** Never 0, which marks a free slot. */
const fingerprintOf = (first: number, second: number) =>
  Math.imul(Math.imul(second, 0x85ebca6b) + first, 0xc2b2ae35) >>> 16 || 1

export const createFingerprintTable = (entries: number) =>
  new Uint16Array(2 * (Math.ceil(entries * SLOTS_PER_ENTRY) + 1))

/** The value, or `NOT_FOUND`. */
export function lookUp(slots: Uint16Array, first: number, second: number): number {
  const fingerprint = fingerprintOf(first, second)
  let slot = homeOf(first, second, slots.length)
  while (slots[slot] > fingerprint) slot = slot + 2 === slots.length ? 0 : slot + 2
  return slots[slot] === fingerprint ? slots[slot + 1] : NOT_FOUND
}

/** Adds an entry or replaces its value. The table must have been created with room for it. */
export function store(slots: Uint16Array, first: number, second: number, value: number) {
  let carriedFingerprint = fingerprintOf(first, second)
  let carriedValue = value
  for (let slot = homeOf(first, second, slots.length); ; slot = slot + 2 === slots.length ? 0 : slot + 2) {
    const fingerprint = slots[slot]
    if (fingerprint > carriedFingerprint) continue
    const displacedValue = slots[slot + 1]
    slots[slot] = carriedFingerprint
    slots[slot + 1] = carriedValue
    if (fingerprint === 0 || fingerprint === carriedFingerprint) return
    carriedFingerprint = fingerprint
    carriedValue = displacedValue
  }
}

export const lookUpText = (slots: Uint16Array, key: string) => lookUp(slots, hashText(key), key.length)

/** A table for `lookUpText`. */
export function packTextTable(entries: readonly (readonly [key: string, value: number])[]): Uint16Array {
  const slots = createFingerprintTable(entries.length)
  for (const [key, value] of entries) store(slots, hashText(key), key.length, value)
  return slots
}
