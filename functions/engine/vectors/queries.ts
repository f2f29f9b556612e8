import type { Model } from '../model.ts'
import { blend, dot, rounded } from './arithmetic.ts'
import { lookUp, type Resolution, termKey } from './resolution.ts'
import { loadResolver } from './resolver.ts'
import { loadVectorTable, openVectorTable, type Search } from './table.ts'

type SearchOptions = Omit<Search, 'except'>

/** If every term has a vector, only the partitions that hold them are read. */
async function resolveTerms(model: Model, terms: readonly string[], context?: string) {
  const table = await model.part(openVectorTable)
  const keys = terms.map(termKey)
  await table.load(keys)
  const known = keys.map((key) => lookUp(table, key))
  if (!known.includes(undefined)) return known
  const resolver = await model.part(loadResolver)
  const resolved = await resolver.resolve(new Set(keys.filter((_, at) => !known[at])), context)
  return keys.map((key, at) => known[at] ?? resolved.get(key))
}

const describe = (word: string, resolution?: Resolution) => ({
  word,
  resolved: resolution?.words.join(' ') ?? null,
  via: resolution?.via ?? ('none' as const),
})

export async function similarities(model: Model, pairs: readonly (readonly [string, string])[]) {
  const resolutions = await resolveTerms(model, pairs.flat())
  return pairs.map(([a, b], pair) => {
    const [first, second] = resolutions.slice(2 * pair, 2 * pair + 2)
    const similarity = first && second ? rounded(dot(first.vector, second.vector)) : null
    return { similarity, a: describe(a, first), b: describe(b, second) }
  })
}

export async function vectorOf(model: Model, word: string, context?: string) {
  const [resolution] = await resolveTerms(model, [word], context)
  return { ...describe(word, resolution), vector: resolution ? Array.from(resolution.vector, rounded) : null }
}

/** The words closest to a weighted sum of terms, other than the terms themselves. */
async function nearestTo(model: Model, terms: string[], weights: number[], options: SearchOptions) {
  const table = await loadVectorTable(model)
  const resolutions = await resolveTerms(model, terms)
  const described = terms.map((term, at) => describe(term, resolutions[at]))
  if (!resolutions.every((resolution) => resolution !== undefined)) return { described, neighbors: [] }

  const target = blend(resolutions.map(({ vector }, at) => [vector, weights[at]]))
  const found = table.nearest(target, { ...options, except: resolutions.flatMap(({ words }) => words) })
  return { described, neighbors: found.map(({ word, similarity }) => ({ word, similarity: rounded(similarity) })) }
}

export async function neighborsOf(model: Model, word: string, options: SearchOptions) {
  const { described, neighbors } = await nearestTo(model, [word], [1], options)
  return { ...described[0], neighbors }
}

/** `a` is to `b` as `c` is to what? */
export async function analogy(model: Model, terms: [a: string, b: string, c: string], options: SearchOptions) {
  const { described, neighbors } = await nearestTo(model, terms, [-1, 1, 1], options)
  const [a, b, c] = described
  return { a, b, c, neighbors }
}
