/** The first line of word2vec's text and binary formats: the number of rows, then of dimensions. */
import { InputError } from '../../support/error.ts'
import { displayName } from '../text-file.ts'

export function parseHeader(line: string) {
  const match = line.match(/^\s*(\d+)[ \t]+([1-9]\d{0,4})\s*$/)
  return match ? { rows: Number(match[1]), dimensions: Number(match[2]) } : undefined
}

export function checkRowCount(path: string, promised: number, found: number) {
  if (found === promised) return
  throw new InputError(`${displayName(path)} promises ${promised} vectors, but holds ${found}. Is it the whole file?`)
}
