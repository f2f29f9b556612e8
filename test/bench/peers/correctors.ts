/** What the spelling correctors that nearword is measured beside share. */
import { resolve } from 'node:path'

/** Holds LanguageTool's jars, and the answers that peers have given so far. */
export const peersFolder = resolve(process.env.NEARWORD_PEERS ?? '.cache/peers')

/** A link, an address, a handle, a hashtag or anything with a digit. */
const NOT_PROSE = /[\d@#]|:\/\/|^www\.|\.(?:com|org|net|edu|gov)\b/i

/** What a peer may not change. They were built to suggest, and leave this care to their callers. */
export const protectedSpans = (text) =>
  Array.from(text.matchAll(/\S+/g))
    .filter(([chunk]) => NOT_PROSE.test(chunk))
    .map(({ 0: chunk, index }) => ({ start: index, end: index + chunk.length }))
