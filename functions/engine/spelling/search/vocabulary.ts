import { MAX_COMPARED_LENGTH } from '../../structures/edit-distance.ts'
import { EditIndex, MAX_EDITS, packEditIndex } from '../../structures/edit-index.ts'
import { NOT_FOUND, packStringList, StringList } from '../../structures/string-table.ts'
import { tokenize } from '../../text/tokenize.ts'
import { best, CALLERS, Candidate, SAME_SOUND } from '../candidate.ts'
import type { Speller } from '../speller.ts'

/** A caller's word is taken to be about as common as "refund". */
const CALLERS_LOG_PROB = -9
const LONGEST_WITH_ONE_EDIT = 3
const MAX_CANDIDATES = 4
const CACHED_VOCABULARIES = 8
const CACHED_CHARACTERS = 500_000

/** A caller's own words. An entry of several words gives each of them. */
export class Vocabulary {
  readonly entries: readonly string[]
  readonly characters: number
  /** Each word as the caller writes it, by its key. */
  readonly spellings = new Map<string, string>()
  readonly #keys: string[]
  readonly #index: EditIndex

  constructor(entries: readonly string[]) {
    this.entries = [...entries]
    this.characters = entries.reduce((sum, entry) => sum + entry.length, 0)
    for (const entry of entries) {
      for (const { kind, start, end, key } of tokenize(entry)) {
        if (kind === 'word' && !this.spellings.has(key)) this.spellings.set(key, entry.slice(start, end))
      }
    }
    this.#keys = [...this.spellings.keys()].filter((key) => key.length <= MAX_COMPARED_LENGTH).sort()
    this.#index = new EditIndex(new StringList(packStringList(this.#keys)), packEditIndex(this.#keys))
  }

  /** The nearest few. One that is not a common word anyway is judged as a word that fits any context. */
  candidatesFor(typed: string, { lexicon, model, editCosts, soundKeys }: Speller): Candidate[] {
    const near: { key: string; distance: number }[] = []
    const edits = typed.length <= LONGEST_WITH_ONE_EDIT ? 1 : MAX_EDITS
    this.#index.within(typed, edits, (id, distance) => near.push({ key: this.#keys[id], distance }))
    return best(near, MAX_CANDIDATES, ({ distance }) => -distance).flatMap(({ key, distance }) => {
      const id = lexicon.idOf(key)
      const isCommon = id !== NOT_FOUND && model.unigram(id) > CALLERS_LOG_PROB
      const origins = CALLERS | (soundKeys.of(key) === soundKeys.of(typed) ? SAME_SOUND : 0)
      const cost = editCosts.of(typed, key, distance)
      const prior = isCommon ? model.unigram(id) : CALLERS_LOG_PROB
      return cost < Infinity ? new Candidate(key, [isCommon ? id : NOT_FOUND], origins, distance, cost, prior) : []
    })
  }
}

/** Callers send the same vocabulary with every request, so the last few stay indexed. */
export class VocabularyCache {
  #recent: Vocabulary[] = []

  get(entries?: readonly string[]): Vocabulary | undefined {
    if (!entries?.length) return undefined
    const cached = this.#recent.find(
      (known) => known.entries.length === entries.length && known.entries.every((entry, at) => entry === entries[at]),
    )
    if (cached && cached === this.#recent[0]) return cached

    const vocabulary = cached ?? new Vocabulary(entries)
    let characters = vocabulary.characters
    const others = this.#recent.filter((other) => {
      if (other === vocabulary) return false
      characters += other.characters
      return characters <= CACHED_CHARACTERS
    })
    this.#recent = [vocabulary, ...others].slice(0, CACHED_VOCABULARIES)
    return vocabulary
  }
}
