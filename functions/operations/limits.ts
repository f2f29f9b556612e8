import * as v from 'valibot'

/** These keep the largest request within a second of CPU, and well within a Worker's memory. */
export const LIMITS = {
  bodyBytes: 1 << 20,
  /** Of one text, or of a list of texts in all. */
  characters: 200_000,
  /** Texts, candidates or documents. */
  texts: 1_000,
  /** Pairs or vocabulary entries. */
  entries: 10_000,
  /** A word or phrase that is looked up. */
  termCharacters: 256,
}

export const atMost = (limit: number, unit: string) => `may have at most ${limit} ${unit}`

const MAX_TOTAL_LENGTH = 'max_total_length'

/** Whether a request failed by its size alone. It is then refused as `limit_exceeded`. */
export const exceedsLimit = ({ type }: v.BaseIssue<unknown>) => type === 'max_length' || type === MAX_TOTAL_LENGTH

/** Limits the characters of a list's items in all. */
export const maxTotalLength = <Item>(lengthOf: (item: Item) => number): v.GenericValidation<Item[]> => ({
  ...v.check(
    (items: Item[]) => items.reduce((sum, item) => sum + lengthOf(item), 0) <= LIMITS.characters,
    atMost(LIMITS.characters, 'characters in all'),
  ),
  type: MAX_TOTAL_LENGTH,
})

export const textField = v.pipe(v.string(), v.maxLength(LIMITS.characters, atMost(LIMITS.characters, 'characters')))

export const termField = v.pipe(
  v.string(),
  v.maxLength(LIMITS.termCharacters, atMost(LIMITS.termCharacters, 'characters')),
)

export const textsField = v.pipe(
  v.array(v.string()),
  v.maxLength(LIMITS.texts, atMost(LIMITS.texts, 'entries')),
  maxTotalLength((text) => text.length),
)

export const entriesField = <Entry extends v.GenericSchema>(entry: Entry) =>
  v.pipe(v.array(entry), v.maxLength(LIMITS.entries, atMost(LIMITS.entries, 'entries')))
