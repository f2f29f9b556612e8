import { findSenses, formOf } from '../../../functions/engine/wordnet/lookup.ts'
import type { Entry } from '../../../functions/engine/wordnet/records.ts'
import { idOf, packSense, type Sense } from '../../../functions/engine/wordnet/sense.ts'
import { byPartOfSpeech } from '../../../functions/engine/wordnet/terms.ts'
import { MAX_FORM_BYTES, packWordIndex, WordIndex } from '../../../functions/engine/wordnet/word-index.ts'
import { type Synset, synsetType, type WordNetDatabase } from '../../sources/wordnet/database.ts'
import type { Translation } from '../../sources/wordnet/read-translations.ts'
import { InputError } from '../../support/error.ts'
import { type Forms, formsOf, translatedForms } from './forms.ts'

/** What one language has of the whole database. */
export interface LanguageData {
  language: string
  forms: Forms
  suffixes: WordNetDatabase['suffixes']
  entryAt(place: number): Entry
}

export const ownLanguage = (language: string, database: WordNetDatabase): LanguageData => ({
  language,
  forms: formsOf(database),
  suffixes: database.suffixes,
  entryAt: (place) => database.synsets[place],
})

/** A gloss that the language lacks is the database's own. */
function translate({ name, definition, examples }: Synset, translation?: Translation): Entry {
  const { lemmas = [], definitions = [], examples: translated = [] } = translation ?? {}
  if (definitions.length > 0) return { name, lemmas, definition: definitions.join('; '), examples: translated }
  return { name, lemmas, definition, examples: translated.length > 0 ? translated : examples }
}

export const translatedLanguage = (
  language: string,
  translations: Map<number, Translation>,
  synsets: Synset[],
): LanguageData => ({
  language,
  forms: translatedForms(translations),
  suffixes: byPartOfSpeech(() => []),
  entryAt: (place) => translate(synsets[place], translations.get(place)),
})

/** Each form's senses as a word index holds them. */
export function packSenses(forms: Forms, synsets: Synset[], idAt: (place: number) => number): [string, Sense[]][] {
  return Array.from(forms, ([form, senses]) => {
    if (Buffer.byteLength(form) > MAX_FORM_BYTES) {
      throw new InputError(`A WordNet lemma may have up to ${MAX_FORM_BYTES} bytes; "${form}" has more.`)
    }
    return [form, senses.map(({ place, inflected }) => packSense(idAt(place), synsetType(synsets[place]), inflected))]
  })
}

/** The places of the synsets that a lookup of these words gives. */
export function placesOfWords(words: string[], { forms, suffixes }: LanguageData, synsets: Synset[]): number[] {
  const index = new WordIndex(
    packWordIndex(
      packSenses(forms, synsets, (place) => place),
      suffixes,
    ),
  )
  return words.flatMap((word) => findSenses(index, formOf(word)).map(idOf))
}
