/** "I can't open the hatch" denies "the hatch opens", but it asks for "Open the hatch" and "How do I open the hatch". */
import { IS } from './cues.ts'
import { is, type Mention } from './mentions.ts'

/** An instruction, a topic or a question, which states nothing. One that names a fault does. */
function isHeading(text: Mention[]): boolean {
  const [first, second] = text
  if (!first || text.some((mention) => mention.polarity !== 'affirmed' || mention.isFailure)) return false
  if (first.isAsked) return true
  if (first.follows !== 0 || is(first, IS.pronoun)) return false
  const isVerb = is(first, IS.predicate) || first.key.includes(' ')
  const takesObject = isVerb || ((second?.follows ?? 0) & (IS.determiner | IS.possessive)) !== 0
  return takesObject || !text.some((mention) => is(mention, IS.predicate) && !is(mention, IS.link))
}

/** If `text` reports a failure and `other` is a heading: the text as what was attempted. */
export function attemptIn(text: Mention[], other: Mention[]): Mention[] | undefined {
  if (!text.some(({ isFailure }) => isFailure) || !isHeading(other)) return undefined
  return text
    .filter((mention) => !is(mention, IS.failure))
    .map((mention) => (mention.isFailure ? { ...mention, polarity: 'affirmed' } : mention))
}
