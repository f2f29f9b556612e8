/** The candidates of a model that has an orthography: lost accents, apostrophes and hyphens, and slips in compounds. */
import { NOT_FOUND } from '../../structures/string-table.ts'
import { topK } from '../../structures/top-k.ts'
import {
  CALLERS,
  Candidate,
  type Candidates,
  CONFUSED,
  ELIDED,
  HYPHENATED,
  IN_COMPOUND,
  NO_CANDIDATES,
  SPLIT,
  VARIANT,
} from '../candidate.ts'
import type { Context } from '../context/context.ts'
import { LEVEL, OBSCENE } from '../lexicon/traits.ts'
import { UNSEEN_LOG_PROB, usageOf } from '../lexicon/usage.ts'
import { ACCENT_COSTS } from '../orthography/accents.ts'
import { wordsApart } from '../reading/elisions.ts'
import type { Passage } from '../reading/passage.ts'
import type { Setting } from './splits.ts'

/** That a word which could have a given elision before it has it. */
const ELISION_LOG_PROB = -2
/** About one hyphen in ten is typed as a space. */
const LOST_HYPHEN_COST = 2.3
/** Below these log odds of a hyphen, the ranker is not asked. */
const LOWEST_HYPHEN_ODDS = -1.5
/** A compound that no list has is about this much rarer than its last part. */
const COMPOUND_LOG_PROB = -9
/** A shorter part is one edit from too many words. */
const SHORTEST_MENDED_PART = 5
const MOST_MENDED_COMPOUNDS = 3
/** About the 5,000 commonest words. */
const COMMON_LOG_PROB = -11
/** So it is applied, only suggested, or not even that. */
const OPTIONAL_CONFIDENCES = { typedElsewhere: 0.9, neverTyped: 0.4, inCapitals: 0.001 }

/** The offered words that differ from `key` only in accents and apostrophes. */
export function respellings({ model: { orthography, lexicon }, ngrams }: Setting, key: string): Candidate[] {
  return (orthography?.respellingsOf(key) ?? []).map((id) => {
    const text = lexicon.at(id)
    const cost = ACCENT_COSTS[orthography?.accents.slipBetween(key, text) ?? 'lost']
    return new Candidate(text, [id], CONFUSED, 1, cost, ngrams.unigram(id))
  })
}

/** Those, or else the dictionary's rarer words that have one accent more. */
export function lostAccents(passage: Passage, at: number): Candidates {
  const { orthography, lexicon, usage } = passage.model
  if (!orthography) return NO_CANDIDATES
  const { key, isUnknown, isFormed } = passage.words[at]
  const found = respellings(passage, key)
  if (found.length > 0 || !(isUnknown || isFormed)) return found
  for (const [bare, accented] of orthography.accentedLetters) {
    for (let place = key.indexOf(bare); place >= 0; place = key.indexOf(bare, place + 1)) {
      const text = key.slice(0, place) + accented + key.slice(place + bare.length)
      const [traits, { logProb }] = [lexicon.traitsOf(text), usageOf(usage, text)]
      if (LEVEL.of(traits) > 0 && !(traits & OBSCENE) && logProb > UNSEEN_LOG_PROB)
        found.push(new Candidate(text, [lexicon.idOf(text)], CONFUSED, 1, ACCENT_COSTS.lost, logProb))
    }
  }
  return found
}

/** An elision that has lost its apostrophe, before a word that may have lost its accents too. */
export function lostElisions(passage: Passage, at: number): Candidates {
  const { orthography, lexicon } = passage.model
  if (!orthography) return NO_CANDIDATES
  const { key } = passage.words[at]
  return orthography.rules.elisions.flatMap((elision) => {
    const rest = key.slice(elision.length)
    if (!key.startsWith(elision) || !orthography.mayFollowElision(rest)) return []
    const ids = [lexicon.idOf(rest), ...orthography.respellingsOf(rest)].filter((id) => lexicon.isOffered(id))
    return ids.map((id) => {
      const prior = ELISION_LOG_PROB + passage.ngrams.unigram(id)
      return new Candidate(`${elision}'${lexicon.at(id)}`, [id], ELIDED, 1, ACCENT_COSTS.lostApostrophe, prior)
    })
  })
}

/** An apostrophe after a word that is not elided there. Any other candidate would change a right word to suit it. */
export function strayElisions({ model, ngrams, words }: Passage, at: number): Candidates {
  const { key } = words[at]
  const ids = model.orthography && wordsApart(key, model, ngrams)
  if (!ids) return NO_CANDIDATES
  const prior = ngrams.unigram(ids[0]) + ngrams.bigram(ids[0], ids[1])
  return [new Candidate(key.replace("'", ' '), ids, SPLIT, 1, ACCENT_COSTS.lostApostrophe, prior)]
}

/** A compound that no list has, with a slip in its first part or its last. */
export function slipsInCompounds({ model, ngrams, words }: Passage, at: number): Candidates {
  const { formation, lexicon, editCosts, orthography } = model
  const { key, isUnknown } = words[at]
  if (!formation || !orthography?.rules.linkers.length || !isUnknown) return NO_CANDIDATES
  const found = new Map<string, Candidate>()
  function mend(start: number, end: number) {
    const part = key.slice(start, end)
    // At the joint, a letter more or less only cuts the word another way.
    const keepsJoint = (word: string) => (start > 0 ? word.startsWith(part.slice(0, 2)) : word.endsWith(part.slice(-2)))
    lexicon.within(part.length < SHORTEST_MENDED_PART ? '' : part, 1, (id) => {
      const word = lexicon.at(id)
      const text = key.slice(0, start) + word + key.slice(end)
      if (!keepsJoint(word) || !formation?.isPart(word) || lexicon.isOffered(lexicon.idOf(text))) return
      const cost = editCosts.of(key, text, 1)
      const prior = Math.max(usageOf(model.usage, text).logProb, COMPOUND_LOG_PROB + ngrams.unigram(id))
      if (cost < Infinity) found.set(text, new Candidate(text, [NOT_FOUND], IN_COMPOUND, 1, cost, prior))
    })
  }

  for (const tail of formation.tailsOf(key)) mend(key.length - tail.length, key.length)
  for (let cut = SHORTEST_MENDED_PART; cut <= key.length - SHORTEST_MENDED_PART; cut++) {
    if (!formation.isPart(key.slice(cut))) continue
    for (const linker of orthography.rules.linkers) if (key.endsWith(linker, cut)) mend(0, cut - linker.length)
  }
  return topK(found.values(), MOST_MENDED_COMPOUNDS, ({ prior, cost }) => prior - cost)
}

/**
 * Of the candidates for a well-formed word, those that could still be meant. It can always be split, and has other
 * forms, so neither is a reason to change it. Only a common word's slips outnumber the uses of a rare form.
 */
export const despiteGoodForm = (found: Candidates) =>
  found.filter(
    (candidate) =>
      candidate.is(CALLERS | CONFUSED) ||
      (!candidate.is(SPLIT) && candidate.distance === 1 && candidate.prior > COMMON_LOG_PROB),
  )

/** The usual spelling of a word that only lacks an optional letter. The writer's own habit decides, and not the ranker. */
export function withOptionalLetters(passage: Passage, at: number): Candidate | undefined {
  const { orthography } = passage.model
  const { key, isUnknown, isFormed, casing } = passage.words[at]
  if (!orthography || !(isUnknown || isFormed)) return undefined
  for (const letter of orthography.rules.optionalLetters) {
    const spelling = orthography.accents.transliterate(letter)
    const usual =
      key.includes(spelling) && lostAccents(passage, at).find(({ text }) => text.replaceAll(letter, spelling) === key)
    if (!usual) continue
    const isTyped = passage.words.some((other, place) => place >= passage.leading && other.key.includes(letter))
    const confidence =
      OPTIONAL_CONFIDENCES[casing === 'upper' ? 'inCapitals' : isTyped ? 'typedElsewhere' : 'neverTyped']
    return new Candidate(usual.text, usual.ids, VARIANT, 1, -Math.log(confidence), usual.prior)
  }
  return undefined
}

/** Two words that are usually hyphenated. N-grams do not see a hyphen, so its odds are part of the cost. */
export function lostHyphens(context: Context, at: number): Candidates {
  const { model, ngrams, words } = context.passage
  if (!model.orthography) return NO_CANDIDATES
  const [first, second] = [words[at], words[at + 1]]
  if (second.gap !== ' ' || !second.mayChange || first.id === NOT_FOUND || second.id === NOT_FOUND) return NO_CANDIDATES
  const logOdds = model.orthography.hyphenLogOdds(context.keyAt(at - 1), first.key, second.key, context.keyAt(at + 2))
  if (logOdds === undefined || logOdds < LOWEST_HYPHEN_ODDS) return NO_CANDIDATES
  const prior = ngrams.unigram(first.id) + ngrams.bigram(first.id, second.id)
  const text = `${first.key}-${second.key}`
  return [new Candidate(text, [first.id, second.id], HYPHENATED, 1, LOST_HYPHEN_COST - logOdds, prior)]
}
