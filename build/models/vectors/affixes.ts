/** Learns a language's affixes from its vectors: changes of spelling that many pairs of similar words share. */

import { addScaled } from '../../../functions/engine/structures/add-scaled.ts'
import { packStringList, packStringTable } from '../../../functions/engine/structures/string-table.ts'
import { isWord } from '../../../functions/engine/text/tokenize.ts'
import { dot } from '../../../functions/engine/vectors/arithmetic.ts'
import { affixesFormat, MAX_AFFIX_LENGTH, OFFSET_UNIT } from '../../../functions/engine/vectors/format.ts'
import { PARTS_OF_SPEECH } from '../../../functions/engine/wordnet/terms.ts'
import { lemmasOf, sensesOf, type WordNetDatabase } from '../../sources/wordnet/database.ts'
import type { Term } from './vocabulary.ts'

/** Shorter stems pair up by chance. */
const MIN_STEM_LENGTH = 4
const MIN_PREFIX_LENGTH = 2
/** A rule needs one pair for every so many words, and never fewer than the minimum. */
const WORDS_PER_PAIR = 4000
const MIN_PAIRS = 4
/** Pairs that share only their spelling are less similar than this, on average. */
const MIN_SIMILARITY = 0.25
/** Two words that differ by a last letter and are this similar are taken for forms of one word. */
const INFLECTION_SIMILARITY = 0.8
/** A rule with this many pairs is kept even if they are not similar, as those of a negating prefix are not. */
const CONVINCING_PAIRS = 300

interface Rule {
  affix: string
  replaced: string
  pairs: [stem: Term, derived: Term][]
}

function append<Value>(lists: Map<string, Value[]>, key: string, value: Value) {
  const list = lists.get(key)
  if (list) list.push(value)
  else lists.set(key, [value])
}

const most = <Item>(items: Item[], holds: (item: Item) => boolean) => items.filter(holds).length > items.length / 2

/** Every way in which one word is another with a prefix, or with a suffix that may replace its last letter. */
function findRules(terms: readonly Term[]): Rule[] {
  const byWord = new Map(terms.map((term) => [term.word, term]))
  const byAllButLast = new Map<string, Term[]>()
  for (const term of terms) append(byAllButLast, term.word.slice(0, -1), term)

  const pairs = new Map<string, Rule['pairs']>()
  for (const derived of terms) {
    const { word } = derived
    const add = (affix: string, replaced: string, stem?: Term) =>
      stem && append(pairs, `${affix} ${replaced}`, [stem, derived])
    for (let length = 1; length <= Math.min(MAX_AFFIX_LENGTH, word.length - MIN_STEM_LENGTH); length++) {
      if (length >= MIN_PREFIX_LENGTH) add(`${word.slice(0, length)}-`, '', byWord.get(word.slice(length)))
      const [rest, suffix] = [word.slice(0, -length), word.slice(-length)]
      add(`-${suffix}`, '', byWord.get(rest))
      for (const stem of (length > 1 && byAllButLast.get(rest)) || []) {
        if (!word.startsWith(stem.word)) add(`-${suffix}`, stem.word.slice(-1), stem)
      }
    }
  }
  const isInflectedByLastLetter = ({ word, vector }: Term) => {
    const shorter = byWord.get(word.slice(0, -1))
    return shorter !== undefined && dot(shorter.vector, vector) > INFLECTION_SIMILARITY
  }
  const minPairs = Math.max(MIN_PAIRS, terms.length / WORDS_PER_PAIR)
  return [...pairs].flatMap(([key, found]) => {
    const [affix, replaced] = key.split(' ')
    // A rule that turns `walks` into `walked` is redundant, because `-ed` already makes it from `walk`.
    const isNeeded = !replaced || !most(found, ([stem]) => isInflectedByLastLetter(stem))
    return found.length >= minPairs && isNeeded ? { affix, replaced, pairs: found } : []
  })
}

const similarityOf = ({ pairs }: Rule) => pairs.reduce((sum, [a, b]) => sum + dot(a.vector, b.vector), 0) / pairs.length

/** What is left of the derived words, on average, once their stems are taken out. */
function offsetOf(rule: Rule, dimensions: number): number[] {
  const similarity = similarityOf(rule)
  const sum = new Float32Array(dimensions)
  for (const [stem, derived] of rule.pairs) addScaled(addScaled(sum, derived.vector, 1), stem.vector, -similarity)
  return Array.from(sum, (value) => Math.round((OFFSET_UNIT * value) / rule.pairs.length))
}

function inflects({ pairs }: Rule, wordnet: WordNetDatabase): boolean {
  const isForm = ([stem, derived]: Rule['pairs'][number]) =>
    PARTS_OF_SPEECH.some((pos) => lemmasOf(wordnet, derived.word, pos).includes(stem.word))
  const known = pairs.filter(([stem]) => sensesOf(wordnet, stem.word).length > 0)
  return most(known, isForm)
}

export function packAffixes(terms: readonly Term[], dimensions: number, wordnet?: WordNetDatabase): Uint8Array {
  const byAffix = new Map<string, Rule[]>()
  for (const rule of findRules(terms.filter(({ word }) => isWord(word)))) {
    if (rule.pairs.length >= CONVINCING_PAIRS || similarityOf(rule) >= MIN_SIMILARITY) append(byAffix, rule.affix, rule)
  }
  const rules = [...byAffix.values()].flat()
  const starts = [0]
  for (const { length } of byAffix.values()) starts.push(starts[starts.length - 1] + length)
  return affixesFormat.encode({
    dimensions,
    affixes: packStringTable([...byAffix.keys()]),
    starts: Uint32Array.from(starts),
    replaced: packStringList(rules.map(({ replaced }) => replaced)),
    similarities: Float32Array.from(rules, (rule) => Math.max(similarityOf(rule), MIN_SIMILARITY)),
    inflects: Uint8Array.from(rules, (rule) => Number(wordnet !== undefined && inflects(rule, wordnet))),
    offsets: Int8Array.from(rules.flatMap((rule) => offsetOf(rule, dimensions))),
  })
}
