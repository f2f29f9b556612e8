import { ContextRow } from '../../functions/engine/relevance/context-row.ts'
import { MAX_WINDOW } from '../recipes/sections/relevance.ts'
import type { Corpus } from './corpus.ts'
import { DOCUMENT_END, DROPPED } from './marks.ts'
import { SourceTally } from './source-tally.ts'

/** A sighting is a neighbour's id and its distance, in 32 bits. At distance 0 it gives the source of those after it. */
const DISTANCE_BITS = Math.log2(MAX_WINDOW + 1)
/** 64 MB. A larger corpus takes more passes, not more memory. */
const SIGHTINGS_PER_PASS = 1 << 24

export interface CooccurrenceSettings {
  /** Words on each side, within the sentence. */
  window: number
  /** By word id, 1 if the word is counted as a neighbour. */
  isNeighbour: Uint8Array
  sightingsPerPass?: number
}

/** The sightings around word `first + w` begin at `starts[w]`. Gives where they end. */
function gatherSightings(
  { blocks, sources }: Pick<Corpus, 'blocks' | 'sources'>,
  { window, isNeighbour }: CooccurrenceSettings,
  first: number,
  starts: number[],
  sightings: Uint32Array,
): Uint32Array {
  const ends = new Uint32Array(starts)
  let document = 0
  for (const block of blocks()) {
    for (let at = 0; at < block.length; at++) {
      if (block[at] === DOCUMENT_END) document++
      const word = block[at] - first
      if (word < 0 || word >= ends.length) continue
      sightings[ends[word]++] = sources.of(document) << DISTANCE_BITS
      for (let direction = -1; direction <= 1; direction += 2) {
        const reach = Math.min(window, direction < 0 ? at : block.length - 1 - at)
        for (let distance = 1; distance <= reach; distance++) {
          const neighbour = block[at + direction * distance]
          if (neighbour === DROPPED) continue
          if (neighbour < 0) break
          if (isNeighbour[neighbour]) sightings[ends[word]++] = (neighbour << DISTANCE_BITS) | distance
        }
      }
    }
  }
  return ends
}

/**
 * Visits each word's row of the corpus's co-occurrence matrix, in order. `isShared` says that enough sources have the
 * word near a given neighbour. Both are valid during the visit alone.
 */
export function forEachContextRow(
  corpus: Pick<Corpus, 'counts' | 'blocks' | 'sources'>,
  settings: CooccurrenceSettings,
  visit: (word: number, row: ContextRow, isShared: (neighbour: number) => boolean) => void,
) {
  const { window, sightingsPerPass = SIGHTINGS_PER_PASS } = settings
  const room = corpus.counts.map((count) => count * (2 * window + 1))
  const total = room.reduce((sum, needed) => sum + needed, 0)
  const sightings = new Uint32Array(room.reduce((a, b) => Math.max(a, b), Math.min(total, sightingsPerPass)))
  const row = new ContextRow(room.length)
  const tally = new SourceTally(room.length, corpus.sources.minCount)
  const isShared = (neighbour: number) => tally.hasEnough(neighbour)

  for (let first = 0, next = 0; first < room.length; first = next) {
    const starts: number[] = []
    for (let used = 0; next < room.length && used + room[next] <= sightings.length; used += room[next++])
      starts.push(used)
    const ends = gatherSightings(corpus, settings, first, starts, sightings)
    for (const [word, start] of starts.entries()) {
      for (let at = start, source = 0; at < ends[word]; at++) {
        const id = sightings[at] >>> DISTANCE_BITS
        const distance = sightings[at] & MAX_WINDOW
        if (distance === 0) {
          source = id
        } else {
          row.add(id, distance)
          tally.add(id, source)
        }
      }
      visit(first + word, row, isShared)
      for (const neighbour of row.columns) tally.clear(neighbour)
      row.clear()
    }
  }
}
