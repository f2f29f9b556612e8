/** Languages that the detector does not tell from a close neighbour, or knows by another code. */
const DETECTED_AS = new Map(Object.entries({ bs: 'hr', sr: 'hr', ms: 'id', no: 'nb', nn: 'nb', tl: 'fil' }))

/** `pt` for `pt-BR`. */
export const primaryCode = (tag: string) => tag.split(/[-_]/)[0].toLowerCase()

/** The code that the detector gives to text in this language. */
export const detectedCode = (tag: string) => DETECTED_AS.get(primaryCode(tag)) ?? primaryCode(tag)
