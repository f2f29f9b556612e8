/** Walks a sorted run of a string list as if it were a trie, in place. */
import type { StringList } from './string-table.ts'

/** The strings from `from` up to `to`, which share their first `depth` bytes. */
export interface Range {
  readonly from: number
  readonly to: number
  readonly depth: number
}

/** `prefix` is what the strings of `range` begin with. */
export type VisitPrefix = (range: Range, prefix: string) => void

const encoder = new TextEncoder()
const decoder = new TextDecoder()

/** The first string of the range whose next byte is at least `byte`. One that has ended comes before all. */
function firstFrom({ text, starts }: StringList, { from, to, depth }: Range, byte: number): number {
  let [low, high] = [from, to]
  while (low < high) {
    const middle = (low + high) >> 1
    const at = starts[middle] + depth
    if (at >= starts[middle + 1] || text[at] < byte) low = middle + 1
    else high = middle
  }
  return low
}

function narrowByByte(list: StringList, range: Range, byte: number): Range {
  const from = firstFrom(list, range, byte)
  const { to, depth } = range
  // Most letters lead nowhere, and one search shows it.
  const goesOn = from < to && list.text[list.starts[from] + depth] === byte
  return { from, to: goesOn ? firstFrom(list, { from, to, depth }, byte + 1) : from, depth: depth + 1 }
}

/** The strings of the range that go on with these letters. */
export function narrow(list: StringList, range: Range, letters: readonly string[]): Range {
  let found = range
  for (let at = 0; at < letters.length && found.from < found.to; at++) {
    const unit = letters[at].charCodeAt(0)
    if (unit < 0x80) found = narrowByByte(list, found, unit)
    else for (const byte of encoder.encode(letters[at])) found = narrowByByte(list, found, byte)
  }
  return found
}

function letterAt({ text, starts }: StringList, id: number, depth: number): string {
  const at = starts[id] + depth
  const bytes = Math.clz32(~text[at] << 24)
  return bytes === 0 ? String.fromCharCode(text[at]) : decoder.decode(text.subarray(at, at + bytes))
}

/** Visits each prefix that some string has and that is one edit from `typed`. One may come twice. */
export function visitNearPrefixes(list: StringList, all: Range, typed: string, visit: VisitPrefix) {
  const letters = [...typed]
  let range = all
  for (let at = 0; at < letters.length && range.from < range.to; at++) {
    const head = letters.slice(0, at).join('')
    const [rest, after] = [letters.slice(at), letters.slice(at + 1)]
    const offer = (start: Range, added: string, tail: string[]) => {
      const found = narrow(list, start, tail)
      const prefix = found.from < found.to ? head + added + tail.join('') : typed
      if (prefix !== typed) visit(found, prefix)
    }
    offer(range, '', after)
    if (after.length > 0) offer(range, '', [after[0], rest[0], ...after.slice(1)])
    for (let from = firstFrom(list, range, 0); from < range.to; ) {
      const letter = letterAt(list, from, range.depth)
      const branch = narrow(list, { ...range, from }, [letter])
      offer(branch, letter, rest)
      offer(branch, letter, after)
      from = branch.to
    }
    range = narrow(list, range, [letters[at]])
  }
}
