/** Conflicts of polarity. It composes: a negated word agrees with its opposite, and with a word that implies a negation. */
import { type Aligned, beside, type Paired } from './alignment.ts'
import { IS } from './cues.ts'
import { is, MINOR } from './mentions.ts'

/** How surely each of these is a conflict, where a plain negation has 1. */
const CERTAINTY = {
  /** "It won't open" is often why someone asks "how do I open it". */
  againstQuestion: 0.6,
  /** The negation may be of another word. */
  reached: 0.5,
  /** The word may have another sense, as `free` has. */
  denial: 0.85,
}

const impliesNegation = ({ mention }: Aligned) => is(mention, IS.denial | IS.negative)
const isNegative = (aligned: Aligned) => aligned.mention.polarity === 'negated' || impliesNegation(aligned)
const isDenial = ({ mention }: Aligned) => is(mention, IS.denial) && mention.polarity === 'affirmed'

/** Whether a denial that the other text lacks stands next to it: "stop sending", "nut free". */
const isDenied = (aligned: Aligned) =>
  [-1, 1].some((way) => {
    let next = beside(aligned, way)
    while (next && is(next.mention, MINOR) && !isDenial(next)) next = beside(next, way)
    return next !== undefined && (!next.partner || next.relation === 'replaced') && isDenial(next)
  })

/** Whether its clause has a negation that the other text does not answer word for word: `broken` for "not working". */
const hasSpareNegation = ({ text, mention: { clause } }: Aligned) =>
  text.some((own) => {
    const { mention, partner, relation } = own
    if (mention.clause !== clause || !isNegative(own)) return false
    if (!partner || relation === 'replaced') return true
    if (mention.polarity !== 'negated') return relation === 'opposed'
    return partner.mention.polarity === 'reached' || isDenied(partner)
  })

/** It is negated, and its partner, which means the same, is not. */
export function negationConflict(own: Paired): number {
  const { mention, partner, text } = own
  if (partner.mention.polarity !== 'affirmed' || is(mention, IS.link | IS.pronoun)) return 0
  if (mention.polarity === 'affirmed') return isDenied(own) && !hasSpareNegation(partner) ? CERTAINTY.denial : 0
  if (hasSpareNegation(partner)) return 0
  const certainty = partner.mention.isAsked && !mention.isAsked ? CERTAINTY.againstQuestion : 1
  if (mention.polarity === 'negated') return certainty
  const focus = text.findLast((other) => other.place < own.place && other.mention.polarity === 'negated')
  return focus && !focus.partner && !impliesNegation(focus) ? certainty * CERTAINTY.reached : 0
}

/** Opposites agree if only one is negated: "not cheap" and "expensive". */
export function oppositeConflict(own: Paired): number {
  const isNegated = (aligned: Aligned) => aligned.mention.polarity !== 'affirmed' || isDenied(aligned)
  return Number(isNegated(own) === isNegated(own.partner))
}
