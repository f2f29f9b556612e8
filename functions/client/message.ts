import { within } from '../engine/deadline.ts'
import type { CorrectedText, CorrectOptions } from '../operations/api.ts'
import { ClientError } from './error.ts'
import { refuseMisspeltOptions } from './options.ts'

/** The HTTP client, a service binding or the in-process engine. */
export interface Corrector {
  correct(request: CorrectOptions & { text: string }): Promise<CorrectedText>
}

export interface MessageOptions extends CorrectOptions {
  /** `false` passes the text through unsent, for a step that asks for a name, a code or a password. */
  enabled?: boolean
  /** How long the bot may be kept waiting. 1,000 unless set. */
  timeoutMs?: number
  /** Hears of each failure. Unless set, it logs one warning. */
  onError?: (error: Error) => void
}

export interface CorrectedMessage extends Pick<CorrectedText, 'corrected' | 'corrections' | 'suggestions'> {
  original: string
  /** A BCP 47 code. It is null if there is too little to tell, and when `status` is `disabled` or `failed`. */
  language: string | null
  /** With `model: "auto"`: the model that corrected the message, or null if none did. */
  model?: string | null
  /** Unless it is `corrected`, the field `corrected` holds the original. */
  status: 'corrected' | 'unchanged' | 'disabled' | 'failed'
  error?: Error
}

const warn = (error: Error) => console.warn(`nearword left a message uncorrected: ${error.message}`)

const passThrough = (original: string) => ({
  original,
  corrected: original,
  corrections: [],
  suggestions: [],
  language: null,
})

/** Corrects one message. A timeout or an error gives the original back, so a bot never stalls on its speller. */
export async function correctMessage(
  nearword: Corrector,
  text: string,
  { enabled = true, timeoutMs = 1000, onError = warn, ...options }: MessageOptions = {},
): Promise<CorrectedMessage> {
  if (!enabled) return { ...passThrough(text), status: 'disabled' }
  try {
    refuseMisspeltOptions(options, ['enabled', 'timeoutMs', 'onError'])
    // Late work is left to finish: it is usually a model loading, which the next message will find ready.
    const work = nearword.correct({ ...options, text })
    const timedOut = () => new ClientError('timeout', `No reply within ${timeoutMs} ms.`)
    const result = await within(timeoutMs, work, timedOut)
    const status = result.corrections.length > 0 ? 'corrected' : 'unchanged'
    return { original: text, ...result, status }
  } catch (thrown) {
    const error = thrown instanceof Error ? thrown : new Error(String(thrown))
    onError(error)
    return { ...passThrough(text), status: 'failed', error }
  }
}
