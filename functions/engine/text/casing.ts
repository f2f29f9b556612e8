import { APOSTROPHES } from './tokenize.ts'

/** `mixed` is a name such as iPhone or a piece of code. */
export type Casing = 'lower' | 'capital' | 'upper' | 'mixed'

export function casingOf(written: string): Casing {
  const lower = written.toLowerCase()
  if (written === lower) return 'lower'
  const initial = String.fromCodePoint(written.codePointAt(0) ?? 0)
  if (written.slice(initial.length) === written.slice(initial.length).toLowerCase()) return 'capital'
  return written === written.toUpperCase() ? 'upper' : 'mixed'
}

export const capitalise = (word: string) => word.replace(/^./u, (initial) => initial.toUpperCase())

const INNER_APOSTROPHE = new RegExp(String.raw`(?<=\p{L})[${APOSTROPHES}](?=\p{L})`, 'u')

/** The apostrophe that a text uses inside words. */
export const apostropheOf = (text: string) => (/\p{L}’\p{L}/u.test(text) ? '’' : "'")

/** Writes a replacement in the manner of the original: its case, its form of accents and the text's apostrophe. */
export function restyle(replacement: string, original: string, apostrophe: string): string {
  const casing = casingOf(original.replace(/ .*/, ''))
  // A name that has capitals of its own keeps them, unless the writer is shouting.
  const takesCapital = casing === 'capital' && replacement === replacement.toLowerCase()
  const cased = casing === 'upper' ? replacement.toUpperCase() : takesCapital ? capitalise(replacement) : replacement
  const styled = cased.replaceAll("'", INNER_APOSTROPHE.exec(original)?.[0] ?? apostrophe)
  return original === original.normalize('NFC') ? styled : styled.normalize('NFD')
}
