import * as v from 'valibot'

export const LIMITS = {
  bodyBytes: 1 << 20,
  /** Of all the text in one request. */
  characters: 200_000,
  /** Texts, candidates or documents. */
  texts: 1_000,
  /** Pairs or vocabulary entries. */
  entries: 10_000,
  /** A word or phrase that is looked up. */
  termCharacters: 256,
}

const AT_MOST = 'may have at most'

/** The message of a check on size. A request that fails one is refused as `limit_exceeded`. */
export const atMost = (limit: number, unit: string) => `${AT_MOST} ${limit} ${unit}`
export const isLimitMessage = (message: string) => message.includes(AT_MOST)

export const textField = v.pipe(v.string(), v.maxLength(LIMITS.characters, atMost(LIMITS.characters, 'characters')))

export const termField = v.pipe(
  v.string(),
  v.maxLength(LIMITS.termCharacters, atMost(LIMITS.termCharacters, 'characters')),
)

export const textsField = v.pipe(
  v.array(v.string()),
  v.maxLength(LIMITS.texts, atMost(LIMITS.texts, 'entries')),
  v.check(
    (texts) => texts.reduce((sum, text) => sum + text.length, 0) <= LIMITS.characters,
    atMost(LIMITS.characters, 'characters in all'),
  ),
)

export const entriesField = <Entry extends v.GenericSchema>(entry: Entry) =>
  v.pipe(v.array(entry), v.maxLength(LIMITS.entries, atMost(LIMITS.entries, 'entries')))
