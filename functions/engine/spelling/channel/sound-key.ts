import { EMPTY_HASH, extendHash, hashFrom } from '../../structures/hash.ts'
import { WORD_END, WORD_START } from './edit-costs.ts'

type SoundRule = [spelling: string, sound: string]

/**
 * Reduces a word to how it roughly sounds, by a language's rules such as `ph` to `f` and `e` to nothing. The longest
 * spelling that matches wins, `^` and `$` are the word's ends, and a sound is not repeated.
 */
export class SoundKeys {
  /** Every sound that a rule gives. */
  readonly sounds: string
  /** Rules by the first code unit of their spelling, longest first. */
  readonly #rules: SoundRule[][] = []

  constructor(rules: readonly SoundRule[]) {
    this.sounds = [...new Set(rules.flatMap(([, sound]) => [...sound]))].join('')
    for (const rule of rules.toSorted(([a], [b]) => b.length - a.length)) {
      const first = rule[0].charCodeAt(0)
      this.#rules[first] = [...(this.#rules[first] ?? []), rule]
    }
  }

  of(word: string): string {
    const marked = WORD_START + word + WORD_END
    let key = ''
    let last = ''
    for (let at = 0; at <= word.length; ) {
      const rule = this.#ruleAt(marked, at)
      const sounds = rule ? rule[1] : at === 0 ? '' : marked[at]
      for (let index = 0; index < sounds.length; index++) {
        if (sounds[index] !== last) key += sounds[index]
        last = sounds[index]
      }
      at += rule ? rule[0].length : 1
    }
    return key
  }

  #ruleAt(marked: string, at: number): SoundRule | undefined {
    const rules = this.#rules[marked.charCodeAt(at)]
    if (rules) for (const rule of rules) if (marked.startsWith(rule[0], at)) return rule
    return undefined
  }
}

/** The hash of each key that is one edit from `key` and begins with the same sound. */
export function nearSounds(key: string, sounds: string): number[] {
  const hashes: number[] = []
  let head = EMPTY_HASH
  for (let at = 1; at <= key.length; at++) {
    head = extendHash(head, key.charCodeAt(at - 1))
    if (at < key.length) hashes.push(hashFrom(head, key, at + 1))
    if (at + 1 < key.length) {
      hashes.push(hashFrom(extendHash(extendHash(head, key.charCodeAt(at + 1)), key.charCodeAt(at)), key, at + 2))
    }
    for (let index = 0; index < sounds.length; index++) {
      const withSound = extendHash(head, sounds.charCodeAt(index))
      hashes.push(hashFrom(withSound, key, at))
      if (at < key.length && sounds[index] !== key[at]) hashes.push(hashFrom(withSound, key, at + 1))
    }
  }
  return hashes
}
