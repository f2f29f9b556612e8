/**
 * Finds where two texts with the same words say different things. A vector cannot part "A to B" from "B to A" as far as
 * it parts a text from its paraphrase, so scores also look at the words themselves. The cues are a model's data.
 */
import { type Aligned, align, beside, isPaired, type Paired, type SimilarityOf, sharedOf } from './alignment.ts'
import { Cues, IS } from './cues.ts'
import type { CueData } from './format.ts'
import { attemptIn } from './headings.ts'
import { is, type Mention, mentionsIn } from './mentions.ts'
import { negationConflict, oppositeConflict } from './negation.ts'
import { isConverse, roleConflict } from './roles.ts'

/** Of a name with a sign and another word in its place. Any other replacement may well be a paraphrase. */
const REPLACED_NAME = 0.85
/** A conflict counts more the more else two texts share, for only then is it likely to be what they differ by. */
const SHARED = { least: 0.5, full: 0.9 }
/** Of a failure with the heading that it asks for. It lets an entry about the failure itself come first. */
const FAILED_ATTEMPT = 0.3
const SIGNS = /[+#♯♭]|^[-.]|-$/g
const LONE_SIGN = /^[-+#♭]$/
const SIGNED_NAME = /^\p{L}.*[-+#♯♭]$/u

const writtenSignsOf = ({ mention }: Aligned) => (mention.key.match(SIGNS) ?? []).join('').replace('♯', '#')

/** As in "minus 4" and "g plus plus". */
const speltSignsOf = (aligned: Aligned) =>
  [-1, 1, 2]
    .map((step) => beside(aligned, step)?.mention.key ?? '')
    .filter((key) => LONE_SIGN.test(key))
    .join('')

/** It has a sign that its partner lacks. A number without one is positive. */
function signConflict(own: Paired): number {
  const { key } = own.mention
  const signs = key === own.partner.mention.key || LONE_SIGN.test(key) ? '' : writtenSignsOf(own)
  if (signs === '') return 0
  const others = writtenSignsOf(own.partner) || speltSignsOf(own.partner) || (key.startsWith('+') ? '+' : '')
  return Number(signs !== others)
}

/** "My aunt's coat" is not "my coat". `your` is no conflict, since a title says it for the reader's `my`. */
function ownerConflict(own: Paired): number {
  if (own.mention.follows & IS.possessive || !(own.partner.mention.follows & IS.possessive)) return 0
  const owner = beside(own, -1)
  if (!owner || !is(owner.mention, IS.owner) || !is(owner.mention, IS.person)) return 0
  return Number(!owner.partner || owner.partner !== beside(own.partner, -1))
}

function replacementConflict(own: Paired): number {
  const [word, other] = [own.mention, own.partner.mention]
  // A denial is judged by what it does to the words beside it.
  if (word.polarity !== other.polarity || is(word, IS.denial) || is(other, IS.denial)) return 0
  return SIGNED_NAME.test(word.key) ? REPLACED_NAME : 0
}

function conflictAt(own: Paired): number {
  if (own.relation === 'replaced') return replacementConflict(own)
  if (own.relation === 'opposed') return isConverse(own) ? 0 : oppositeConflict(own)
  return Math.max(negationConflict(own), signConflict(own), ownerConflict(own))
}

export class Conflicts {
  readonly #cues: Cues

  constructor(data: CueData) {
    this.#cues = new Cues(data)
  }

  mentionsIn(terms: readonly string[]): Mention[] {
    return mentionsIn(terms, this.#cues)
  }

  /** From 0, for no conflict, to 1, for texts that are the same but for a sure one. */
  between(first: Mention[], second: Mention[], similarityOf: SimilarityOf): number {
    const attempts = [attemptIn(first, second), attemptIn(second, first)]
    const texts = align(attempts[0] ?? first, attempts[1] ?? second, this.#cues, similarityOf)
    const shared = (sharedOf(texts[0]) + sharedOf(texts[1])) / 2
    if (shared <= SHARED.least) return 0
    const hasConverse = texts[0].some(isConverse)
    let certainty = attempts.some(Boolean) ? FAILED_ATTEMPT : 0
    for (const [side, text] of texts.entries()) {
      if (!hasConverse) certainty = Math.max(certainty, roleConflict(text, texts[1 - side]))
      for (const aligned of text) if (isPaired(aligned)) certainty = Math.max(certainty, conflictAt(aligned))
    }
    return certainty * Math.min(1, (shared - SHARED.least) / (SHARED.full - SHARED.least)) ** 2
  }
}
