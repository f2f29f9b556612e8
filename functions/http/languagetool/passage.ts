import * as v from 'valibot'
import { NearwordError } from '../../engine/error.ts'
import { validate } from '../../operations/validate.ts'
import { annotatedData, type CheckRequest, type Part } from './schemas.ts'

const FROM_MARKUP = -1

/** A document's prose, with the way back to offsets in the document, where markup counts. */
export class Passage {
  readonly text: string
  /** For each code unit of `text`, its offset in the document. */
  readonly #offsets: Int32Array

  constructor(parts: Part[]) {
    this.text = parts.map((part) => part.text ?? part.interpretAs ?? '').join('')
    this.#offsets = new Int32Array(this.text.length).fill(FROM_MARKUP)
    let inText = 0
    let inDocument = 0
    for (const { text, markup = '', interpretAs = '' } of parts) {
      if (text === undefined) {
        inText += interpretAs.length
        inDocument += markup.length
      } else {
        for (let unit = 0; unit < text.length; unit++) this.#offsets[inText++] = inDocument++
      }
    }
  }

  /** Where a stretch of the prose starts in the document. Undefined if replacing it there would destroy markup. */
  offsetOf(start: number, end: number): number | undefined {
    const first = this.#offsets[start]
    const isUnbroken = this.#offsets.subarray(start, end).every((offset, index) => offset === first + index)
    return first !== FROM_MARKUP && isUnbroken ? first : undefined
  }
}

const dataField = v.object({ data: v.pipe(v.string(), v.parseJson(undefined, 'must be valid JSON'), annotatedData) })

export function passageOf({ text, data }: CheckRequest): Passage {
  const given = data === undefined ? { text, annotation: undefined } : validate(dataField, { data }).data
  if (given.annotation) return new Passage(given.annotation)
  if (given.text !== undefined) return new Passage([{ text: given.text }])
  throw new NearwordError('invalid_request', 'Send the form field "text", or "data" with an "annotation" in it.')
}
