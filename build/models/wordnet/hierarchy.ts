import { packStringList } from '../../../functions/engine/structures/string-table.ts'
import type { HierarchyData } from '../../../functions/engine/wordnet/hierarchy.ts'
import { byPartOfSpeech } from '../../../functions/engine/wordnet/terms.ts'
import { hypernymsOf, type Synset } from '../../sources/wordnet/database.ts'
import { InputError } from '../../support/error.ts'

const MAX_DEPTH = 255

interface Position {
  parents: number[]
  minDepth: number
  maxDepth: number
}

/** Each synset's hypernyms and depths. A hypernym that closes a cycle adds no depth. */
function positionsOf(synsets: Synset[]): Position[] {
  const positions = new Array<Position>(synsets.length)
  const visiting = new Set<number>()
  function locate(place: number): Position {
    if (positions[place]) return positions[place]
    visiting.add(place)
    const parents = [...new Set(hypernymsOf(synsets[place]))]
    const above = parents.filter((parent) => !visiting.has(parent)).map(locate)
    visiting.delete(place)
    const maxDepth = Math.max(0, ...above.map((parent) => parent.maxDepth + 1))
    if (maxDepth > MAX_DEPTH) throw new InputError(`${synsets[place].name} has over ${MAX_DEPTH} levels of hypernyms.`)
    const minDepth = Math.min(maxDepth, ...above.map((parent) => parent.minDepth + 1))
    positions[place] = { parents, minDepth, maxDepth }
    return positions[place]
  }
  return synsets.map((_, place) => locate(place))
}

/** `kept` has the places of the model's synsets in the order of their ids, and includes all their hypernyms. */
export function packHierarchy(synsets: Synset[], kept: number[]): HierarchyData {
  const positions = positionsOf(synsets)
  const deepest = byPartOfSpeech(() => 0)
  for (const [place, { pos }] of synsets.entries()) deepest[pos] = Math.max(deepest[pos], positions[place].maxDepth)

  const hypernyms = [...new Set(kept.flatMap((place) => positions[place].parents))]
  hypernyms.sort((a, b) => (synsets[a].name < synsets[b].name ? -1 : 1))
  const namedNodes = new Map(hypernyms.map((place, node) => [place, node]))
  const nodes = hypernyms.map((place) => positions[place])
  const sharedNodes = new Map<string, number>()
  const nodeOfSynset = Uint32Array.from(kept, (place) => {
    const key = positions[place].parents.join()
    const node = namedNodes.get(place) ?? sharedNodes.get(key)
    if (node !== undefined) return node
    sharedNodes.set(key, nodes.length)
    return nodes.push(positions[place]) - 1
  })

  const parentStarts = new Uint32Array(nodes.length + 1)
  for (const [node, { parents }] of nodes.entries()) parentStarts[node + 1] = parentStarts[node] + parents.length
  return {
    deepest,
    nodeOfSynset,
    parentStarts,
    parents: Uint32Array.from(nodes.flatMap(({ parents }) => parents.flatMap((place) => namedNodes.get(place) ?? []))),
    minDepths: Uint8Array.from(nodes, ({ minDepth }) => minDepth),
    maxDepths: Uint8Array.from(nodes, ({ maxDepth }) => maxDepth),
    names: packStringList(hypernyms.map((place) => synsets[place].name)),
  }
}
