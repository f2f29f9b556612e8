/** The shards that correction reads. */
import * as v from 'valibot'
import { count, type DataOf, defineFormat } from '../artifact/format.ts'
import { ngramsLayout } from '../ngrams/ngram-table.ts'
import { editIndexLayout } from '../structures/edit-index.ts'
import { postingTableLayout } from '../structures/posting-table.ts'
import { stringListLayout, stringTableLayout } from '../structures/string-table.ts'
import { QWERTY } from './channel/keyboard.ts'

export const SHARDS = {
  words: 'spelling/words',
  context: 'spelling/context',
  errors: 'spelling/errors',
  ranker: 'spelling/ranker',
  variants: 'spelling/variants',
  usage: 'spelling/usage',
  network: 'spelling/network',
  domainNetwork: 'spelling/domain-network',
}

/** Each model in a chain of `extends` has one, counted from 0. */
export const domainShard = (depth: number) => `spelling/domain${depth === 0 ? '' : `-${depth + 1}`}`

const words = v.array(v.string())

/** Words that show a part of a message to be meant letter for letter. */
export const cuesSchema = v.strictObject({
  /** What follows one is a value, such as a password, a code or a name. */
  announcers: v.optional(words, []),
  /** What stands between an announcer and its value, such as `is`. */
  links: v.optional(words, []),
  /** In a message with one of these, what is in quotation marks is being talked about. */
  mentions: v.optional(words, []),
  /** In or before words with a slash between them, these make the whole a path. */
  paths: v.optional(words, []),
})

const wordsVersion1 = {
  kind: 'spelling-words',
  version: 1,
  meta: {
    /** The id that stands for the start or end of a sentence. */
    boundary: count,
    /** The id that stands for a number, or -1. */
    numberWord: v.number(),
    /** The language's letters. A word with another beyond ASCII is left alone. */
    alphabet: v.string(),
    /** Endings that any word may take, such as `'s`. */
    clitics: words,
    /** Endings that make new words, such as `ish`. */
    endings: words,
    sounds: v.array(v.tuple([v.string(), v.string()])),
  },
  sections: {
    /** The words that may be offered come first, in sorted order: `index` covers those. */
    words: stringTableLayout,
    traits: Uint16Array,
    index: editIndexLayout,
    /** Ids by the hash of their sound key. */
    bySound: postingTableLayout,
    /** A fingerprint table of the traits of words too rare to need an id. */
    rareTraits: Uint16Array,
    /** A fingerprint table of letter 4-grams. */
    letterGrams: Uint16Array,
  },
}

export const wordsFormat = defineFormat({
  ...wordsVersion1,
  version: 2,
  meta: {
    ...wordsVersion1.meta,
    /** Endings that make forms of the same word, such as its plural. */
    inflections: words,
    /** Its rows of letters. */
    keyboard: words,
    cues: cuesSchema,
  },
  check: ({ words, traits, index }) =>
    traits.length === words.starts.length - 1 && index.signatures.length <= traits.length,
  upgrade: {
    from: defineFormat(wordsVersion1),
    convert: (old) => ({ ...old, inflections: old.endings, keyboard: QWERTY, cues: v.parse(cuesSchema, {}) }),
  },
})
export type WordsShard = DataOf<typeof wordsFormat>

const errorSections = {
  /** A fingerprint table of the costs of substring edits. */
  editCosts: Uint16Array,
  /** The ids of the words meant, by the hash of a listed misspelling. */
  listed: postingTableLayout,
  /** A fingerprint table of the pairs of ids that may be one word typed apart. */
  joins: Uint16Array,
  /** Word `id` may be a slip for each of `entries[starts[id] .. starts[id + 1])`. */
  confusions: { starts: Uint32Array, entries: Int32Array },
}
const { editCosts, listed, joins, confusions } = errorSections

/** All that derives from lists of misspellings, which may have a licence of their own. */
export const errorsFormat = defineFormat({
  kind: 'spelling-errors',
  version: 2,
  meta: {},
  sections: errorSections,
  check: ({ editCosts, confusions }) => editCosts.length > 0 && confusions.starts.at(-1) === confusions.entries.length,
  upgrade: {
    from: defineFormat({
      kind: 'spelling-errors',
      version: 1,
      meta: {},
      sections: { editCosts, listed, suspects: Uint16Array, joins, confusions },
    }),
    convert: (old) => old,
  },
})
export type ErrorsShard = DataOf<typeof errorsFormat>

export const contextFormat = defineFormat({
  kind: 'spelling-context',
  version: 2,
  /** Version 1 kept the n-grams that only one source had. */
  meta: { keepsLoneNgrams: v.optional(v.boolean()) },
  sections: { ngrams: ngramsLayout },
  check: ({ ngrams }) => ngrams.slots.length > 0,
  upgrade: {
    // Version 1 also had small embeddings and word classes, for features that the ranker has given up.
    from: defineFormat({
      kind: 'spelling-context',
      version: 1,
      meta: {},
      sections: {
        ngrams: ngramsLayout,
        rows: Uint16Array,
        codes: Int8Array,
        classes: Uint16Array,
        affinities: Int8Array,
      },
    }),
    convert: ({ ngrams }) => ({ ngrams, keepsLoneNgrams: true }),
  },
})
export type ContextShard = DataOf<typeof contextFormat>

/** One hidden layer. `hidden` has a row of units for each feature. */
const perceptronLayout = { hidden: Float32Array, biases: Float32Array, output: Float32Array }

export const rankerFormat = defineFormat({
  kind: 'spelling-ranker',
  version: 1,
  meta: { features: v.array(v.string()) },
  /** One perceptron judges words in a text, and one a word by itself. */
  sections: { inText: perceptronLayout, alone: perceptronLayout },
  check: ({ features, inText, alone }) =>
    [inText, alone].every(
      ({ hidden, biases, output }) =>
        biases.length === output.length && hidden.length === features.length * biases.length,
    ),
})
export type RankerShard = DataOf<typeof rankerFormat>

/** Spellings that a corpus has shown to stand for a standard one. */
export const variantsFormat = defineFormat({
  kind: 'spelling-variants',
  version: 1,
  meta: {},
  sections: { variants: stringTableLayout, standards: stringListLayout, confidences: Float32Array },
  check: ({ variants, standards, confidences }) =>
    variants.starts.length === standards.starts.length && confidences.length === variants.starts.length - 1,
})
export type VariantsShard = DataOf<typeof variantsFormat>

/** What a model adds to the one that it extends. */
export const domainFormat = defineFormat({
  kind: 'spelling-domain',
  version: 1,
  meta: {
    /** The weight of its n-grams in the mix. */
    share: v.number(),
    /** Its n-grams each come from several sources. Shards from 0.1 lack this. */
    countsSources: v.optional(v.boolean()),
  },
  sections: {
    words: stringTableLayout,
    index: editIndexLayout,
    /** Each word's id: the one it has in the base, or else its place here plus the base's number of ids. */
    ids: Uint32Array,
    /** For every id, the base's too. */
    traits: Uint16Array,
    ngrams: ngramsLayout,
  },
  check: ({ words, ids }) => ids.length === words.starts.length - 1,
})
export type DomainShard = DataOf<typeof domainFormat>
