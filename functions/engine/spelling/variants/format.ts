import * as v from 'valibot'
import { type DataOf, defineFormat } from '../../artifact/format.ts'
import { stringListLayout, stringTableLayout } from '../../structures/string-table.ts'
import { backoffLayout } from './backoff-model.ts'

export const RESPELLING_SHARD = 'spelling/respelling'

/** How a corpus's writers respell words. Skeleton `s` has the sources from `firstSources[s]` to `firstSources[s + 1]`. */
export const respellingFormat = defineFormat({
  kind: 'respelling',
  version: 1,
  meta: { vowels: v.string(), variantRate: v.number(), relativeRate: v.number() },
  sections: {
    letters: backoffLayout,
    variantEdits: backoffLayout,
    relativeEdits: backoffLayout,
    skeletons: stringTableLayout,
    firstSources: Uint32Array,
    /** Commonest first within a skeleton. */
    sources: stringListLayout,
    fertilities: Float32Array,
    /** The place of each source's standard spelling, which is its own unless it is a variant itself. */
    standards: Uint32Array,
  },
  check: ({ skeletons, firstSources, sources, fertilities, standards }) =>
    firstSources.length === skeletons.starts.length &&
    fertilities.length === sources.starts.length - 1 &&
    standards.length === fertilities.length,
})
export type RespellingData = DataOf<typeof respellingFormat>
