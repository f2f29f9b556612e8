import type { Subset } from '../../recipes/sections/wordnet.ts'
import { hypernymsOf, type WordNetDatabase } from '../../sources/wordnet/database.ts'
import { InputError } from '../../support/error.ts'

/** The given places, and all that can be reached from them. */
function closure(places: Iterable<number>, next: (place: number) => number[]): Set<number> {
  const reached = new Set(places)
  for (const place of reached) for (const other of next(place)) reached.add(other)
  return reached
}

function descendants(database: WordNetDatabase, names: string[]): Set<number> {
  const children = database.synsets.map((): number[] => [])
  for (const [place, synset] of database.synsets.entries()) {
    for (const parent of hypernymsOf(synset)) children[parent].push(place)
  }
  const tops = names.map((name) => {
    const place = database.synsets.findIndex((synset) => synset.name === name)
    if (place < 0)
      throw new InputError(`wordnet.subset.under: no synset is named "${name}". Names look like "car.n.01".`)
    return place
  })
  return closure(tops, (place) => children[place])
}

/**
 * The places of the synsets that a recipe keeps. Their ancestors are kept too, so that no similarity changes.
 * `ofWords` has the senses of the words that the recipe chose, if it chose any.
 */
export function chooseSynsets(database: WordNetDatabase, { pos, under }: Subset, ofWords?: Set<number>): Set<number> {
  const { synsets } = database
  const below = under && descendants(database, under)
  const chosen = [...synsets.keys()].filter(
    (place) =>
      (pos?.includes(synsets[place].pos) ?? true) && (below?.has(place) ?? true) && (ofWords?.has(place) ?? true),
  )
  if (chosen.length === 0) throw new InputError('wordnet.subset: no synset passes all of its tests. Loosen one.')
  return closure(chosen, (place) => hypernymsOf(synsets[place]))
}
