/** A text as the corrector sees it: its tokens, with what the lexicon knows of each. */

import { NOT_FOUND } from '../structures/string-table.ts'
import { type Token, tokenize } from '../text/tokenize.ts'
import { type Candidate, NO_CANDIDATES } from './candidate.ts'
import { type Casing, casingOf } from './casing.ts'
import type { Lexicon } from './lexicon.ts'
import type { Vocabulary } from './search/vocabulary.ts'
import { FIXED, FOREIGN, INFORMAL, isAccepted, NAME, OBSCENE } from './traits.ts'

const NUMBER = /^[$]?\d[\d.,:]*$/
const CONTEXT_CHARACTERS = 300
const NEARBY_TOKENS = 40

export class Word {
  readonly kind: Token['kind']
  readonly start: number
  /** With `key`, short of an ending such as `'s` unless the lexicon has the word with it. */
  end: number
  key: string
  id = NOT_FOUND
  /** The id by which its neighbours are judged: its own, or that of its likely correction. */
  likelyId = NOT_FOUND
  traits = 0
  casing: Casing = 'lower'
  /** In no list of right words. */
  isUnknown = false
  isForeign = false
  mayChange = false
  /** The other words have their confusions in the model. */
  needsSearch = false
  /** Out of context, and only for a word that needed a search. */
  candidates = NO_CANDIDATES
  /** By the letter model, or 0 until that is needed. */
  spellingLogProb = 0

  constructor({ kind, start, end, key }: Token) {
    this.kind = kind
    this.start = start
    this.end = end
    this.key = key
  }

  /** `isFirstLikely` says that the first candidate is likelier than the word itself. */
  offer(candidates: readonly Candidate[], isFirstLikely: boolean) {
    this.candidates = candidates
    this.likelyId = isFirstLikely ? candidates[0].ids[0] : this.id
  }

  leaveAlone() {
    this.mayChange = false
    this.offer(NO_CANDIDATES, false)
  }
}

function lookUpWord(word: Word, text: string, lexicon: Lexicon, vocabulary?: Vocabulary) {
  word.id = lexicon.idOf(word.key)
  const isCallers = vocabulary?.spellings.has(word.key)
  const cliticLength = word.id === NOT_FOUND && !isCallers ? lexicon.cliticLength(word.key) : 0
  if (cliticLength > 0) {
    word.end -= cliticLength
    word.key = word.key.slice(0, -cliticLength)
    return lookUpWord(word, text, lexicon, vocabulary)
  }

  const traits = lexicon.traitsOf(word.key, word.id)
  word.traits = traits
  if (!text.startsWith(word.key, word.start)) word.casing = casingOf(text.slice(word.start, word.end))
  word.isUnknown = !isCallers && !isAccepted(traits)
  word.needsSearch = word.isUnknown || (word.id === NOT_FOUND && !(traits & FIXED))
  const isOtherScript = word.isUnknown && !lexicon.canSpell(word.key)
  word.isForeign = !isCallers && ((traits & FOREIGN) !== 0 || (isOtherScript && word.casing === 'lower'))
  const isName = (traits & NAME) !== 0 && word.casing === 'capital' && word.id === NOT_FOUND
  word.mayChange = !(isCallers || isOtherScript || isName || traits & (INFORMAL | OBSCENE))
}

function addWords(words: Word[], text: string, lexicon: Lexicon, vocabulary?: Vocabulary) {
  for (const token of tokenize(text)) {
    if (token.kind === 'stop' && words[words.length - 1].kind === 'stop') continue
    const word = new Word(token)
    if (token.kind === 'word') lookUpWord(word, text, lexicon, vocabulary)
    else if (token.kind === 'stop') word.id = lexicon.boundary
    else if (NUMBER.test(text.slice(token.start, token.end))) word.id = lexicon.numberWord
    word.likelyId = word.id
    words.push(word)
  }
}

function boundaryAt(offset: number, { boundary }: Lexicon): Word {
  const stop = new Word({ kind: 'stop', start: offset, end: offset, key: '' })
  stop.id = boundary
  stop.likelyId = boundary
  return stop
}

/** Its words begin and end with a stop. Those before `first` are context, and no part of `text`. */
export interface Message {
  text: string
  words: Word[]
  first: number
  vocabulary?: Vocabulary
}

export function readMessage(text: string, lexicon: Lexicon, before?: string, vocabulary?: Vocabulary): Message {
  const words = [boundaryAt(0, lexicon)]
  if (before) addWords(words, before.slice(-CONTEXT_CHARACTERS), lexicon, vocabulary)
  const first = words.length
  addWords(words, text, lexicon, vocabulary)
  if (words[words.length - 1].kind !== 'stop') words.push(boundaryAt(text.length, lexicon))
  return { text, words, first, vocabulary }
}

/** Whether a word near the one at `at` has this key. */
export function appearsNear(words: Word[], at: number, key: string): boolean {
  const end = Math.min(words.length, at + NEARBY_TOKENS)
  for (let near = Math.max(0, at - NEARBY_TOKENS); near < end; near++) {
    if (near !== at && words[near].key === key) return true
  }
  return false
}
