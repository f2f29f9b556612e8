/**
 * Finds a field that is plainly meant as one of ours, such as `limti` for `limit`. Ignoring it would leave its
 * option at the default with no sign. Other unknown fields are ignored, because callers forward whole webhook bodies.
 */
import { EditDistance } from '../engine/structures/edit-distance.ts'

/** Letters and separators only. `_version`, `$limit` and `model2` are somebody else's. */
const NAME_LIKE = /^[a-z][a-z_ -]{0,30}(\[\])?$/i

/** Words in their own right that lie within an edit or two of a field. */
const OTHER_WORDS = new Set(
  `content contest lag land lane lang lng long maxconfidence measured modal mode modem modes motel pains paris
  tent test tests widow work world`.split(/\s+/),
)

/** A field spelt out in full, or under another name that can mean nothing else. */
const SYNONYMS = new Map([
  ['language', 'lang'],
  ['partofspeech', 'pos'],
  ['minimumconfidence', 'minConfidence'],
  ['windowsize', 'window'],
  ['baseurl', 'url'],
  ['disabled', 'enabled'],
])

/** A shorter beginning, such as the cache buster `ver`, could stand for anything. */
const MIN_ABBREVIATION = 5

/** The shorter a name, the more other words lie beside it. */
const editsAllowedIn = ({ length }: string) => (length >= 9 ? 2 : length >= 4 ? 1 : 0)

const fold = (name: string) => name.toLowerCase().replace(/[^a-z]/g, '')

const distance = new EditDistance()

function isTypoOf(key: string, name: string): boolean {
  const allowed = editsAllowedIn(name)
  if (Math.abs(key.length - name.length) > allowed) return false
  // A short name with another first letter is another word, as `next` is to `text`. A swap of two letters is not.
  if (allowed < 2 && key[0] !== name[0] && !key.startsWith(name[1] + name[0])) return false
  distance.from(name)
  return distance.to(key) <= allowed
}

/** Whether the field `name` would take this value. */
type Takes = (name: string, value: unknown) => boolean

function namesMeantBy(key: string, value: unknown, names: readonly string[], takes: Takes): string[] {
  const folded = fold(key)
  const same = names.filter((name) => fold(name) === folded || name === SYNONYMS.get(folded))
  if (same.length > 0 || OTHER_WORDS.has(folded)) return same
  return names.filter((name) => {
    const ours = fold(name)
    // A webhook may have a `kind` or `versions` of its own, so the value decides.
    if (ours === `${folded}s` || folded === `${ours}s`) return takes(name, value)
    return (folded.length >= MIN_ABBREVIATION && ours.startsWith(folded)) || isTypoOf(folded, ours)
  })
}

/** The message that refuses the first of `fields` that is a misspelling of one of `names`, if there is one. */
export function findMisspeltField(
  fields: object,
  names: readonly string[],
  takes: Takes = () => true,
): string | undefined {
  const values = fields as Record<string, unknown>
  // A caller who gives a field knows its name. `model` proves nothing, because a client fills it in.
  const isGiven = (name: string) => name !== 'model' && values[name] !== undefined
  for (const key in values) {
    if (names.includes(key) || values[key] === undefined || !NAME_LIKE.test(key)) continue
    const meant = namesMeantBy(key, values[key], names, takes)
    if (meant.length > 0 && !meant.some(isGiven)) return `"${key}" is not known. Did you mean "${meant[0]}"?`
  }
}
