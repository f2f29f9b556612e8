/** Synsets as callers get them. They are copies, because the records that they come from are shared. */
import type { Entry, Link } from './records.ts'
import type { Relation, SynsetType } from './terms.ts'

export interface Synset extends Entry {
  pos: SynsetType
}

/** A relation between two words, such as `good` in `good.a.01` and its antonym `bad` in `bad.a.01`. */
export interface LemmaRelation {
  lemma: string
  relation: Relation
  targetSynset: string
  targetLemma: string
}

export interface RelatedSynset extends Synset {
  /** The names of the related synsets. A relation that has none is left out. */
  relations: Partial<Record<Relation, string[]>>
  lemmaRelations: LemmaRelation[]
}

/** These relate words and not synsets, so a synset lists those of its words. The others are its own, as in NLTK. */
const WORD_RELATIONS: Relation[] = ['antonyms', 'derivationallyRelatedForms', 'pertainyms', 'participles']

export const toSynset = ({ name, definition, examples, lemmas }: Entry, pos: SynsetType): Synset => ({
  name,
  pos,
  definition,
  examples: examples.slice(),
  lemmas: lemmas.slice(),
})

/** `ownLemmas` are those in the database's own language, which the links refer to. */
export function withRelations(synset: Synset, links: Link[], ownLemmas: string[]): RelatedSynset {
  const relations: RelatedSynset['relations'] = {}
  const lemmaRelations: LemmaRelation[] = []
  for (const link of links) {
    const { relation } = link
    if ('targets' in link) {
      relations[relation] = link.targets.slice()
      continue
    }
    const { targetSynset, targetLemma } = link
    lemmaRelations.push({ lemma: ownLemmas[link.lemma], relation, targetSynset, targetLemma })
    if (!WORD_RELATIONS.includes(relation)) continue
    const targets = relations[relation]
    if (!targets) relations[relation] = [targetSynset]
    else if (!targets.includes(targetSynset)) targets.push(targetSynset)
  }
  const { name, pos, definition, examples, lemmas } = synset
  return { name, pos, definition, examples, lemmas, relations, lemmaRelations }
}
