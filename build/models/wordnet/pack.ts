import { HIERARCHY_SHARD, hierarchyFormat } from '../../../functions/engine/wordnet/hierarchy.ts'
import { shardPrefix } from '../../../functions/engine/wordnet/language-shards.ts'
import { shardOfForm } from '../../../functions/engine/wordnet/lookup.ts'
import { type Link, writeEntry, writeLinks } from '../../../functions/engine/wordnet/records.ts'
import { idOf, LEFT_OUT, type Sense } from '../../../functions/engine/wordnet/sense.ts'
import type { Relation } from '../../../functions/engine/wordnet/terms.ts'
import { packWordIndex, wordIndexFormat } from '../../../functions/engine/wordnet/word-index.ts'
import type { Synset } from '../../sources/wordnet/database.ts'
import type { Shards } from '../../support/context.ts'
import { InputError } from '../../support/error.ts'
import type { Advance } from '../../support/progress.ts'
import { packTexts } from './compress.ts'
import { packHierarchy } from './hierarchy.ts'
import { type LanguageData, packSenses } from './languages.ts'

/** Sized so that no lookup in Princeton's WordNet reads 3 MB, with as few shards as that allows. */
const FORMS_PER_SHARD = 14_000
const ENTRY_SHARD_BYTES = 260_000
const RELATION_SHARD_BYTES = 1_000_000

export interface Contents {
  synsets: Synset[]
  /** The database's own comes first. */
  byLanguage: LanguageData[]
  /** Places in `synsets`. */
  kept: Set<number>
  glosses: boolean
}

/** The id of each place that is kept. */
type Ids = Map<number, number>

/**
 * Numbers the synsets so that looking up any word reads few shards. Words with the most senses go first, so their synsets
 * fall together in the first shards. A later word may share synsets with earlier ones, but it has only a few to find.
 */
function numberSynsets(byLanguage: LanguageData[], kept: Set<number>): Ids {
  const words = byLanguage.flatMap(({ forms }) => [...forms.values()]).sort((a, b) => b.length - a.length)
  const ids: Ids = new Map()
  for (const senses of words)
    for (const { place } of senses) if (kept.has(place) && !ids.has(place)) ids.set(place, ids.size)
  if (ids.size >= LEFT_OUT) throw new InputError(`A model holds under ${LEFT_OUT} synsets. Choose a "wordnet.subset".`)
  return ids
}

function packWords({ language, forms, suffixes }: LanguageData, synsets: Synset[], ids: Ids): Shards {
  const all = packSenses(forms, synsets, (place) => ids.get(place) ?? LEFT_OUT)
  // A form without senses stays listed, or else a lookup would apply the suffix rules to it.
  const listed = all.filter(([, senses]) => senses.length === 0 || senses.some((sense) => idOf(sense) !== LEFT_OUT))
  const shardCount = Math.floor(listed.length / FORMS_PER_SHARD) + 1
  const groups = Array.from({ length: shardCount }, (): [string, Sense[]][] => [])
  for (const entry of listed) groups[shardOfForm(entry[0], shardCount)].push(entry)
  return Object.fromEntries(
    groups.map((group, number) => [
      `${shardPrefix(language, 'words')}/${number}`,
      wordIndexFormat.encode(packWordIndex(group, suffixes)),
    ]),
  )
}

function packEntries({ language, entryAt }: LanguageData, ids: Ids, glosses: boolean): Shards {
  const entries = Array.from(ids.keys(), entryAt)
  const texts = entries.map((entry) => writeEntry(glosses ? entry : { ...entry, definition: '', examples: [] }))
  return packTexts(shardPrefix(language, 'entries'), texts, ENTRY_SHARD_BYTES)
}

function linksOf({ pointers }: Synset, synsets: Synset[], ids: Ids): Link[] {
  const targets = new Map<Relation, Set<string>>()
  const lemmaLinks: Link[] = []
  for (const { relation, target, lemmas } of pointers) {
    if (!ids.has(target)) continue
    const { name, lemmas: targetLemmas } = synsets[target]
    if (lemmas)
      lemmaLinks.push({ relation, lemma: lemmas[0], targetSynset: name, targetLemma: targetLemmas[lemmas[1]] })
    else targets.set(relation, (targets.get(relation) ?? new Set<string>()).add(name))
  }
  return [...Array.from(targets, ([relation, names]) => ({ relation, targets: [...names] })), ...lemmaLinks]
}

function packRelations({ language }: LanguageData, synsets: Synset[], ids: Ids): Shards {
  const texts = Array.from(ids.keys(), (place) => writeLinks(linksOf(synsets[place], synsets, ids)))
  return packTexts(shardPrefix(language, 'relations'), texts, RELATION_SHARD_BYTES)
}

export function packWordNet({ synsets, byLanguage, kept, glosses }: Contents, advance: Advance): Shards {
  const ids = numberSynsets(byLanguage, kept)
  const steps: (() => Shards)[] = [
    () => ({ [HIERARCHY_SHARD]: hierarchyFormat.encode(packHierarchy(synsets, [...ids.keys()])) }),
    () => packRelations(byLanguage[0], synsets, ids),
    ...byLanguage.flatMap((data) => [() => packWords(data, synsets, ids), () => packEntries(data, ids, glosses)]),
  ]
  const shards: Shards = {}
  for (const [done, step] of steps.entries()) {
    advance((done + 1) / (steps.length + 1))
    Object.assign(shards, step())
  }
  return shards
}
