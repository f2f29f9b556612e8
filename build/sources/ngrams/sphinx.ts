/**
 * CMU Sphinx's binary trie of trigrams. It is keyed last word first: under the unigram `w` lie the bigrams `v w`,
 * and under those the trigrams `u v w`.
 */
import { buffer } from 'node:stream/consumers'
import { InputError } from '../../support/error.ts'
import { readByteChunks } from '../text-file.ts'
import type { NgramList, NgramModel } from './ngram-model.ts'

const SIGNATURE = 'Trie Language Model\x03'
const INDEX_BITS = 16
const TABLE_BYTES = Float32Array.BYTES_PER_ELEMENT << INDEX_BITS
const UNIGRAM_BYTES = 12
const PADDING_BYTES = 8
const TO_BASE_10 = Math.log10(1.0001)

const bitLength = (count: number) => 32 - Math.clz32(count)

const emptyNgrams = (order: number, count: number): NgramList => ({
  ids: new Uint32Array(order * count),
  logProbs: new Float32Array(count),
  backoffs: new Float32Array(order < 3 ? count : 0),
})

function parseTrie(bytes: Buffer): NgramModel {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
  let offset = SIGNATURE.length
  const skip = (length: number) => {
    offset += length
    return offset - length
  }
  const [unigramCount, bigramCount, trigramCount] = Array.from({ length: 4 }, () => view.getUint32(skip(4), true))
  const logAt = (byte: number) => view.getFloat32(byte, true) * TO_BASE_10
  const table = (start: number) => (index: number) => logAt(start + 4 * index)
  /** Reads a field of at most 25 bits from records that are packed with no gaps. */
  const packed = (count: number, recordBits: number) => {
    const start = skip(Math.ceil(((count + 1) * recordBits) / 8) + PADDING_BYTES)
    return (record: number, fieldOffset: number, fieldBits: number) => {
      const bit = record * recordBits + fieldOffset
      return (view.getUint32(start + Math.floor(bit / 8), true) >>> (bit % 8)) & ((1 << fieldBits) - 1)
    }
  }

  const [bigramProb, bigramBackoff, trigramProb] = Array.from({ length: 3 }, () => table(skip(TABLE_BYTES)))
  const unigramsStart = skip((unigramCount + 1) * UNIGRAM_BYTES)
  const [wordBits, pointerBits] = [bitLength(unigramCount), bitLength(trigramCount)]
  const bigramField = packed(bigramCount, wordBits + 2 * INDEX_BITS + pointerBits)
  const trigramField = packed(trigramCount, wordBits + INDEX_BITS)
  const wordsLength = view.getUint32(skip(4), true)
  if (offset + wordsLength > bytes.length) throw new RangeError('The words are cut short')
  const words = bytes.toString('utf8', offset, offset + wordsLength - 1).split('\0')

  const firstBigram = (word: number) => view.getUint32(unigramsStart + word * UNIGRAM_BYTES + 8, true)
  const firstTrigram = (bigram: number) => bigramField(bigram, wordBits + 2 * INDEX_BITS, pointerBits)
  // The header's counts may be higher than the number of records in use.
  const unigrams = emptyNgrams(1, unigramCount)
  const bigrams = emptyNgrams(2, firstBigram(unigramCount))
  const trigrams = emptyNgrams(3, firstTrigram(firstBigram(unigramCount)))

  for (let last = 0; last < unigramCount; last++) {
    unigrams.ids[last] = last
    unigrams.logProbs[last] = logAt(unigramsStart + last * UNIGRAM_BYTES)
    unigrams.backoffs[last] = logAt(unigramsStart + last * UNIGRAM_BYTES + 4)
    for (let bigram = firstBigram(last); bigram < firstBigram(last + 1); bigram++) {
      const middle = bigramField(bigram, 0, wordBits)
      bigrams.ids[2 * bigram] = middle
      bigrams.ids[2 * bigram + 1] = last
      bigrams.backoffs[bigram] = bigramBackoff(bigramField(bigram, wordBits, INDEX_BITS))
      bigrams.logProbs[bigram] = bigramProb(bigramField(bigram, wordBits + INDEX_BITS, INDEX_BITS))
      for (let trigram = firstTrigram(bigram), end = firstTrigram(bigram + 1); trigram < end; trigram++) {
        trigrams.ids[3 * trigram] = trigramField(trigram, 0, wordBits)
        trigrams.ids[3 * trigram + 1] = middle
        trigrams.ids[3 * trigram + 2] = last
        trigrams.logProbs[trigram] = trigramProb(trigramField(trigram, wordBits, INDEX_BITS))
      }
    }
  }
  return { words, orders: [unigrams, bigrams, trigrams] }
}

export async function readSphinx(path: string): Promise<NgramModel> {
  const bytes = await buffer(readByteChunks(path))
  if (bytes.toString('latin1', 0, SIGNATURE.length) !== SIGNATURE) {
    throw new InputError(`${path} is not a Sphinx trie of trigrams. Convert it to an ARPA file.`)
  }
  try {
    return parseTrie(bytes)
  } catch (error) {
    throw error instanceof RangeError ? new InputError(`${path} is cut short or damaged.`) : error
  }
}
