/** What a corpus adds to the model that it extends. The base's ids stay as they are, so its shards are shared. */

import type { Model } from '../../../../functions/engine/model.ts'
import { type DomainShard, SHARDS, wordsFormat } from '../../../../functions/engine/spelling/formats.ts'
import { Lexicon } from '../../../../functions/engine/spelling/lexicon/lexicon.ts'
import {
  bandOfRank,
  FLAGS,
  isAccepted,
  LEVEL,
  SPOKEN,
  WRITTEN,
} from '../../../../functions/engine/spelling/lexicon/traits.ts'
import { loadDomains } from '../../../../functions/engine/spelling/load.ts'
import { packEditIndex } from '../../../../functions/engine/structures/edit-index.ts'
import { NOT_FOUND, packStringTable } from '../../../../functions/engine/structures/string-table.ts'
import type { NgramModel } from '../../../sources/ngrams/ngram-model.ts'
import { packNgrams, renumber } from '../../ngrams/pack.ts'
import { asReplaced, type Traits, withLevel } from '../lexicon/traits.ts'
import { isIndexable } from './words.ts'

/** The ranker takes a word that the base lacks for one of this rank in general use. */
const DOMAIN_BAND = bandOfRank(10_000)
/** For a word that a list adds and the corpus lacks. */
const LISTED_LOG_PROB = -9
const NO_NGRAMS = { ids: new Uint32Array(), logProbs: new Float32Array(), backoffs: new Float32Array() }
const EMPTY_MODEL: NgramModel = { words: [], orders: [NO_NGRAMS, NO_NGRAMS, NO_NGRAMS] }

function mergeTraits(base: number, own: number): number {
  const flags = own & FLAGS
  let traits = LEVEL.of(own) > 0 ? withLevel(base | flags, Math.max(LEVEL.of(own), 2)) : base | flags
  if (!isAccepted(own)) return traits
  for (const field of [WRITTEN, SPOKEN])
    traits = field.set(traits, Math.min(field.of(base) || DOMAIN_BAND, DOMAIN_BAND))
  return traits
}

/** `replaced` are the keys that the recipe's replacements name. Gives the shard and its place in the chain of `extends`. */
export async function packDomain(
  base: Model,
  { own, replaced, ngrams, share }: { own: Traits; replaced: string[]; ngrams?: NgramModel; share: number },
): Promise<{ domain: DomainShard; depth: number }> {
  const [baseWords, earlier] = await Promise.all([base.shard(wordsFormat, SHARDS.words), loadDomains(base)])
  const baseLexicon = new Lexicon(baseWords, earlier)
  const merged: Traits = new Map()
  for (const [key, traits] of own) merged.set(key, mergeTraits(baseLexicon.traitsOf(key), traits))
  for (const key of replaced) merged.set(key, asReplaced(merged.get(key) ?? baseLexicon.traitsOf(key)))

  const isNew = (key: string) => !baseLexicon.isOffered(baseLexicon.idOf(key))
  const mayOffer = (key: string) => isIndexable(key, merged.get(key) ?? 0) && isAccepted(merged.get(key) ?? 0)
  const added = [...merged.keys()].filter(isNew)
  const offered = added.filter(mayOffer).sort()
  const words = [...offered, ...added.filter((key) => !mayOffer(key))]
  const ids = Uint32Array.from(words, (word, place) => {
    const id = baseLexicon.idOf(word)
    return id === NOT_FOUND ? baseLexicon.size + place : id
  })

  const traits = new Uint16Array(baseLexicon.size + words.length)
  traits.set((earlier.at(-1) ?? baseWords).traits)
  const lists = { words: packStringTable(words), index: packEditIndex(offered), ids, traits }
  const lexicon = new Lexicon(baseWords, [...earlier, lists])
  for (const [key, value] of merged) traits[lexicon.idOf(key)] = value

  const absent = (id: number) => (id < baseLexicon.size ? -Infinity : LISTED_LOG_PROB)
  const domain = {
    share,
    countsSources: true,
    ...lists,
    ngrams: packNgrams(renumber(ngrams ?? EMPTY_MODEL, lexicon, absent)),
  }
  return { domain, depth: earlier.length }
}
