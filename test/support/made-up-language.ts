import fc from 'fast-check'

export const LATIN = { consonants: [...'bdgklmnprt'], vowels: [...'oaeiu'], plural: 's' }
export const DEVANAGARI = { consonants: [...'बदगकलमनपरत'], vowels: [...'ोािीु'], plural: 'ं' }

const WORDS = 200
const SUCCESSORS = 4
const MESSAGES = 4000
const MESSAGE_WORDS = 12

function randomOf(seed) {
  const draws = fc.sample(fc.noBias(fc.nat(9999)), { numRuns: 200_000, seed })
  let drawn = 0
  return () => draws[drawn++ % draws.length] / 10_000
}

/**
 * A language whose words each have a few usual successors, and an ending that all writers use and that takes other
 * successors. Its informal writers drop vowels, stretch the last letter or change a last vowel, depending on the word.
 */
export function madeUpLanguage({ consonants, vowels, plural }, informalShare, seed = 1) {
  const random = randomOf(seed)
  const pick = (items) => items[Math.floor(random() * items.length)]
  const shorten = (word) => [...word].filter((letter) => !vowels.includes(letter)).join('')
  const habits = [shorten, (word) => word + word.at(-1).repeat(2), (word) => word.slice(0, -1) + vowels[0]]

  const bySkeleton = new Map()
  while (bySkeleton.size < WORDS) {
    const word = [1, 2, 3].map(() => pick(consonants) + pick(vowels)).join('')
    if (new Set(shorten(word)).size === 3 && !word.endsWith(vowels[0])) bySkeleton.set(shorten(word), word)
  }
  const words = [...bySkeleton.values()]
  const successors = words.map(() => Array.from({ length: SUCCESSORS }, () => Math.floor(random() * WORDS)))
  /** Every fourth word has none, so that tests can try variants that the text lacks. */
  const variantOf = (id) => habits[id % 4]?.(words[id])

  const messages = Array.from({ length: MESSAGES }, () => {
    const isInformal = random() < informalShare
    let id = Math.floor(random() * WORDS)
    return Array.from({ length: MESSAGE_WORDS }, () => {
      id = pick(successors[id])
      const stem = (isInformal && random() < 0.7 && variantOf(id)) || words[id]
      if (id % 5 > 0 || random() > 0.3) return stem
      id++
      return stem + plural
    }).join(' ')
  })
  const standardOf = new Map()
  words.forEach((word, id) => {
    if (variantOf(id)) standardOf.set(variantOf(id), word).set(variantOf(id) + plural, word + plural)
  })
  return { messages, words, standardOf, shorten, unvaried: words.filter((_, id) => !variantOf(id)) }
}

/** The messages, with `rewrite` applied to a share of the words of the informal ones. */
export function inInformalMessages({ messages, standardOf }, share, rewrite) {
  const random = randomOf(2)
  return messages.map((message) => {
    const words = message.split(' ')
    const isInformal = words.some((word) => standardOf.has(word))
    return words.map((word) => (isInformal && random() < share ? rewrite(word, random) : word)).join(' ')
  })
}

/** The messages, with each word replaced by one of the forms that `formsOf` gives it, all of them used alike. */
export function withForms({ messages }, formsOf) {
  const random = randomOf(3)
  const pick = (forms) => forms[Math.floor(random() * forms.length)]
  return messages.map((message) => message.replace(/\S+/g, (word) => pick(formsOf(word))))
}
