import type { Model } from '../model.ts'
import { addScaled } from '../structures/add-scaled.ts'
import { blend, dot, normalize, rounded } from './arithmetic.ts'
import { lookUp, type Resolution, termKey } from './resolution.ts'
import { loadResolver } from './resolver.ts'
import { changedAlike } from './stems.ts'
import { loadVectorTable, openVectorTable, type Search, type VectorTable } from './table.ts'

/** Enough to reach an opposite, which lies far from its word, and too little to beat an irregular form that fits. */
const SPELLING_WEIGHT = 0.6

type SearchOptions = Omit<Search, 'except'>

/** If every term has a vector, only the partitions that hold them are read. */
export async function resolveTerms(model: Model, terms: readonly string[], context?: string) {
  const table = await model.part(openVectorTable)
  const keys = terms.map(termKey)
  await table.load(keys)
  const known = keys.map((key) => lookUp(table, key))
  if (!known.includes(undefined)) return known
  const resolver = await model.part(loadResolver)
  const resolved = await resolver.resolve(new Set(terms.filter((_, at) => !known[at])), context)
  return terms.map((term, at) => known[at] ?? resolved.get(term))
}

export const describe = (word: string, resolution?: Resolution) => ({
  word,
  resolved: resolution?.words.join(' ') ?? null,
  via: resolution?.via ?? ('none' as const),
})

export async function similarities(model: Model, pairs: readonly (readonly [string, string])[]) {
  const resolutions = await resolveTerms(model, pairs.flat())
  const resolver = resolutions.some((found) => found?.isEncoded) ? await model.part(loadResolver) : undefined
  return pairs.map(([a, b], pair) => {
    const [first, second] = resolutions.slice(2 * pair, 2 * pair + 2)
    const terms = { a: describe(a, first), b: describe(b, second) }
    if (!first || !second) return { similarity: null, ...terms }
    const cosine = dot(first.vector, second.vector)
    const similarity = resolver && (first.isEncoded || second.isEncoded) ? resolver.similarity(a, b, cosine) : cosine
    return { similarity: rounded(similarity), ...terms }
  })
}

/** `Array.from` would take longer than the encoder does. */
function roundedValues(vector: Float32Array): number[] {
  const values: number[] = []
  for (let at = 0; at < vector.length; at++) values.push(rounded(vector[at]))
  return values
}

export async function vectorsOf(model: Model, texts: readonly string[], context?: string) {
  return (await resolveTerms(model, texts, context)).map((resolution, at) => ({
    ...describe(texts[at], resolution),
    vector: resolution ? roundedValues(resolution.vector) : null,
  }))
}

type Aim = (resolutions: Resolution[], table: VectorTable) => Float32Array

/** The words closest to the vector that `aim` makes of the terms, other than the terms themselves. */
async function nearestTo(model: Model, terms: string[], aim: Aim, options: SearchOptions) {
  const table = await loadVectorTable(model)
  const resolutions = await resolveTerms(model, terms)
  const described = terms.map((term, at) => describe(term, resolutions[at]))
  if (!resolutions.every((resolution) => resolution !== undefined)) return { described, neighbors: [] }

  const found = table.nearest(aim(resolutions, table), {
    ...options,
    except: resolutions.flatMap(({ words }) => words),
  })
  return { described, neighbors: found.map(({ word, similarity }) => ({ word, similarity: rounded(similarity) })) }
}

export async function neighborsOf(model: Model, word: string, options: SearchOptions) {
  const { described, neighbors } = await nearestTo(model, [word], ([{ vector }]) => vector, options)
  return { ...described[0], neighbors }
}

/** b − a + c. If `b` is `a` with an affix, it is drawn toward the word that the same affix makes of `c`. */
const aimAnalogy: Aim = ([a, b, c], table) => {
  const target = blend([
    [a.vector, -1],
    [b.vector, 1],
    [c.vector, 1],
  ])
  const spelt = changedAlike(a.words.join(' '), b.words.join(' '), c.words.join(' '))
  const [closest] = spelt
    .flatMap((word) => table.get(word) ?? [])
    .sort((x, y) => dot(y.vector, target) - dot(x.vector, target))
  return closest ? normalize(addScaled(target, closest.vector, SPELLING_WEIGHT)) : target
}

/** `a` is to `b` as `c` is to what? */
export async function analogy(model: Model, terms: [a: string, b: string, c: string], options: SearchOptions) {
  const { described, neighbors } = await nearestTo(model, terms, aimAnalogy, options)
  const [a, b, c] = described
  return { a, b, c, neighbors }
}
