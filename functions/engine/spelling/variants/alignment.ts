/** Aligns a spelling with the word that it may come from, by weighted edit distance. */

/** In an edit, the source's own letter. So `=` keeps it, `===` elongates it, `=h` adds a letter and `` drops it. */
export const SAME = '='

/** Informal writers mostly repeat and drop letters, so the alignment prefers those edits. */
const COSTS = { repeat: 1, drop: 2, add: 3, change: 3 }

const costOfAdding = (typed: string[], at: number) => (typed[at] === typed[at - 1] ? COSTS.repeat : COSTS.add)

/** Cell `from * (typed.length + 1) + to` is the cost of making `to` letters of `typed` from `from` of `source`. */
function costMatrix(source: string[], typed: string[]): number[] {
  const width = typed.length + 1
  const costs = new Array<number>((source.length + 1) * width)
  const changeCost = (from: number, to: number) => (source[from - 1] === typed[to - 1] ? 0 : COSTS.change)

  for (let from = 0, cell = 0; from <= source.length; from++) {
    for (let to = 0; to < width; to++, cell++) {
      const added = to > 0 ? costs[cell - 1] + costOfAdding(typed, to - 1) : from * COSTS.drop
      const dropped = from > 0 ? costs[cell - width] + COSTS.drop : added
      const paired = from > 0 && to > 0 ? costs[cell - width - 1] + changeCost(from, to) : added
      costs[cell] = Math.min(added, dropped, paired)
    }
  }
  return costs
}

export const alignmentCost = (source: string[], typed: string[]) => costMatrix(source, typed).at(-1) as number

/** One edit for each letter of `source`, by the cheapest alignment. */
export function editsOf(source: string[], typed: string[]): string[] {
  const width = typed.length + 1
  const costs = costMatrix(source, typed)
  const edits = source.map(() => '')
  for (let from = source.length, to = typed.length; from > 0 || to > 0; ) {
    const cell = from * width + to
    const isAdded = to > 0 && costs[cell] === costs[cell - 1] + costOfAdding(typed, to - 1)
    if (!isAdded && costs[cell] === costs[cell - width] + COSTS.drop) {
      from--
      continue
    }
    const owner = Math.max(from - 1, 0)
    const letter = typed[--to]
    edits[owner] = (letter === source[owner] ? SAME : letter) + edits[owner]
    if (!isAdded) from--
  }
  return edits
}
