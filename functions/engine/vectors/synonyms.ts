/**
 * Other words for a word. WordNet says which words can share a sense, and the vectors say which of those senses people
 * mean today. For a word that WordNet lacks, the vectors speak alone.
 */
import type { Model } from '../model.ts'
import type { RelatedSynset, Synset } from '../wordnet/synset.ts'
import { parseSynsetName, type Relation, type SynsetType } from '../wordnet/terms.ts'
import { loadWordNet, type WordNet } from '../wordnet/wordnet.ts'
import { dot, rounded } from './arithmetic.ts'
import { keyOfLemma, wordNetOf } from './defined.ts'
import { describe, resolveTerms } from './queries.ts'
import { type Resolution, termKey } from './resolution.ts'
import { sharedStart, sharesStem } from './stems.ts'
import { loadVectorTable, type VectorTable } from './table.ts'
import { weightOf } from './weights.ts'

/** How a word was found: what its similarity is multiplied by, and the least that it must have. */
const SOURCES = {
  sameSense: { trust: 1, leastSimilarity: 0.35 },
  nearSense: { trust: 0.8, leastSimilarity: 0.6 },
  neighbour: { trust: 0.75, leastSimilarity: 0.6 },
}
type Source = (typeof SOURCES)[keyof typeof SOURCES]

const NEAR_RELATIONS: Relation[] = ['similarTos', 'verbGroups', 'alsoSees', 'hypernyms', 'hyponyms']
/** Each sense's relations cost a read, so only those of the likeliest senses are followed. */
const FOLLOWED_SENSES = 3
const NEIGHBOURS = 20
/** An everyday word comes before a rare one that is as alike. The word of this rank loses half of the most. */
const RARITY = { mostLost: 0.6, halfLostRank: 50_000 }
/** A sense loses this much of its score for each place that it stands behind the word's likeliest. */
const LATER_SENSE_LOSS = 0.05
/** Room for the inflections that are taken out last. */
const SPARE_FINDINGS = 4
const NO_SENSES = { bases: [] as string[], opposites: [] as string[] }

interface SynonymOptions {
  pos?: SynsetType
  limit: number
}

/** A word's synsets, and those of the part of speech that was asked for. */
type SensesOf = (word: string) => Promise<{ all: Synset[]; fitting: Synset[] }>

const wordOfSynset = (name: string) => keyOfLemma(parseSynsetName(name)?.lemma ?? name)

/** The lemmas that a form was found under. In each synset, that is the one which most of the form's synsets share. */
function basesOf(form: string, synsets: string[][]): Set<string> {
  const claimOf = (lemma: string) =>
    synsets.filter((lemmas) => lemmas.includes(lemma)).length + sharedStart(lemma, form) / (form.length + 1)
  return new Set(
    synsets.map((lemmas) =>
      lemmas.includes(form) ? form : lemmas.reduce((a, b) => (claimOf(b) > claimOf(a) ? b : a)),
    ),
  )
}

const oppositesIn = ({ lemmaRelations }: RelatedSynset) =>
  lemmaRelations.flatMap(({ relation, targetLemma }) => (relation === 'antonyms' ? keyOfLemma(targetLemma) : []))

class Findings {
  readonly #scores = new Map<string, number>()
  readonly #table: VectorTable
  readonly #vector: Float32Array
  /** The vector of the word in hand. */
  readonly #other: Float32Array

  constructor(table: VectorTable, vector: Float32Array) {
    this.#table = table
    this.#vector = vector
    this.#other = new Float32Array(vector.length)
  }

  /** 0 for a word that is too unlike, or is not offered. A phrase is offered if all of its words are. */
  scoreOf(word: string, { trust, leastSimilarity }: Source): number {
    const entry = this.#table.get(word, this.#other)
    const similarity = entry ? dot(entry.vector, this.#vector) : 0
    if (!entry || similarity < leastSimilarity) return 0
    if (!word.split(/[ -]/).every((part) => this.#table.standingOf(part)?.offered)) return 0
    const familiarity = 1 - RARITY.mostLost * weightOf(entry.rank, RARITY.halfLostRank)
    return Math.min(1, similarity) * trust * familiarity
  }

  add(words: string[], source: Source, share = 1) {
    for (const word of words) {
      const score = share * this.scoreOf(word, source)
      if (score > (this.#scores.get(word) ?? 0)) this.#scores.set(word, score)
    }
  }

  best(isBarred: (word: string) => boolean) {
    const allowed = [...this.#scores].filter(([word]) => !isBarred(word))
    return allowed.map(([word, score]) => ({ word, score: rounded(score) })).sort((a, b) => b.score - a.score)
  }
}

/** Adds the words of the synsets and of those near them. */
async function addSenses(findings: Findings, form: string, synsets: Synset[], wordnet: WordNet) {
  const lemmas = synsets.map((synset) => synset.lemmas.map(keyOfLemma))
  const bases = basesOf(form, lemmas)
  const senses = synsets
    .map(({ name }, place) => {
      const others = lemmas[place].filter((lemma) => !bases.has(lemma))
      return { name, others, fit: Math.max(0, ...others.map((word) => findings.scoreOf(word, SOURCES.sameSense))) }
    })
    .sort((a, b) => b.fit - a.fit)
  for (const [place, { others }] of senses.entries()) {
    findings.add(others, SOURCES.sameSense, 1 / (1 + LATER_SENSE_LOSS * place))
  }
  // WordNet's first sense is followed too, since it may have no other word to be judged by.
  const followed = new Set([synsets[0], ...senses.slice(0, FOLLOWED_SENSES)].map(({ name }) => name))
  const related = await Promise.all(Array.from(followed, (name) => wordnet.synset(name)))
  for (const { relations } of related) {
    findings.add(NEAR_RELATIONS.flatMap((relation) => relations[relation] ?? []).map(wordOfSynset), SOURCES.nearSense)
  }
  return { bases: [...bases], opposites: related.flatMap(oppositesIn) }
}

/** Neighbours that WordNet cannot judge. It has had its say on two words that it knows, as alike as two weekdays are. */
async function addNeighbours(findings: Findings, near: string[], isJudged: boolean, sensesOf: SensesOf) {
  const mayAdd = await Promise.all(
    near.map(async (word) => {
      const { all, fitting } = await sensesOf(word)
      return all.length === 0 || (!isJudged && fitting.length > 0)
    }),
  )
  findings.add(
    near.filter((_, at) => mayAdd[at]),
    SOURCES.neighbour,
  )
}

async function findSynonyms(
  model: Model,
  word: string,
  { words, vector, via }: Resolution,
  { pos, limit }: SynonymOptions,
) {
  const table = await loadVectorTable(model)
  const wordnet = await model.part(pos ? loadWordNet : wordNetOf)
  const sensesOf: SensesOf = async (word) => {
    const all = (await wordnet?.synsetsOf(word)) ?? []
    return { all, fitting: pos && wordnet ? await wordnet.synsetsOf(word, { pos }) : all }
  }
  // A word that was put together from other words does not have their senses.
  const form = via === 'subword' || via === 'phrase' ? termKey(word) : words.join(' ')
  const { all, fitting } = await sensesOf(form)
  if (all.length > 0 && fitting.length === 0) return []

  const findings = new Findings(table, vector)
  const { bases, opposites } = wordnet && all.length > 0 ? await addSenses(findings, form, fitting, wordnet) : NO_SENSES
  const own = [form, ...bases]
  const isBarred = (word: string) => opposites.includes(word) || own.some((base) => ` ${word} `.includes(` ${base} `))
  const near = table
    .nearest(vector, { limit: NEIGHBOURS, except: words })
    .map(({ word }) => word)
    .filter((word) => findings.scoreOf(word, SOURCES.neighbour) > 0)
    .filter((word) => ![...words, ...bases].some((base) => sharesStem(base, word)))
  await addNeighbours(findings, near, findings.best(isBarred).length > 0, sensesOf)

  // WordNet lists some inflections as words of their own. They give themselves away by having their lemma's senses.
  const best = findings.best(isBarred).slice(0, limit + SPARE_FINDINGS)
  const senses = await Promise.all(best.map(({ word }) => sensesOf(word)))
  const isInflection = (word: string, synsets: Synset[]) =>
    synsets.some(({ lemmas }) => {
      const keys = lemmas.map(keyOfLemma)
      return !keys.includes(word) && bases.some((base) => keys.includes(base))
    })
  return best.filter(({ word }, at) => !isInflection(word, senses[at].all)).slice(0, limit)
}

export async function synonymsOf(model: Model, word: string, options: SynonymOptions) {
  const [resolution] = await resolveTerms(model, [word])
  return {
    ...describe(word, resolution),
    synonyms: resolution ? await findSynonyms(model, word, resolution, options) : [],
  }
}
