/** The graph of hypernyms and instance hypernyms. It may have cycles: two verbs of WordNet 3.0 form one. */
import * as v from 'valibot'
import { count, type DataOf, defineFormat } from '../artifact/format.ts'
import { StringList, stringListLayout } from '../structures/string-table.ts'
import type { PartOfSpeech } from './terms.ts'

export const HIERARCHY_SHARD = 'wordnet/hierarchy'

/**
 * Each synset that is some other's hypernym has a node of its own. Those nodes come first, in the order of their
 * `names`. The other five synsets in six are leaves, and leaves with the same hypernyms share one nameless node.
 * Node `n` has the parents `parents[parentStarts[n] .. parentStarts[n + 1])`, and its depths count the edges to a root.
 */
export const hierarchyFormat = defineFormat({
  kind: 'wordnet-hierarchy',
  version: 1,
  /** The greatest depth in the whole database, whatever a subset keeps of it. */
  meta: { deepest: v.object({ n: count, v: count, a: count, r: count }) },
  sections: {
    nodeOfSynset: Uint32Array,
    parentStarts: Uint32Array,
    parents: Uint32Array,
    minDepths: Uint8Array,
    maxDepths: Uint8Array,
    names: stringListLayout,
  },
  check: ({ parentStarts, minDepths, maxDepths }) =>
    minDepths.length === maxDepths.length && parentStarts.length === minDepths.length + 1,
})
export type HierarchyData = DataOf<typeof hierarchyFormat>

/** A node and all above it, nearest first, with the fewest edges that lead to each. */
export interface Ancestry {
  nodes: number[]
  distances: number[]
}

export class Hierarchy {
  readonly deepest: Record<PartOfSpeech, number>
  readonly nodeOfSynset: Uint32Array
  readonly minDepths: Uint8Array
  readonly maxDepths: Uint8Array
  readonly names: StringList
  readonly #parentStarts: Uint32Array
  readonly #parents: Uint32Array

  constructor(data: HierarchyData) {
    this.deepest = data.deepest
    this.nodeOfSynset = data.nodeOfSynset
    this.minDepths = data.minDepths
    this.maxDepths = data.maxDepths
    this.names = new StringList(data.names)
    this.#parentStarts = data.parentStarts
    this.#parents = data.parents
  }

  /** Whether the node stands for one synset, and so can be an ancestor. */
  isNamed(node: number): boolean {
    return node < this.names.size
  }

  ancestry(node: number): Ancestry {
    const nodes = [node]
    const distances = [0]
    for (let next = 0; next < nodes.length; next++) {
      for (let at = this.#parentStarts[nodes[next]]; at < this.#parentStarts[nodes[next] + 1]; at++) {
        if (nodes.includes(this.#parents[at])) continue
        nodes.push(this.#parents[at])
        distances.push(distances[next] + 1)
      }
    }
    return { nodes, distances }
  }

  /** Every way from a root down to a node, which is called `name`. */
  paths(node: number, name: string, below: number[] = []): string[][] {
    const visited = [...below, node]
    const all = this.#parents.subarray(this.#parentStarts[node], this.#parentStarts[node + 1])
    const parents = [...all].filter((parent) => !visited.includes(parent))
    if (parents.length === 0) return [[name]]
    return parents
      .flatMap((parent) => this.paths(parent, this.names.at(parent), visited))
      .map((path) => [...path, name])
  }
}
