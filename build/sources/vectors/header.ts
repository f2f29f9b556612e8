/** What word2vec's text and binary formats share. */
import { InputError } from '../../support/error.ts'
import { displayName } from '../text-file.ts'

/** The first line: the number of rows, then of dimensions. */
export function parseHeader(line: string) {
  const match = line.match(/^\s*(\d+)[ \t]+([1-9]\d{0,4})\s*$/)
  return match ? { rows: Number(match[1]), dimensions: Number(match[2]) } : undefined
}

/** The original word2vec cuts long keys, even inside a character. More than a few broken keys mean another encoding. */
const FEW_BROKEN_KEYS = { count: 3, share: 0.01 }

export function checkBrokenKeys(path: string, broken: number, rows: number) {
  if (broken <= Math.max(FEW_BROKEN_KEYS.count, FEW_BROKEN_KEYS.share * rows)) return
  throw new InputError(`${displayName(path)}: ${broken} of its ${rows} words are not UTF-8. Save the file as UTF-8.`)
}

export function checkRowCount(path: string, promised: number, found: number) {
  if (found === promised) return
  throw new InputError(`${displayName(path)} promises ${promised} vectors, but holds ${found}. Is it the whole file?`)
}
