import * as v from 'valibot'
import { QWERTY } from '../../../functions/engine/spelling/channel/keyboard.ts'
import { cuesSchema } from '../../../functions/engine/spelling/formats.ts'
import { rulesSchema } from '../../../functions/engine/spelling/orthography/format.ts'
import { wholeNumber } from './fields.ts'

/** References to files, which may be globs. */
const files = v.optional(v.array(v.string()), [])
const file = v.optional(v.string())
const share = v.pipe(v.number(), v.gtValue(0), v.ltValue(1))
const table = v.optional(v.record(v.string(), v.string()), {})

export const spellingSection = v.optional(
  v.strictObject({
    /** Lists of right words, in levels from the commonest. A word with a capital is a name. */
    dictionaries: v.optional(v.pipe(v.array(v.array(v.string())), v.maxLength(7)), []),
    /** Words and their counts. With these, Hunspell judges the words in use, and the counts give them their levels. */
    frequencies: file,
    /** The language's elisions, compounds and the like. */
    orthography: v.optional(rulesSchema),
    names: files,
    /** Slang and interjections, which are never changed. */
    informal: files,
    /** Common words of other languages. */
    foreign: files,
    /** Right words that are never taken for slips, such as the spellings of one region. */
    fixed: files,
    /** Pairs of a spelling and what it always stands for, whatever another list says. */
    replacements: files,
    /** Words that no correction gives. */
    obscenities: files,
    /** A list of the words of speech, commonest first. */
    spokenWords: file,
    /** Trigrams, as an ARPA file or a Sphinx trie. Without it they come from the corpus. */
    languageModel: file,
    /** Text whose n-grams are mixed into that model. */
    sentences: files,
    maxNgrams: v.optional(wholeNumber(1), 1_200_000),
    /** With `extends`, the weight of the corpus's n-grams against the base's, in text that is like the corpus. */
    domainShare: v.optional(share, 0.8),
    misspellings: files,
    /** Edit probabilities from `nearword fit --edits`. */
    edits: file,
    /** Lines of `meant typed percent`: how often a word is written as another. */
    confusions: file,
    pronunciations: file,
    /** A spelling for each phoneme of `pronunciations`. */
    phonemes: table,
    /** The sound of each spelling, where it is not the letter itself. `^` and `$` are a word's ends. */
    sounds: table,
    /** Endings that any word may take after an apostrophe. */
    clitics: v.optional(v.array(v.string()), []),
    /** Endings that make new words. */
    endings: v.optional(v.array(v.string()), []),
    /** Those of them that make forms of the same word, such as its plural. By default, all. */
    inflections: v.optional(v.array(v.string())),
    /** Words that show a part of a message to be meant letter for letter. */
    cues: v.optional(cuesSchema, {}),
    /** The word that stands for any number in the language model. */
    numberWord: v.optional(v.string()),
    keyboard: v.optional(v.array(v.string()), QWERTY),
    /** From `nearword train-network`. */
    network: file,
    /** From `nearword count-usage`. */
    usage: file,
    /** Weights from `nearword fit`. Without them the ranker is the plain noisy channel, and cautious. */
    ranker: file,
  }),
  {},
)
export type SpellingSection = v.InferOutput<typeof spellingSection>
