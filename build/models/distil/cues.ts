/** What `functions/engine/vectors/conflicts.ts` needs to know of a language. */
import { packTextTable } from '../../../functions/engine/structures/fingerprint-table.ts'
import { oppositesKey } from '../../../functions/engine/vectors/conflicts.ts'
import type { EncoderData } from '../../../functions/engine/vectors/format.ts'
import { PARTS_OF_SPEECH } from '../../../functions/engine/wordnet/terms.ts'
import { type Contrasts, noContrasts, type Sides } from '../../sources/vectors/contrasts.ts'
import { lemmasOf, type WordNetDatabase } from '../../sources/wordnet/database.ts'
import type { Term } from '../vectors/vocabulary.ts'
import { oppositionsIn } from './triples.ts'

/** Each lemma with those of its inflections that are offered. */
function formsOfLemmas(words: readonly Term[], wordnet: WordNetDatabase): Map<string, string[]> {
  const forms = new Map<string, string[]>()
  for (const { word } of words.filter(({ offered }) => offered)) {
    for (const lemma of new Set(PARTS_OF_SPEECH.flatMap((pos) => lemmasOf(wordnet, word, pos)))) {
      forms.set(lemma, [...(forms.get(lemma) ?? [lemma]), word])
    }
  }
  return forms
}

export function packCues(words: readonly Term[], contrasts: Contrasts = noContrasts(), wordnet?: WordNetDatabase) {
  const { cues, sameTerms, opposedTerms, oppositions } = contrasts
  const forms = wordnet ? formsOfLemmas(words, wordnet) : new Map<string, string[]>()
  const inflected = (side: string[]) => side.flatMap((text) => (text.includes(' ') ? [] : (forms.get(text) ?? text)))
  const all: Sides[] = [oppositions, wordnet ? oppositionsIn(wordnet, words) : {}].flatMap(Object.values).flat()
  const keys = [...all.map((sides) => sides.map(inflected)), ...opposedTerms].flatMap(([first, second]) =>
    first.flatMap((a) => second.flatMap((b) => (first.includes(b) || second.includes(a) ? [] : oppositesKey(a, b)))),
  )
  const opposites = packTextTable(Array.from(new Set(keys), (key) => [key, 1]))
  return { cues, sameTerms, opposites } satisfies Partial<EncoderData>
}
