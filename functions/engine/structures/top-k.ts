/** The items with the highest scores, best first; of two that tie, the earlier. Insertion suits a small `limit`. */
export function topK<Item>(items: Iterable<Item>, limit: number, scoreOf: (item: Item) => number): Item[] {
  const kept: Item[] = []
  const scores: number[] = []
  for (const item of limit > 0 ? items : kept) {
    const score = scoreOf(item)
    let at = kept.length
    if (at === limit && score <= scores[--at]) continue
    for (; at > 0 && scores[at - 1] < score; at--) {
      kept[at] = kept[at - 1]
      scores[at] = scores[at - 1]
    }
    kept[at] = item
    scores[at] = score
  }
  return kept
}
