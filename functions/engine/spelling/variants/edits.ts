/** How one spelling was made from another: what each letter of the source became. */

/** In an edit, the source's own letter. So `=` keeps it, `===` elongates it, `=h` adds a letter and `` drops it. */
export const SAME = '='

const DROP_COST = 2
const REPEAT_COST = 1
const ADD_COST = 3
const CHANGE_COST = 3

/** One edit for each letter of `source`, by the cheapest alignment. */
export function editsOf(source: string[], typed: string[]): string[] {
  const width = typed.length + 1
  const costs = new Array<number>((source.length + 1) * width)
  const addCost = (to: number) => (typed[to - 1] === typed[to - 2] ? REPEAT_COST : ADD_COST)
  const changeCost = (from: number, to: number) => (source[from - 1] === typed[to - 1] ? 0 : CHANGE_COST)

  for (let from = 0, cell = 0; from <= source.length; from++) {
    for (let to = 0; to < width; to++, cell++) {
      const added = to > 0 ? costs[cell - 1] + addCost(to) : from * DROP_COST
      const dropped = from > 0 ? costs[cell - width] + DROP_COST : added
      const paired = from > 0 && to > 0 ? costs[cell - width - 1] + changeCost(from, to) : added
      costs[cell] = Math.min(added, dropped, paired)
    }
  }

  const edits = source.map(() => '')
  for (let from = source.length, to = typed.length; from > 0 || to > 0; ) {
    const cell = from * width + to
    const isAdded = to > 0 && costs[cell] === costs[cell - 1] + addCost(to)
    if (!isAdded && costs[cell] === costs[cell - width] + DROP_COST) {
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
