/** A text's tokens, with what the lexicon knows of each. */
import { NOT_FOUND } from '../../structures/string-table.ts'
import { type Casing, capitalise, casingOf } from '../../text/casing.ts'
import { type Token, tokenize } from '../../text/tokenize.ts'
import type { Lexicon } from '../lexicon/lexicon.ts'
import { FOREIGN, INFORMAL, isAccepted, LEVEL, NAME, OBSCENE, WELL_FORMED } from '../lexicon/traits.ts'
import { usageOf } from '../lexicon/usage.ts'
import type { Vocabulary } from '../lexicon/vocabulary.ts'
import type { SpellingModel } from '../spelling-model.ts'
import { splitElision, withApostropheForAccent } from './elisions.ts'
import { arePiecesOfOneWord, wordsGluedIn } from './glued.ts'

export interface Word {
  readonly kind: Token['kind']
  /** Its place in the text as it was sent. A word that an edit wrote has the place of all that the edit replaced. */
  readonly start: number
  readonly end: number
  /** The spaces and punctuation between the token before and this one. */
  readonly gap: string
  readonly written: string
  readonly key: string
  /** An ending such as `'s`. Unless the lexicon has the word with it, `key` and the fields below leave it out. */
  readonly clitic: string
  readonly id: number
  readonly traits: number
  readonly casing: Casing
  /** In no list of right words. */
  readonly isUnknown: boolean
  /** In no list either, but an inflection or a compound of listed words. */
  readonly isFormed: boolean
  readonly isForeign: boolean
  /** Part of what could be a path or a file's name, as in `pay/refund`. */
  readonly isGlued: boolean
  readonly mayChange: boolean
}

/** The model's words and the caller's. */
export interface KnownWords {
  readonly model: SpellingModel
  readonly vocabulary?: Vocabulary
}

const NUMBER = /^[$]?\d[\d.,:]*$/
const HTML_TAG = /^<.*>$/s
/** After letters, as in `US$`, it makes them the name of a currency. */
const CURRENCY_SIGN = /\p{Sc}/u
const SPACE = 32

function nonWord({ kind, start, end }: Token, written: string, gap: string, lexicon: Lexicon): Word {
  const id = kind === 'stop' ? lexicon.boundary : NUMBER.test(written) ? lexicon.numberWord : NOT_FOUND
  // biome-ignore format: the fields of `readWord`, in its order, so that all words have one shape
  return {
    kind, start, end, gap, written, key: '', clitic: '', id, traits: 0, casing: 'lower',
    isUnknown: false, isFormed: false, isForeign: false, isGlued: false, mayChange: kind === 'opaque',
  }
}

/** A stop that the text does not have, at its start or its end. */
export const edgeAt = (offset: number, gap: string, { lexicon }: SpellingModel): Word =>
  nonWord({ kind: 'stop', start: offset, end: offset, key: '' }, '', gap, lexicon)

/** A word of the dictionary's first levels is the language's own, whoever else uses it. */
const OWN_LEVELS = 2
/** A word is foreign if another language has it at least this often, and so many nats more often than this one does. */
const FOREIGN_USE = { logProb: -10.5, excess: 3 }

function isCommonElsewhere(key: string, traits: number, { usage }: SpellingModel): boolean {
  if (traits & FOREIGN) return true
  if (!usage || (LEVEL.of(traits) > 0 && LEVEL.of(traits) <= OWN_LEVELS)) return false
  const { logProb, foreignLogProb } = usageOf(usage, key)
  return foreignLogProb > FOREIGN_USE.logProb && foreignLogProb - logProb > FOREIGN_USE.excess
}

export function readWord(token: Token, written: string, gap: string, known: KnownWords, isGlued = false): Word {
  const { model, vocabulary } = known
  const { lexicon } = model
  let { key } = token
  let id = lexicon.idOf(key)
  const clitic = id === NOT_FOUND && !vocabulary?.has(key) ? lexicon.cliticOf(key) : ''
  if (clitic) {
    key = key.slice(0, -clitic.length)
    id = lexicon.idOf(key)
  }

  const listed = lexicon.traitsOf(key, id)
  const isFormed = id === NOT_FOUND && !isAccepted(listed) && (model.formation?.isWellFormed(key) ?? false)
  const traits = isFormed ? listed | WELL_FORMED : listed
  // A noun's capital says nothing about it, or about its writer, where every noun has one.
  const isPlainNoun = isAccepted(traits) && model.formation?.hasCapital(key) && written === capitalise(key)
  const casing =
    written === key || isPlainNoun ? 'lower' : casingOf(clitic ? written.slice(0, -clitic.length) : written)
  const isCallers = vocabulary?.has(key) ?? false
  const isUnknown = !isCallers && !isAccepted(traits)
  const isOtherScript = isUnknown && !lexicon.canSpell(key) && !model.orthography?.respellingsOf(key).length
  const isForeign = !isCallers && ((isOtherScript && casing === 'lower') || isCommonElsewhere(key, traits, model))
  const isRareName = (traits & NAME) !== 0 && casing === 'capital' && id === NOT_FOUND
  const mayChange = !(isCallers || isOtherScript || isRareName || traits & (INFORMAL | OBSCENE))
  // biome-ignore format: as above
  return {
    kind: 'word', start: token.start, end: token.end, gap, written, key, clitic, id, traits, casing,
    isUnknown, isFormed, isForeign, isGlued, mayChange,
  }
}

export const frozen = (word: Word): Word => ({ ...word, mayChange: false })

/** An elision is no word by itself, and is right as it is. */
export const asElision = (word: Word): Word => ({ ...word, isUnknown: false, isForeign: false, mayChange: false })

/** The words of a text, with one stop for each run of them, and last an edge that holds whatever follows. */
export function readWords(text: string, known: KnownWords): Word[] {
  const { lexicon } = known.model
  const words: Word[] = []
  let end = 0
  /** What stood before a tag that was passed over. */
  let carried = ''
  let isHtml: boolean | undefined

  function add(token: Token, isGlued: boolean) {
    const isOneSpace = token.start === end + 1 && text.charCodeAt(end) === SPACE
    const gap = carried + (isOneSpace ? ' ' : text.slice(end, token.start))
    const written = text.slice(token.start, token.end)
    const previous = words.at(-1)
    let word =
      token.kind === 'word' ? readWord(token, written, gap, known, isGlued) : nonWord(token, written, gap, lexicon)
    if (!isOneSpace && previous && arePiecesOfOneWord(previous, word, words.at(-2), lexicon)) {
      for (let back = previous.kind === 'stop' ? 2 : 1; back > 0; back--)
        words[words.length - back] = frozen(words[words.length - back])
      word = frozen(word)
    }
    if (word.kind !== 'stop' || previous?.kind !== 'stop') words.push(word)
    end = word.end
    carried = ''
  }

  function addWithApostrophes(token: Token) {
    const [first, second] = splitElision(text, token, known.model) ?? [token]
    if (second) {
      add(first, false)
      words[words.length - 1] = asElision(words[words.length - 1])
    }
    add(withApostropheForAccent(text, second ?? first, known.model), false)
    if (CURRENCY_SIGN.test(text.charAt(token.end))) words[words.length - 1] = frozen(words[words.length - 1])
  }

  for (const token of tokenize(text)) {
    if (token.kind === 'word' && known.model.orthography) {
      addWithApostrophes(token)
      continue
    }
    if (token.kind !== 'opaque') {
      add(token, false)
      continue
    }
    const written = text.slice(token.start, token.end)
    isHtml ??= text.includes('</')
    if (isHtml && HTML_TAG.test(written)) {
      carried += text.slice(end, token.start)
      end = token.end
      continue
    }
    const glued = wordsGluedIn(written, token.start, known.model, () => nearbyKeys(words))
    for (const part of glued ?? [token]) add(part, glued !== undefined)
  }
  words.push(edgeAt(text.length, carried + text.slice(end), known.model))
  return words
}

/** A word that says "path" or "branch" comes no further than this before the thing itself. */
const CUE_REACH = 4
const nearbyKeys = (words: Word[]) => words.slice(-CUE_REACH).map(({ key }) => key)
