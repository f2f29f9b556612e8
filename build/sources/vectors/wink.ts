/**
 * wink-nlp's JSON: `{ "dimensions": D, …, "vectors": { WORD: [D values, norm, rank], … }, … }`.
 * Parsed whole, GloVe's 307 MB would take over a gigabyte, so `vectors` is parsed a run of entries at a time.
 */
import { InputError } from '../../support/error.ts'
import type { Advance } from '../../support/progress.ts'
import { readTextChunks } from '../text-file.ts'
import type { Embeddings } from './embeddings.ts'
import { checkRowCount } from './header.ts'

const VECTORS_START = ',"vectors":{'
const VECTORS_END = ']},"'
const BETWEEN_ENTRIES = '],"'

export async function readWinkVectors(path: string, advance?: Advance): Promise<Embeddings> {
  const notWink = () => new InputError(`${path} is not a file of wink-nlp embeddings, the one JSON format of vectors.`)
  const parse = (members: string) => {
    try {
      return JSON.parse(`${members}}`)
    } catch {
      throw notWink()
    }
  }

  let embeddings: Embeddings | undefined
  let rows = 0
  let text = ''
  for await (const chunk of readTextChunks(path)) {
    text += chunk
    if (!embeddings) {
      const start = text.indexOf(VECTORS_START)
      if (start < 0) continue
      const { words, dimensions } = parse(text.slice(0, start))
      if (!Array.isArray(words) || !Number.isInteger(dimensions)) throw notWink()
      embeddings = { words, dimensions, values: new Float32Array(words.length * dimensions) }
      text = text.slice(start + VECTORS_START.length)
    }
    const end = text.indexOf(VECTORS_END)
    const cut = end >= 0 ? end : text.lastIndexOf(BETWEEN_ENTRIES)
    if (cut < 0) continue
    for (const entry of Object.values<number[]>(parse(`{${text.slice(0, cut + 1)}`))) {
      const rank = entry[embeddings.dimensions + 1]
      if (!(rank in embeddings.words)) throw notWink()
      entry.length = embeddings.dimensions
      embeddings.values.set(entry, rank * embeddings.dimensions)
      rows++
    }
    advance?.(rows / embeddings.words.length)
    if (end >= 0) break
    text = text.slice(cut + 2)
  }
  if (!embeddings) throw notWink()
  checkRowCount(path, embeddings.words.length, rows)
  return embeddings
}
