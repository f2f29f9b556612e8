/** Languages that their script alone gives away. A script that several share stands for the most written of them. */

const LANGUAGE_OF_SCRIPT = {
  Armenian: 'hy',
  Bengali: 'bn',
  Devanagari: 'hi',
  Ethiopic: 'am',
  Georgian: 'ka',
  Greek: 'el',
  Gujarati: 'gu',
  Gurmukhi: 'pa',
  Han: 'zh',
  Hangul: 'ko',
  Hebrew: 'he',
  Hiragana: 'ja',
  Kannada: 'kn',
  Katakana: 'ja',
  Khmer: 'km',
  Lao: 'lo',
  Malayalam: 'ml',
  Myanmar: 'my',
  Sinhala: 'si',
  Tamil: 'ta',
  Telugu: 'te',
  Thai: 'th',
}
const LANGUAGES = Object.values(LANGUAGE_OF_SCRIPT)

/** Anything but Latin, Cyrillic, Arabic, punctuation and emoji. Most texts fail this quick test. */
const MAY_HAVE_OTHER_SCRIPT = /[\u0370-\u03ff\u0530-\u05ff\u0900-\u1dff\u1f00-\u1fff\u3040-\ud7ff\uff66-\uff9f]/
/** A character of these languages is a syllable or more. */
const SYLLABIC = new Set(['zh', 'ja', 'ko'])
const LETTERS_PER_WORD = { syllabic: 2, alphabetic: 4 }

/** It is compiled when first needed, which spares a cold start. Group `n` matches a run of script `n`. */
let runs: RegExp | undefined

export const isToldByScript = (language: string) => LANGUAGES.includes(language)

/**
 * The language whose script most of such letters are in, and about how many words they make. It counts letters, not
 * tokens, since several of these scripts put no spaces between words.
 */
export function findScript(text: string): { language: string; words: number } | undefined {
  if (!MAY_HAVE_OTHER_SCRIPT.test(text)) return undefined
  runs ??= new RegExp(
    Object.keys(LANGUAGE_OF_SCRIPT)
      .map((script) => `(\\p{Script=${script}}+)`)
      .join('|'),
    'gu',
  )
  const letters = new Map<string, number>()
  for (const run of text.matchAll(runs)) {
    const language = LANGUAGES[run.indexOf(run[0], 1) - 1]
    letters.set(language, (letters.get(language) ?? 0) + run[0].length)
  }
  // Japanese is written in Han characters too.
  const kana = letters.get('ja')
  if (kana) letters.set('ja', kana + (letters.get('zh') ?? 0))

  const [commonest] = Array.from(letters).sort(([, a], [, b]) => b - a)
  if (!commonest) return undefined
  const [language, count] = commonest
  // A lone letter is a symbol, or part of an emoticon.
  if (count < 2) return undefined
  return { language, words: count / LETTERS_PER_WORD[SYLLABIC.has(language) ? 'syllabic' : 'alphabetic'] }
}

/** Whether a word begins in Latin, Cyrillic or Arabic letters, whose languages the detector's tables tell apart. */
export function isInSharedScript(word: string): boolean {
  return word.charCodeAt(0) < 0x370 || !MAY_HAVE_OTHER_SCRIPT.test(word[0])
}
