/** What a language's spelling has beyond a list of words. A model whose dictionaries list every form has no such shard. */
import * as v from 'valibot'
import { type DataOf, defineFormat } from '../../artifact/format.ts'
import { postingTableLayout } from '../../structures/posting-table.ts'
import { stringListLayout, stringTableLayout } from '../../structures/string-table.ts'

export const ORTHOGRAPHY_SHARD = 'spelling/orthography'

const strings = v.optional(v.array(v.string()), [])
const words = v.optional(v.array(v.pipe(v.string(), v.nonEmpty())), [])

export const rulesSchema = v.strictObject({
  /** How a letter is written on a keyboard that lacks it, where that is not the bare letter: `ü` as `ue`. */
  transliterations: v.optional(v.record(v.string(), v.string()), {}),
  /** Those of them whose transliteration is right too, for some writers. It is mended only in a text that has the letter. */
  optionalLetters: words,
  /** Words that join the next one with an apostrophe, as they are then written: `l`, `qu`. */
  elisions: words,
  /** The letters, without accents, that a word begins with if an elision may stand before it. */
  elidedBefore: v.optional(v.string(), 'aeiouh'),
  /** Words that rightly end in an apostrophe, without it. Where these are listed, any other stands for an accent. */
  truncations: words,
  /** Pronouns that join the end of a verb. */
  enclitics: words,
  /** Endings that take each other's place in the forms of one word. To pick the wrong one is grammar, and no slip. */
  alternations: strings,
  /** What may stand between the parts of a compound, such as `s` and the empty string. Without any, none is formed. */
  linkers: strings,
  /** Whether every noun has a capital. */
  capitalNouns: v.optional(v.boolean(), false),
})
export type Rules = v.InferOutput<typeof rulesSchema>

export const HYPHEN_STEPS_PER_NAT = 16
/** The stored value of even odds. */
export const EVEN_HYPHEN_ODDS = 1 << 10

/** Every pair of a text is looked up, and the table has one false entry in 10,000. So each entry has a witness. */
export const witnessOf = (key: string) => `+${key}`

export const orthographyFormat = defineFormat({
  kind: 'spelling-orthography',
  version: 1,
  meta: { rules: rulesSchema },
  sections: {
    /** The ids of the offered words that have an accent or an apostrophe, by the hash of each of their bare forms. */
    byBareForm: postingTableLayout,
    /** A word with ending `i` is a form of the word that has one of `stemEndings[i]` instead. Spaces part those. */
    endings: stringTableLayout,
    stemEndings: stringListLayout,
    /** A fingerprint table of the log odds of a hyphen: by `a-b`, and what `before a-b` and `a-b after` add to them. */
    hyphens: Uint16Array,
  },
  check: ({ endings, stemEndings, hyphens }) =>
    endings.starts.length === stemEndings.starts.length && hyphens.length > 0,
})
export type OrthographyShard = DataOf<typeof orthographyFormat>
