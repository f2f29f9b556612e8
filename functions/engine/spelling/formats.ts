/** The shards that correction reads. */
import * as v from 'valibot'
import { count, type DataOf, defineFormat } from '../artifact/format.ts'
import { ngramsLayout } from '../ngrams/ngram-table.ts'
import { editIndexLayout } from '../structures/edit-index.ts'
import { postingTableLayout } from '../structures/posting-table.ts'
import { stringListLayout, stringTableLayout } from '../structures/string-table.ts'

export const SHARDS = {
  words: 'spelling/words',
  context: 'spelling/context',
  errors: 'spelling/errors',
  ranker: 'spelling/ranker',
  variants: 'spelling/variants',
  domain: 'spelling/domain',
}

export const wordsFormat = defineFormat({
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
    clitics: v.array(v.string()),
    /** Endings that make new words, such as `ish`. */
    endings: v.array(v.string()),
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
  check: ({ words, traits, index }) =>
    traits.length === words.starts.length - 1 && index.signatures.length <= traits.length,
})
export type WordsShard = DataOf<typeof wordsFormat>

/** All that derives from lists of misspellings, which may have a licence of their own. */
export const errorsFormat = defineFormat({
  kind: 'spelling-errors',
  version: 1,
  meta: {},
  sections: {
    /** A fingerprint table of the costs of substring edits. */
    editCosts: Uint16Array,
    /** The ids of the words meant, by the hash of a listed misspelling. */
    listed: postingTableLayout,
    /** A fingerprint table of the rare words whose embeddings resemble those of misspellings, and how much. */
    suspects: Uint16Array,
    /** A fingerprint table of the pairs of ids that may be one word typed apart. */
    joins: Uint16Array,
    /** Word `id` may be a slip for each of `entries[starts[id] .. starts[id + 1])`. */
    confusions: { starts: Uint32Array, entries: Int32Array },
  },
  check: ({ editCosts, confusions }) => editCosts.length > 0 && confusions.starts.at(-1) === confusions.entries.length,
})
export type ErrorsShard = DataOf<typeof errorsFormat>

/** Which words go together: in sequence, by topic and by class. */
export const contextFormat = defineFormat({
  kind: 'spelling-context',
  version: 1,
  meta: { dimensions: count, classCount: count },
  sections: {
    ngrams: ngramsLayout,
    /** Word `id` has row `rows[id]` of `codes`, an embedding of unit length. Row 0 is all zeros. */
    rows: Uint16Array,
    codes: Int8Array,
    classes: Uint16Array,
    /** Of each class with the class after it. */
    affinities: Int8Array,
  },
  check: ({ ngrams, classCount, affinities }) => ngrams.slots.length > 0 && affinities.length === classCount ** 2,
})
export type ContextShard = DataOf<typeof contextFormat>

/** One hidden layer. `hidden` has a row of units for each feature. */
const networkLayout = { hidden: Float32Array, biases: Float32Array, output: Float32Array }

export const rankerFormat = defineFormat({
  kind: 'spelling-ranker',
  version: 1,
  meta: { features: v.array(v.string()) },
  /** One network judges words in a text, and one a word by itself. */
  sections: { inText: networkLayout, alone: networkLayout },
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
  /** The weight of its n-grams in the mix. */
  meta: { share: v.number() },
  sections: {
    words: stringTableLayout,
    index: editIndexLayout,
    /** Each word's id: the one it has in the base, or else its place here plus the base's size. */
    ids: Uint32Array,
    /** For every id, the base's too. */
    traits: Uint16Array,
    ngrams: ngramsLayout,
  },
  check: ({ words, ids }) => ids.length === words.starts.length - 1,
})
export type DomainShard = DataOf<typeof domainFormat>
