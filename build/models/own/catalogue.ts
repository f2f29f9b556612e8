/** Packs a catalogue's titles with their indexes. */
import { type CatalogueShard, entryOf, GAPS, TITLE_EDGE, termIn } from '../../../functions/engine/catalogue/format.ts'
import type { SoundKeys } from '../../../functions/engine/spelling/channel/sound-key.ts'
import { MAX_COMPARED_LENGTH } from '../../../functions/engine/structures/edit-distance.ts'
import { MAX_INDEXED_WORDS, packEditIndex } from '../../../functions/engine/structures/edit-index.ts'
import { hashText } from '../../../functions/engine/structures/hash.ts'
import { packPostingTable } from '../../../functions/engine/structures/posting-table.ts'
import { packStringList, packStringTable } from '../../../functions/engine/structures/string-table.ts'
import { hasDigit, partsOfName } from '../../../functions/engine/text/name-parts.ts'
import { keyOf } from '../../../functions/engine/text/tokenize.ts'
import { InputError } from '../../support/error.ts'

/** A longer text is a description, and is cut into several titles, since a query reads whole titles. */
const MOST_TITLE_TERMS = 40
/** What a shop's export has in its titles that nobody searches for. */
const MARKUP = /<\/?[a-z][^<>]*>|\bhttps?:\/\/\S+|[™®©]|&#?\w+;/gi
const ENTITIES: Record<string, string> = { '&amp;': '&', '&#39;': "'", '&apos;': "'", '&quot;': '"' }
/** A code with so many letters in a row may be misspelt like a word. */
const HAS_WORD = /\p{L}{4}/u

/** The spelling that most titles have. One in capitals throughout says nothing of case, so it counts for less. */
function usualSpelling(counts: Map<string, number>): string {
  const weightOf = ([spelling, count]: [string, number]) => (spelling === spelling.toUpperCase() ? count / 2 : count)
  return [...counts].reduce((best, other) => (weightOf(other) > weightOf(best) ? other : best))[0]
}

export class CatalogueBuilder {
  /** By key, in the order of first sight. */
  readonly #terms = new Map<string, { id: number; spellings: Map<string, number> }>()
  readonly #titles: number[] = [TITLE_EDGE]

  get isEmpty(): boolean {
    return this.#terms.size === 0
  }

  add(given: string) {
    const title = given
      .replace(MARKUP, (markup) => ENTITIES[markup] ?? (markup.length > 1 ? ' ' : ''))
      .replace(/\s+/g, ' ')
    const parts = partsOfName(title)
    parts.forEach(({ key, written, start }, at) => {
      const term = this.#terms.get(key) ?? { id: this.#terms.size, spellings: new Map() }
      this.#terms.set(key, term)
      term.spellings.set(written, (term.spellings.get(written) ?? 0) + 1)
      const gap = at % MOST_TITLE_TERMS === 0 ? 0 : GAPS.indexOf(title.slice(parts[at - 1].end, start))
      this.#titles.push(entryOf(term.id, Math.max(0, gap)))
      if (at + 1 === parts.length || (at + 1) % MOST_TITLE_TERMS === 0) this.#titles.push(TITLE_EDGE)
    })
    if (this.#terms.size > MAX_INDEXED_WORDS) {
      throw new InputError(`A catalogue can have ${MAX_INDEXED_WORDS} distinct words and codes. Use a part of it.`)
    }
  }

  finish(soundKeys: SoundKeys): CatalogueShard {
    const all = [...this.#terms.keys()].sort()
    const isWord = (key: string) => key.length <= MAX_COMPARED_LENGTH && (!hasDigit(key) || HAS_WORD.test(key))
    const words = all.filter(isWord)
    const keys = [...words, ...all.filter((key) => !isWord(key))]
    const terms = keys.flatMap((key) => this.#terms.get(key) ?? [])
    const spellings = terms.map((term) => usualSpelling(term.spellings))
    const others = terms.flatMap((term, at) =>
      [...term.spellings.keys()].map(keyOf).filter((other) => other !== keyOf(spellings[at])),
    )

    const shifts = new Int32Array(keys.length)
    for (const [place, { id }] of terms.entries()) shifts[id] = entryOf(place - id, 0)
    const titles = Int32Array.from(this.#titles, (entry) =>
      entry === TITLE_EDGE ? entry : entry + shifts[termIn(entry)],
    )
    return {
      keys: packStringTable(keys),
      spellings: packStringList(spellings),
      otherSpellings: packStringTable([...new Set(others)]),
      index: packEditIndex(words),
      bySound: packPostingTable((add) => {
        for (const [term, key] of words.entries()) if (!hasDigit(key)) add(hashText(soundKeys.of(key)), term)
      }),
      titles,
      ...indexPlaces(titles, keys.length),
    }
  }
}

function indexPlaces(titles: Int32Array, termCount: number): Pick<CatalogueShard, 'starts' | 'places'> {
  const starts = new Uint32Array(termCount + 1)
  for (const entry of titles) if (entry !== TITLE_EDGE) starts[termIn(entry) + 1]++
  for (let term = 0; term < termCount; term++) starts[term + 1] += starts[term]
  const places = new Uint32Array(starts[termCount])
  const next = starts.slice()
  titles.forEach((entry, place) => {
    if (entry !== TITLE_EDGE) places[next[termIn(entry)]++] = place
  })
  for (let term = 0; term < termCount; term++)
    places.subarray(starts[term], starts[term + 1]).sort((a, b) => termIn(titles[a + 1]) - termIn(titles[b + 1]))
  return { starts, places }
}
