/** A catalogue is a list of titles, and a title a run of terms: words, numbers and codes. */
import { type DataOf, defineFormat } from '../artifact/format.ts'
import { editIndexLayout } from '../structures/edit-index.ts'
import { postingTableLayout } from '../structures/posting-table.ts'
import { stringListLayout, stringTableLayout } from '../structures/string-table.ts'

export const CATALOGUE_SHARD = 'catalogue/titles'

/** What may stand before a term. The first stands for a title's start, and for any mark that ends a phrase. */
export const GAPS = [', ', ' ', '-', '/', ' & ', '. ', '+', ' + ', '" ']
const GAP_BITS = 4

/** A title's entry is a term and the gap before it. */
export const entryOf = (term: number, gap: number) => (term << GAP_BITS) | gap
export const termIn = (entry: number) => entry >> GAP_BITS
export const gapIn = (entry: number) => entry & ((1 << GAP_BITS) - 1)
/** Stands before and after each title. As a term, it is `NOT_FOUND`. */
export const TITLE_EDGE = -1

export const catalogueFormat = defineFormat({
  kind: 'catalogue',
  version: 1,
  meta: {},
  sections: {
    /** The terms' squashed keys, in two sorted runs: the words, which `index` covers, and then the codes. */
    keys: stringTableLayout,
    /** Each term as the owner mostly writes it. */
    spellings: stringListLayout,
    /** The other ways in which the owner marks some terms, in lower case. */
    otherSpellings: stringTableLayout,
    index: editIndexLayout,
    /** Words by the hash of their sound key. */
    bySound: postingTableLayout,
    titles: Int32Array,
    /** Term `t` stands in `titles` at `places[starts[t] .. starts[t + 1])`, sorted by the term that follows it. */
    starts: Uint32Array,
    places: Uint32Array,
  },
  check: ({ keys, spellings, starts, places }) =>
    keys.starts.length === starts.length &&
    spellings.starts.length === starts.length &&
    starts.at(-1) === places.length,
})
export type CatalogueShard = DataOf<typeof catalogueFormat>
