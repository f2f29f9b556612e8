import * as v from 'valibot'
import { type DataOf, defineFormat, type SectionsOf } from '../../artifact/format.ts'
import { stringListLayout, stringTableLayout } from '../../structures/string-table.ts'
import { backoffLayout } from './backoff-model.ts'

export const RESPELLING_SHARD = 'spelling/respelling'

const channel = { vowels: v.string(), variantRate: v.number(), relativeRate: v.number() }
const affixList = v.object({ productive: v.array(v.string()), clitics: v.array(v.string()) })

const sections = {
  letters: backoffLayout,
  variantEdits: backoffLayout,
  relativeEdits: backoffLayout,
  /** Skeleton `s` has the sources from `firstSources[s]` to `firstSources[s + 1]`. */
  skeletons: stringTableLayout,
  firstSources: Uint32Array,
  /** Commonest first within a skeleton. */
  sources: stringListLayout,
  fertilities: Float32Array,
  /** The place of each source's standard spelling, which is its own unless it is a variant itself. */
  standards: Uint32Array,
}

const NO_AFFIXES = { productive: [], clitics: [] }

const check = ({ skeletons, firstSources, sources, fertilities, standards }: SectionsOf<typeof sections>) =>
  firstSources.length === skeletons.starts.length &&
  fertilities.length === sources.starts.length - 1 &&
  standards.length === fertilities.length

/** How a corpus's writers respell words, and which pieces of a word carry meaning. */
export const respellingFormat = defineFormat({
  kind: 'respelling',
  version: 2,
  meta: { ...channel, prefixes: affixList, suffixes: affixList },
  sections,
  check,
  upgrade: {
    from: defineFormat({ kind: 'respelling', version: 1, meta: channel, sections, check }),
    convert: (old) => ({ ...old, prefixes: NO_AFFIXES, suffixes: NO_AFFIXES }),
  },
})
export type RespellingData = DataOf<typeof respellingFormat>
