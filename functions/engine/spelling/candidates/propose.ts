/** Proposes what each word of a passage may stand for. A new source of candidates is one line in a list here. */
import { NOT_FOUND } from '../../structures/string-table.ts'
import { type Candidates, NO_CANDIDATES, union } from '../candidate.ts'
import type { Context } from '../context/context.ts'
import { FIXED, isAccepted, LEVEL } from '../lexicon/traits.ts'
import { isOfDomain } from '../reading/domain.ts'
import type { Passage } from '../reading/passage.ts'
import { callersWords } from './callers.ts'
import { allConfusions, likelyConfusions } from './confusions.ts'
import {
  despiteGoodForm,
  lostAccents,
  lostElisions,
  lostHyphens,
  slipsInCompounds,
  strayElisions,
  withOptionalLetters,
} from './orthographic.ts'
import { IN_DOMAIN, IN_TEXT } from './search.ts'
import { signsForLetters } from './signs.ts'
import { joins, movedSpaces } from './spacing.ts'
import { standardSpelling } from './standards.ts'

type Source<Given> = (given: Given, at: number) => Candidates

/** A confusion as common as a lost apostrophe needs no search for rivals. */
const SETTLED_COST = 3

function nearWords(passage: Passage, at: number): Candidates {
  if (allConfusions(passage, at).some(({ cost }) => cost < SETTLED_COST)) return NO_CANDIDATES
  const { search, variants } = passage.model
  const { key } = passage.words[at]
  const found = search.find(key, isOfDomain(passage) ? IN_DOMAIN : IN_TEXT, passage)
  return variants ? found.filter(({ text }) => !variants.dropsMeaning(key, text)) : found
}

/** Where two sources give the same text, the earlier one's cost holds. */
const SOURCES = {
  unknownWord: [
    callersWords,
    allConfusions,
    lostAccents,
    nearWords,
    lostElisions,
    slipsInCompounds,
  ] as Source<Passage>[],
  /** Hunspell has vouched for it, though it is too rare to have an id. */
  rareWord: [callersWords, lostAccents] as Source<Passage>[],
  /** A name or a piece of code, unless it is near one of the caller's. */
  mixedCase: [callersWords] as Source<Passage>[],
  opaque: [signsForLetters] as Source<Passage>[],
  /** These need to know how the words around are likely to be read. */
  knownWord: [likelyConfusions] as Source<Context>[],
  pair: [joins, movedSpaces, lostHyphens] as Source<Context>[],
}

function gather<Given>(sources: Source<Given>[], given: Given, at: number, found = NO_CANDIDATES): Candidates {
  let all = found
  for (const source of sources) all = union(all, source(given, at))
  return all
}

/** Whether a domain's corpus lacks the word, or it suits its neighbours worse than chance. */
function isOutOfPlace({ model, ngrams, words }: Passage, at: number): boolean {
  const [previous, id, next] = [words[at - 1].id, words[at].id, words[at + 1].id]
  const nextFit = next === NOT_FOUND ? 0 : ngrams.bigram(id, next) - ngrams.unigram(next)
  return !model.domain?.has(id) || ngrams.bigram(previous, id) - ngrams.unigram(id) + nextFit < 0
}

/**
 * A known word is searched like an unknown one if it is too rare to have stored confusions, is known only as a rare name
 * but has no capital, or is out of its domain.
 */
function needsSearch(passage: Passage, at: number): boolean {
  const { id, traits, casing, isUnknown, mayChange, kind } = passage.words[at]
  if (!mayChange || kind !== 'word') return false
  if (isUnknown) return true
  if (traits & FIXED) return false
  const isBareName = LEVEL.of(traits) === 0 && casing !== 'capital' && !passage.model.lexicon.isOffered(id)
  return id === NOT_FOUND || isBareName || (isOfDomain(passage) && isOutOfPlace(passage, at))
}

/** For each word, the candidates that follow from its letters alone. Most words are known, and have none. */
export function proposeBySpelling(passage: Passage): Candidates[] {
  return passage.words.map((word, at) => {
    if (word.kind === 'opaque' && word.mayChange) return gather(SOURCES.opaque, passage, at)
    if (!needsSearch(passage, at)) return NO_CANDIDATES
    const standard = standardSpelling(passage, at) ?? withOptionalLetters(passage, at)
    if (standard) return [standard]
    if (word.casing === 'mixed') return gather(SOURCES.mixedCase, passage, at)
    const apart = strayElisions(passage, at)
    if (apart.length > 0) return apart
    const isRare = passage.model.orthography && word.id === NOT_FOUND && isAccepted(word.traits) && !word.isFormed
    const found = gather(isRare ? SOURCES.rareWord : SOURCES.unknownWord, passage, at)
    return word.isFormed ? despiteGoodForm(found) : found
  })
}

/** The same lists, with the candidates that only the context suggests. */
export function proposeByContext(context: Context, bySpelling: Candidates[]): Candidates[] {
  return context.passage.words.map((word, at) => {
    const found = bySpelling[at]
    if (word.kind !== 'word' || !word.mayChange || word.casing === 'mixed') return found
    return gather(SOURCES.pair, context, at, found.length > 0 ? found : gather(SOURCES.knownWord, context, at))
  })
}
