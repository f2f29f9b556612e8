/**
 * A model's WordNet. Every query reads at most two rounds of shards: first the words, with the dictionaries and the
 * hierarchy that it needs, and then the texts of the synsets that it found.
 */
import { NearwordError } from '../error.ts'
import type { Model } from '../model.ts'
import { HIERARCHY_SHARD, Hierarchy, hierarchyFormat } from './hierarchy.ts'
import { LanguageShards, shardPrefix } from './language-shards.ts'
import { findNamedSense, findSenses, formOf } from './lookup.ts'
import { idOf, type Sense, typeOf } from './sense.ts'
import { bestPair, compareSynsets, type Measure, NO_SUBSUMER } from './similarity.ts'
import { type RelatedSynset, type Synset, toSynset, withRelations } from './synset.ts'
import { type NameParts, parseSynsetName, type SynsetType } from './terms.ts'
import { whenReady } from './when-ready.ts'

export interface SynsetSimilarity {
  similarity: number | null
  /** The names of the synsets that were compared. */
  a: string | null
  b: string | null
  /** Their lowest common hypernym. */
  subsumer: string | null
}

/** `zsm` and `ms` are one language, and so are `eng` and `en-GB`. */
function canonicalLanguage(code: string): string {
  try {
    return new Intl.Locale(code).language ?? code
  } catch {
    return code
  }
}

/** Rejects instead of throwing, so that reads which have already begun are still awaited and cannot fail unhandled. */
function noSuchSynset(name: string): Promise<never> {
  const message = `No synset is named "${name}". Names look like "car.n.01"; look up a word to find its synsets.`
  return Promise.reject(new NearwordError('synset_not_found', message))
}

export class WordNet {
  readonly #model: Model
  readonly #languages: LanguageShards[]
  /** In the language of the database, which names the synsets. */
  readonly #own: LanguageShards
  #loadedHierarchy?: Hierarchy

  constructor(model: Model) {
    const languages = Object.keys(model.manifest.shards).flatMap(
      (shard) => shard.match(/^wordnet\/(.+)\/words\/0$/)?.[1] ?? [],
    )
    this.#model = model
    this.#languages = languages.map((language) => new LanguageShards(model, language))
    const own = this.#languages.find(({ language }) => model.has(`${shardPrefix(language, 'relations')}/0`))
    if (!own) {
      const message = `Model ${model.manifest.name} has no WordNet. Add a "wordnet" section to its recipe.`
      throw new NearwordError('not_in_model', message)
    }
    this.#own = own
  }

  /** The synsets of a word or phrase in any inflection: nouns, verbs, adjectives, adverbs, each commonest first. */
  async synsetsOf(word: string, { pos, lang }: { pos?: SynsetType; lang?: string } = {}): Promise<Synset[]> {
    const shards = this.#shardsOf(lang)
    const form = formOf(word)
    return whenReady([shards.indexFor(form), shards.entries()], (index, store) => {
      const senses = findSenses(index, form, pos)
      return whenReady([store.get(senses.map(idOf))], (entries) =>
        entries.map((entry, at) => toSynset(entry, typeOf(senses[at]))),
      )
    })
  }

  /** With `lang`, its lemmas are that language's, and none if it has no word for the synset. */
  async synset(name: string, { lang }: { lang?: string } = {}): Promise<RelatedSynset> {
    const asked = this.#shardsOf(lang)
    const firstRound = [this.#senseNamed(name), this.#own.entries(), asked.entries(), this.#own.links()] as const
    return whenReady(firstRound, (sense, ownStore, askedStore, linkStore) => {
      const ids = [idOf(sense)]
      return whenReady([ownStore.get(ids), askedStore.get(ids), linkStore.get(ids)], (own, translated, links) => {
        const entry = translated[0].lemmas.length > 0 ? translated[0] : { ...own[0], lemmas: [] }
        return withRelations(toSynset(entry, typeOf(sense)), links[0], own[0].lemmas)
      })
    })
  }

  /** Every chain of hypernyms, from a root down to the synset itself. */
  async hypernymPaths(name: string): Promise<{ name: string; paths: string[][] }> {
    const [sense, store, hierarchy] = await Promise.all([
      this.#senseNamed(name),
      this.#own.entries(),
      this.#hierarchy(),
    ])
    const [entry] = await store.get([idOf(sense)])
    return { name: entry.name, paths: hierarchy.paths(hierarchy.nodeOfSynset[idOf(sense)], entry.name) }
  }

  /** Each of `a` and `b` is a synset's name, or a word, which stands for the one of its senses that scores highest. */
  async similarity(
    a: string,
    b: string,
    { measure = 'wup', lang }: { measure?: Measure; lang?: string } = {},
  ): Promise<SynsetSimilarity> {
    const shards = this.#shardsOf(lang)
    const firstRound = [
      this.#sensesOf(a, shards),
      this.#sensesOf(b, shards),
      this.#own.entries(),
      this.#hierarchy(),
    ] as const
    return whenReady(firstRound, (first, second, store, hierarchy) => {
      const pair =
        typeof first === 'number' && typeof second === 'number'
          ? compareSynsets(hierarchy, first, second, measure)
          : bestPair(hierarchy, [first].flat(), [second].flat(), measure)
      if (!pair) return { similarity: null, a: null, b: null, subsumer: null }
      return whenReady([store.get([idOf(pair.a), idOf(pair.b)])], ([{ name: a }, { name: b }]): SynsetSimilarity => {
        const subsumer = a === b ? a : pair.subsumer === NO_SUBSUMER ? null : hierarchy.names.at(pair.subsumer)
        return { similarity: pair.similarity, a, b, subsumer }
      })
    })
  }

  #shardsOf(lang: string | undefined): LanguageShards {
    if (lang === undefined) return this.#own
    const shards =
      this.#languages.find(({ language }) => language === lang) ??
      this.#languages.find(({ language }) => canonicalLanguage(language) === canonicalLanguage(lang))
    if (shards) return shards
    const known = this.#languages.map(({ language }) => language).join(', ')
    const message = `lang must be one of: ${known}. Add other languages to "wordnet.languages" in the model's recipe.`
    throw new NearwordError('not_in_model', message)
  }

  #hierarchy(): Hierarchy | Promise<Hierarchy> {
    return (
      this.#loadedHierarchy ??
      this.#model
        .shard(hierarchyFormat, HIERARCHY_SHARD)
        .then((data) => (this.#loadedHierarchy ??= new Hierarchy(data)))
    )
  }

  /** The one sense of a name, or all of a word's. */
  #sensesOf(term: string, shards: LanguageShards): Sense | Sense[] | Promise<Sense | Sense[]> {
    const form = formOf(term)
    const parts = parseSynsetName(form)
    return parts
      ? this.#senseNamed(term, parts)
      : whenReady([shards.indexFor(form)], (index) => findSenses(index, form))
  }

  #senseNamed(name: string, parts: NameParts | undefined = parseSynsetName(formOf(name))): Sense | Promise<Sense> {
    if (!parts) return noSuchSynset(name)
    return whenReady([this.#own.indexFor(parts.lemma)], (index) => findNamedSense(index, parts) ?? noSuchSynset(name))
  }
}

/** Reads nothing yet: `model.part(loadWordNet)`. */
export const loadWordNet = async (model: Model) => new WordNet(model)
