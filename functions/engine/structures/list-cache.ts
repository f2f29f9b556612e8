/** Enough for each of a few bots that share an isolate, in little memory. */
const CACHED = { lists: 8, characters: 500_000 }

interface Cached<Index> {
  readonly entries: readonly string[]
  readonly characters: number
  readonly index: Index
}

/** Callers send the same lists with every request, so the last few stay indexed. */
export class ListCache<Index> {
  readonly #create: (entries: readonly string[]) => Index
  #recent: Cached<Index>[] = []

  constructor(create: (entries: readonly string[]) => Index) {
    this.#create = create
  }

  get(entries?: readonly string[]): Index | undefined {
    if (!entries?.length) return undefined
    const found = this.#recent.find(
      (known) => known.entries.length === entries.length && known.entries.every((entry, at) => entry === entries[at]),
    )
    if (found && found === this.#recent[0]) return found.index

    const latest = found ?? { entries: [...entries], characters: charactersOf(entries), index: this.#create(entries) }
    let { characters } = latest
    const others = this.#recent.filter((other) => {
      if (other === latest) return false
      characters += other.characters
      return characters <= CACHED.characters
    })
    this.#recent = [latest, ...others].slice(0, CACHED.lists)
    return latest.index
  }
}

export const charactersOf = (entries: readonly string[] = []) => entries.reduce((sum, { length }) => sum + length, 0)
