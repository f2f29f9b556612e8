/** Some words are meant letter for letter, however wrong they look. The cues are the recipe's, so none is English here. */

import { FUNCTION_WORD_LOG_PROB, isFunctionWord } from '../../ngrams/language-model.ts'
import { differByApostrophes } from '../../text/letters.ts'
import { APOSTROPHES } from '../../text/tokenize.ts'
import type { Context } from '../context/context.ts'
import { liftAt } from '../evidence/habits.ts'
import type { Site } from '../evidence/site.ts'

/** In words: the longest value, the most between an announcer and its link, and the longest answer to a prompt. */
const LONGEST = { value: 4, aside: 4, answer: 4, quotation: 10 }
/** A word that is so probable, and so much likelier here than anywhere, carries on the sentence and is no value. */
const EXPECTED = { logProb: -7, lift: 2.5 }
/** As in "x or y" and "x instead of y". */
const COMPARED_WITHIN = 3

const OPENS_QUOTE = /["“„«'‘]$/
const CLOSES_QUOTE = /^[,;:]?["”“»'’]/
const LINKING_MARK = /[:=]| [-–] /
const ELIDES_END = new RegExp(`^(?:[${APOSTROPHES}…]|-(?!\\S))`)

const hasFunctionWord = (context: Context, at: number) => isFunctionWord(context.idAt(at), context.passage.ngrams)

/** An apostrophe, ellipsis or hyphen at its edge stands for the letters that a candidate would add. */
function isCutShort({ word, next, hypotheses }: Site): boolean {
  const lacksEnd = ELIDES_END.test(next.gap || next.written)
  const lacksStart = word.gap !== '' && APOSTROPHES.includes(word.gap.slice(-1))
  const completes = (text: string) =>
    !differByApostrophes(text, word.key) &&
    ((lacksEnd && text.startsWith(word.key)) || (lacksStart && text.endsWith(word.key)))
  return (lacksEnd || lacksStart) && word.key !== '' && hypotheses.some(({ candidate }) => completes(candidate.text))
}

/** How many words are in the quotation that the site is in, or 0. */
function quotedLength({ context, at }: Site): number {
  const { words } = context.passage
  let [first, last] = [at, at]
  const closesAfter = (place: number) =>
    CLOSES_QUOTE.test(words[place + 1].gap) ||
    (words[place + 1].kind === 'stop' && CLOSES_QUOTE.test(words[place + 2]?.gap ?? ''))
  for (; !OPENS_QUOTE.test(words[first].gap); first--)
    if (first === 1 || at - first === LONGEST.quotation || closesAfter(first - 1)) return 0
  for (; !closesAfter(last); last++) if (last === words.length - 2 || last - first === LONGEST.quotation) return 0
  return last - first + 1
}

/** It is being talked about: quoted by itself, quoted in a message about wording, or set beside its right spelling. */
function isMentioned(site: Site): boolean {
  const { context, at, word, hypotheses } = site
  const { words, model } = context.passage
  const quoted = quotedLength(site)
  if (quoted === 1) return true
  if (quoted > 1 && words.some((_, place) => model.cues.mentions.has(context.keyAt(place)))) return true

  const [{ candidate, prior }] = hypotheses
  if (!word.isUnknown || prior > FUNCTION_WORD_LOG_PROB) return false
  const isComparing = (place: number) => hasFunctionWord(context, place) || model.cues.mentions.has(words[place].key)
  return [-1, 1].some((step) => {
    let near = at + step
    while (Math.abs(near - at) < COMPARED_WITHIN && words[near].kind === 'word' && isComparing(near)) near += step
    return words[near].key === candidate.text
  })
}

/** Whether it stands where an announcer's value would: after "code", after "the code I got is", or in reply to a prompt. */
function isAnnounced({ context, at, habits }: Site): boolean {
  const { words, leading, model } = context.passage
  const { announcers, links } = model.cues
  const announces = (place: number) => announcers.has(context.keyAt(place))
  const isPrompted = habits.words <= LONGEST.answer && words.slice(0, leading).some((_, place) => announces(place))
  if (isPrompted || announces(at - 1)) return true

  for (let start = at; start > 1 && at - start < LONGEST.value; start--) {
    const isLink = links.has(context.keyAt(start - 1))
    if (isLink || LINKING_MARK.test(words[start].gap)) {
      const last = start - (isLink ? 2 : 1)
      for (let place = last; place >= last - LONGEST.aside && words[place].kind !== 'stop'; place--)
        if (announces(place)) return true
      return false
    }
    // A value of several words is no phrase, so none of them suits its place.
    const isOfSentence = hasFunctionWord(context, start - 1) || liftAt(context, start - 1) > EXPECTED.lift
    if (words[start - 1].kind !== 'word' || isOfSentence) return false
    if (announces(start - 2) && words[start - 1].isUnknown) return true
  }
  return false
}

/** After an announcer comes either its value or more of the sentence, as in "my code is invalid". */
function carriesOnSentence({ context, word, habits, hypotheses }: Site): boolean {
  const [{ candidate, logProb, prior }] = hypotheses
  const standsOut =
    word.casing === 'upper' ? 2 * habits.upperCase <= habits.words || habits.words === 1 : word.kind !== 'word'
  if (standsOut || context.passage.model.cues.announcers.has(candidate.text)) return false
  return (
    (logProb > EXPECTED.logProb && logProb - prior > EXPECTED.lift) || differByApostrophes(candidate.text, word.key)
  )
}

export const isVerbatim = (site: Site) =>
  isCutShort(site) || isMentioned(site) || (isAnnounced(site) && !carriesOnSentence(site))
