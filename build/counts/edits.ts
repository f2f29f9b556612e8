/** Counts the substring edits that turn words into their misspellings (Brill and Moore, 2000). */
import { MAX_PIECE_LENGTH, WORD_END, WORD_START } from '../../functions/engine/spelling/channel/edit-costs.ts'
import { type EditProbabilities, editKey } from '../sources/edits.ts'
import type { Misspelling } from '../sources/misspellings.ts'

export { type EditProbabilities, editKey }

/** Taken from each count, so that an edit seen once says little. */
const DISCOUNT = 0.7
/** Added to each piece's occurrences, so that a rare piece does not make its edits look certain. */
const EXTRA_OCCURRENCES = 8
/** An edit that one pair alone shows may be a fault in the list. */
const MIN_COUNT = 2

/** A letter of each word, or nothing on one side. */
type Step = [meant: string, typed: string]

function align(meant: string, typed: string): Step[] {
  const width = typed.length + 1
  const distances = new Uint8Array((meant.length + 1) * width)
  const replacing = (i: number, j: number) => distances[(i - 1) * width + j - 1] + Number(meant[i - 1] !== typed[j - 1])
  for (let i = 0; i <= meant.length; i++) {
    for (let j = 0; j < width; j++) {
      const at = i * width + j
      distances[at] = i * j === 0 ? i + j : Math.min(replacing(i, j), distances[at - 1] + 1, distances[at - width] + 1)
    }
  }
  const steps: Step[] = []
  for (let i = meant.length, j = typed.length; i + j > 0; ) {
    const distance = distances[i * width + j]
    if (i * j > 0 && distance === replacing(i, j)) steps.push([meant[--i], typed[--j]])
    else if (i > 0 && distance === distances[(i - 1) * width + j] + 1) steps.push([meant[--i], ''])
    else steps.push(['', typed[--j]])
  }
  return steps.reverse()
}

/** Each run of steps that changes something and is short enough on both sides. */
function editsIn(steps: Step[]): Set<string> {
  const edits = new Set<string>()
  for (let first = 0; first < steps.length; first++) {
    let [meant, typed] = ['', '']
    for (let last = first; last < steps.length; last++) {
      meant += steps[last][0]
      typed += steps[last][1]
      if (Math.max(meant.length, typed.length) > MAX_PIECE_LENGTH) break
      if (meant !== typed) edits.add(editKey(meant, typed))
    }
  }
  return edits
}

export function countEdits(pairs: readonly Misspelling[]): EditProbabilities {
  const counts = new Map<string, number>()
  const occurrences = new Map<string, number>()
  const tally = (map: Map<string, number>, key: string, count = 1) => map.set(key, (map.get(key) ?? 0) + count)
  const marked = (word: string) => WORD_START + word + WORD_END

  const words = new Map<string, number>()
  for (const [typed, meant] of pairs) {
    if (meant.includes(' ') || typed.includes(' ')) continue
    tally(words, marked(meant))
    for (const edit of editsIn(align(marked(meant), marked(typed)))) tally(counts, edit)
  }
  for (const [word, count] of words) {
    for (let start = 0; start < word.length; start++) {
      const last = Math.min(word.length, start + MAX_PIECE_LENGTH)
      for (let end = start; end <= last; end++) tally(occurrences, word.slice(start, end), count)
    }
  }

  const probabilities: EditProbabilities = new Map()
  for (const [edit, count] of counts) {
    const total = (occurrences.get(edit.split('\t')[0]) ?? 0) + EXTRA_OCCURRENCES
    if (count >= MIN_COUNT) probabilities.set(edit, (count - DISCOUNT) / total)
  }
  return probabilities
}
