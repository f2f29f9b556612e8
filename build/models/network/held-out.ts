import { EMPTY_HASH, extendHash } from '../../../functions/engine/structures/hash.ts'

const ONE_IN = 25
const LETTER = /\p{L}/u

const isLetter = (unit: number) => (unit < 0x80 ? unit >= 97 && unit <= 122 : LETTER.test(String.fromCharCode(unit)))

/**
 * Whether a line is among the 4% that no network trains on, which are left for measuring it and for fitting the ranker.
 * Only its letters count, so copies that differ in case, numbers or punctuation fall on the same side.
 */
export function isHeldOut(line: string): boolean {
  const lowerCase = line.toLowerCase()
  let hash = EMPTY_HASH
  for (let at = 0; at < lowerCase.length; at++) {
    const unit = lowerCase.charCodeAt(at)
    if (isLetter(unit)) hash = extendHash(hash, unit)
  }
  return (hash >>> 0) % ONE_IN === 0
}
