/** Misspellings that writers of any language make, for a language that has no counts of its own. The rates are estimates. */
import type { Orthography } from '../../../../functions/engine/spelling/orthography/orthography.ts'
import { type EditProbabilities, editKey } from '../../../sources/edits.ts'

const VOWELS = 'aeiou'
/** In a word that is misspelt, for each letter that could suffer it. */
const RATES = {
  undoubled: 0.3,
  doubled: 0.02,
  otherVowel: 0.012,
  addedVowel: 0.002,
  addedLetter: 0.0007,
  omitted: 0.012,
}
/** The same, beside another slip. Whoever misspells a word is likely to miss its accent too. */
const ACCENT_RATES = { lost: 0.5, wrong: 0.05, added: 0.01 }

/** With the recipe's `own`, which take precedence. */
export function spellingEdits(alphabet: string, own: EditProbabilities): EditProbabilities {
  const edits: EditProbabilities = new Map()
  const vowels = [...VOWELS].filter((vowel) => alphabet.includes(vowel))
  for (const letter of alphabet.match(/\p{L}/gu) ?? []) {
    const isVowel = vowels.includes(letter)
    edits.set(editKey(letter + letter, letter), RATES.undoubled)
    edits.set(editKey(letter, ''), RATES.omitted)
    edits.set(editKey('', letter), isVowel ? RATES.addedVowel : RATES.addedLetter)
    if (!isVowel) edits.set(editKey(letter, letter + letter), RATES.doubled)
    else for (const other of vowels) if (other !== letter) edits.set(editKey(letter, other), RATES.otherVowel)
  }
  return new Map([...edits, ...own])
}

export function accentEdits({ accentedLetters, accents }: Orthography): EditProbabilities {
  const edits: EditProbabilities = new Map()
  for (const [bare, accented] of accentedLetters) {
    edits.set(editKey(accented, accents.transliterate(accented)), ACCENT_RATES.lost)
    edits.set(editKey(accented, bare), ACCENT_RATES.lost)
    edits.set(editKey(bare, accented), ACCENT_RATES.added)
    for (const [otherBare, other] of accentedLetters)
      if (otherBare === bare && other !== accented) edits.set(editKey(accented, other), ACCENT_RATES.wrong)
    for (const vowel of VOWELS.includes(bare) ? VOWELS.replace(bare, '') : '')
      edits.set(editKey(accented, vowel), RATES.otherVowel)
  }
  return edits
}
