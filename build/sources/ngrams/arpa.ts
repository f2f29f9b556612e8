/** ARPA back-off models, as KenLM, SRILM and IRSTLM write them. Orders above the third are left out. */
import { isWord, keyOf } from '../../../functions/engine/text/tokenize.ts'
import { InputError } from '../../support/error.ts'
import { faultAt, forEachLine } from '../text-file.ts'
import {
  HIGHEST_ORDER,
  LOG_ZERO,
  type NgramList,
  NgramListWriter,
  type NgramModel,
  SENTENCE_END,
  SENTENCE_START,
} from './ngram-model.ts'

const DECLARED_COUNT = /^ngram\s+(\d+)\s*=\s*(\d+)$/
const SECTION_HEADING = /^\\(\d+)-grams:$/
const NO_WORD = -1

/** The key of a word or sentence mark. Numbers, links, `<unk>` and the like have none. */
function keyOfEntry(entry: string): string | undefined {
  const mark = entry.toLowerCase()
  if (mark === SENTENCE_START || mark === SENTENCE_END) return mark
  return isWord(entry) ? keyOf(entry) : undefined
}

const parseLog = (field: string) => (/^-inf(inity)?$/i.test(field) ? LOG_ZERO : Number(field))

/** Entries that differ only in case are one n-gram to us, and the likeliest stands for it. */
function keepLikeliest({ ids, logProbs, backoffs }: NgramList, order: number): NgramList {
  const compare = (a: number, b: number) => {
    let difference = 0
    for (let at = 0; at < order && difference === 0; at++) difference = ids[a * order + at] - ids[b * order + at]
    return difference
  }
  const sorted = Array.from(logProbs.keys()).sort((a, b) => compare(a, b) || logProbs[b] - logProbs[a])
  const kept = new NgramListWriter(order)
  sorted.forEach((ngram, place) => {
    if (place > 0 && compare(sorted[place - 1], ngram) === 0) return
    kept.add(ids.subarray(ngram * order, (ngram + 1) * order), logProbs[ngram], backoffs[ngram])
  })
  return kept.finish()
}

/** Gathers a file's entries under their words' keys. */
class Entries {
  readonly #idOfEntry = new Map<string, number>()
  readonly #idOfKey = new Map<string, number>()
  readonly #orders = Array.from({ length: HIGHEST_ORDER }, (_, index) => new NgramListWriter(index + 1))
  #hasMergedWords = false

  /** Returns the fault, if there is one. */
  add(line: string, order: number): string | undefined {
    const [logProbField, ...words] = line.split(/[ \t]+/)
    const backoff = words.length === order + 1 ? parseLog(words.pop() as string) : 0
    const logProb = parseLog(logProbField)
    if (words.length !== order || !Number.isFinite(backoff) || !Number.isFinite(logProb) || logProb > 0) {
      return `expected a log probability, ${order} word(s) and perhaps a back-off weight`
    }
    if (order === 1) this.#declare(words[0])
    const ids: number[] = []
    for (const word of words) {
      const id = this.#idOfEntry.get(word)
      if (id === undefined) return `"${word}" is not among the 1-grams`
      ids.push(id)
    }
    if (!ids.includes(NO_WORD)) this.#orders[order - 1].add(ids, logProb, backoff)
  }

  #declare(entry: string) {
    const key = keyOfEntry(entry)
    if (key !== undefined) {
      if (this.#idOfKey.has(key)) this.#hasMergedWords = true
      else this.#idOfKey.set(key, this.#idOfKey.size)
    }
    this.#idOfEntry.set(entry, key === undefined ? NO_WORD : (this.#idOfKey.get(key) as number))
  }

  finish(): NgramModel {
    const [unigrams, bigrams, trigrams] = this.#orders.map((writer, index) =>
      this.#hasMergedWords ? keepLikeliest(writer.finish(), index + 1) : writer.finish(),
    )
    return { words: [...this.#idOfKey.keys()], orders: [unigrams, bigrams, trigrams] }
  }
}

export async function readArpa(path: string): Promise<NgramModel> {
  const entries = new Entries()
  const declared = new Map<number, number>()
  const found: number[] = []
  /** Any text may stand before `\data\` and after `\end\`. A number is the order being listed. */
  let place = 'preamble' as 'preamble' | 'header' | number | 'end'

  /** Returns the fault, if there is one. */
  function read(line: string): string | undefined {
    if (line === '' || place === 'end') return
    if (place === 'preamble') {
      if (line === '\\data\\') place = 'header'
    } else if (line === '\\end\\') {
      place = 'end'
    } else if (line.startsWith('\\')) {
      place = Number(SECTION_HEADING.exec(line)?.[1])
      if (!declared.has(place)) return `the header declares no section "${line}"`
    } else if (place === 'header') {
      const counted = DECLARED_COUNT.exec(line)
      if (!counted) return 'expected a count such as "ngram 1=5000"'
      declared.set(Number(counted[1]), Number(counted[2]))
    } else {
      found[place] = (found[place] ?? 0) + 1
      if (place <= HIGHEST_ORDER) return entries.add(line, place)
    }
  }

  await forEachLine(path, (line, lineNumber) => {
    const fault = read(line.trim())
    if (fault) throw faultAt(path, lineNumber, `${fault}.`)
  })
  if (place === 'preamble') throw new InputError(`${path} is not an ARPA model: it has no "\\data\\" line.`)
  if (place !== 'end') throw new InputError(`${path} stops before "\\end\\". It may have been cut short.`)
  for (const [order, count] of declared) {
    const listed = found[order] ?? 0
    if (listed !== count) throw new InputError(`${path} declares ${count} ${order}-grams, and lists ${listed}.`)
  }
  return entries.finish()
}
