/** The forms that a word index lists. Regular inflections are not among them: the edge applies the suffix rules. */
import { formOf } from '../../../functions/engine/wordnet/lookup.ts'
import { PARTS_OF_SPEECH } from '../../../functions/engine/wordnet/terms.ts'
import { lemmasOf, sensesOf, type WordNetDatabase } from '../../sources/wordnet/database.ts'
import type { Translation } from '../../sources/wordnet/read-translations.ts'

interface ListedSense {
  place: number
  /** It is a sense of another lemma, which the form inflects. */
  inflected: boolean
}
export type Forms = Map<string, ListedSense[]>

const FIRST_WORD = /^[^_-]+(?=[_-])/
const LAST_WORD = /(?<=[_-])[^_-]+$/

/** It makes a new array each time, because one that is pushed to has room for 17 senses, and most forms have one. */
function add(forms: Forms, form: string, places: number[] = [], inflected = false) {
  let senses = forms.get(form) ?? []
  for (const place of places)
    if (!senses.some((sense) => sense.place === place)) senses = senses.concat([{ place, inflected }])
  forms.set(form, senses)
}

/** `gave_up` and `field_mice`: the edge cannot find these by rule, and WordNet lists only a few. */
function irregularPhrases({ senses, exceptions }: WordNetDatabase): Forms {
  const phrases: Forms = new Map()
  for (const [pos, head] of [
    ['n', LAST_WORD],
    ['v', FIRST_WORD],
  ] as const) {
    const inflections = new Map<string, string[]>()
    for (const [form, bases] of exceptions[pos]) {
      for (const base of bases) inflections.set(base, [...(inflections.get(base) ?? []), form])
    }
    for (const [lemma, places] of senses[pos]) {
      for (const inflection of inflections.get(lemma.match(head)?.[0] ?? '') ?? []) {
        const phrase = lemma.replace(head, () => inflection)
        add(phrases, formOf(phrase), places, true)
      }
    }
  }
  return phrases
}

export function formsOf(database: WordNetDatabase): Forms {
  const { senses, exceptions } = database
  const forms: Forms = new Map()
  for (const spelling of new Set(
    PARTS_OF_SPEECH.flatMap((pos) => [...senses[pos].keys(), ...exceptions[pos].keys()]),
  )) {
    const form = formOf(spelling)
    // A form is listed even if it has no senses.
    add(forms, form)
    for (const pos of PARTS_OF_SPEECH) {
      for (const lemma of lemmasOf(database, spelling, pos))
        add(forms, form, senses[pos].get(lemma), lemma !== spelling)
    }
  }
  for (const [phrase, listed] of irregularPhrases(database)) {
    if (!forms.has(phrase) && sensesOf(database, phrase).length === 0) forms.set(phrase, listed)
  }
  return forms
}

export function translatedForms(translations: Map<number, Translation>): Forms {
  const forms: Forms = new Map()
  for (const [place, { lemmas }] of translations) for (const lemma of lemmas) add(forms, formOf(lemma), [place])
  return forms
}
