/**
 * `nearword/hook`: corrects a chatbot's incoming messages, as Hono middleware or as a plain function.
 *
 * @example
 * app.post('/telegram', correctWebhook({ nearword, path: 'message.text' }), (c) => reply(c.var.message?.corrected))
 */
import type { Context, Env, HonoRequest, MiddlewareHandler } from 'hono'
import { type CorrectedMessage, type Corrector, correctMessage, type MessageOptions } from './message.ts'
import { refuseMisspeltOptions } from './options.ts'

export { type CorrectedMessage, type Corrector, correctMessage, type MessageOptions } from './message.ts'

export interface WebhookOptions<AppEnv extends Env, Body> {
  /** A function suits Workers, whose bindings arrive with the request. */
  nearword: Corrector | ((c: Context<AppEnv>) => Corrector)
  /** Where the text is in a JSON or form body, as in `message.text` or `events.0.text`. Of several, the first found. */
  path: string | string[]
  /** A function decides for each message, by the conversation's step for instance. */
  options?: MessageOptions | ((c: Context<AppEnv>, body: Body) => MessageOptions | Promise<MessageOptions>)
}

export interface WebhookEnv {
  Variables: {
    /** Undefined when the body has no text at `path`, as with a sticker or a delivery receipt. */
    message: CorrectedMessage | undefined
  }
}

/** Sets `c.var.message`. The request's body stays unread and unchanged, so a signature can be checked on it. */
export function correctWebhook<AppEnv extends Env = Env, Body = unknown>(
  webhook: WebhookOptions<AppEnv, Body>,
): MiddlewareHandler<AppEnv & WebhookEnv> {
  refuseMisspeltOptions(webhook, ['nearword', 'path', 'options'])
  const { nearword, path, options } = webhook
  const paths = [path].flat().map((dotted) => dotted.split('.'))

  async function correctBody(c: Context<AppEnv>) {
    const body = await peekBody(c.req)
    const text = paths.map((keys) => keys.reduce(member, body)).find((value) => typeof value === 'string')
    if (text === undefined) return undefined
    return correctMessage(
      typeof nearword === 'function' ? nearword(c) : nearword,
      text,
      typeof options === 'function' ? await options(c, body as Body) : options,
    )
  }

  return async (c, next) => {
    const context = c as unknown as Context<WebhookEnv>
    context.set('message', await correctBody(c as unknown as Context<AppEnv>))
    await next()
  }
}

const member = (value: unknown, key: string): unknown =>
  typeof value === 'object' && value !== null ? Reflect.get(value, key) : undefined

/** A body that does not parse has no text to correct; the handler may refuse it. */
async function peekBody(request: HonoRequest): Promise<unknown> {
  // Hono keeps a body that earlier middleware has read.
  const source = request.raw.bodyUsed ? request : request.raw.clone()
  const isForm = /^(application\/x-www-form-urlencoded|multipart\/form-data)/i.test(
    request.header('Content-Type') ?? '',
  )
  try {
    return isForm ? Object.fromEntries(await source.formData()) : await source.json()
  } catch {
    return undefined
  }
}
