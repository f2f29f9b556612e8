/** Leaves alone a sentence that is plainly in another language, or in none. The ranker judges the less plain ones. */
import type { Passage } from '../reading/passage.ts'
import { frozen, type Word } from '../reading/words.ts'

/** Even a careless writer gets more words right than this. */
const MOSTLY_UNKNOWN = { words: 6, share: 0.7 }
/** One foreign word can be a name or a loan. */
const MOSTLY_FOREIGN = { words: 2, share: 0.55 }

function isOtherLanguage({ model, words }: Passage, start: number, end: number): boolean {
  let [all, foreign, strange] = [0, 0, 0]
  for (let at = start; at < end; at++) {
    const { kind, key, isForeign, isUnknown } = words[at]
    if (kind === 'word') all++
    if (isForeign) foreign++
    if (isForeign || (isUnknown && !model.variants?.standardOf(key))) strange++
  }
  return (
    (foreign >= MOSTLY_FOREIGN.words && strange >= MOSTLY_FOREIGN.share * all) ||
    (strange >= MOSTLY_UNKNOWN.words && strange >= MOSTLY_UNKNOWN.share * all)
  )
}

export function freezeOtherLanguages(passage: Passage): Passage {
  let words: Word[] | undefined
  for (let start = passage.leading, end = start; end < passage.words.length; end++) {
    if (passage.words[end].kind !== 'stop') continue
    if (isOtherLanguage(passage, start, end)) {
      words ??= [...passage.words]
      for (let at = start; at < end; at++) words[at] = frozen(words[at])
    }
    start = end + 1
  }
  return words ? { ...passage, words } : passage
}
