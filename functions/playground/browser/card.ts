import { endpoints } from '../../client/endpoints.ts'
import { ClientError, type Nearword } from '../../client/index.ts'
import { methodsFrom } from '../../operations/api.ts'
import { connect, keyField, modelFor, url } from './connection.ts'
import { button, byId, element } from './dom.ts'
import { requestList } from './request-list.ts'
import type { Call } from './snippets.ts'

type Show = (nearword: Nearword, signal: AbortSignal) => Promise<void>

/** A part of the page that asks the API. Only its latest question is answered, and it lists the requests made. */
export class Card {
  readonly #section: HTMLElement
  readonly #isOffered: () => boolean
  readonly #problem = element('p', { className: 'problem', role: 'alert' })
  readonly #requests = element('div', { className: 'requests' })
  #latest = new AbortController()

  /** A card that the chosen model cannot answer is hidden, and asks nothing. */
  constructor(id: string, isOffered = () => true) {
    this.#section = byId(id)
    this.#isOffered = isOffered
    // The problem goes right after the title, which comes first.
    this.#section.insertBefore(this.#problem, this.#section.children[1] ?? null)
    this.#section.append(this.#requests, element('p', { className: 'busy' }, 'Waiting for the server…'))
  }

  async update(show: Show) {
    this.#latest.abort()
    this.#latest = new AbortController()
    const { signal } = this.#latest
    this.#section.hidden = !this.#isOffered()
    this.#section.ariaBusy = String(!this.#section.hidden)
    if (this.#section.hidden) return

    const calls: Call[] = []
    const problem = await show(recordingClient(calls, signal), signal).then(
      () => [],
      (error) => explain(error, () => this.update(show)),
    )
    if (signal.aborted) return
    this.#section.ariaBusy = 'false'
    this.#problem.replaceChildren(...problem)
    this.#requests.replaceChildren(...requestList(calls))
  }
}

function recordingClient(calls: Call[], signal: AbortSignal): Nearword {
  const client = connect()
  return methodsFrom(endpoints, (operation, fields) => {
    const request = { ...fields, model: modelFor(operation) }
    calls.push({ url, keyed: keyField.value !== '', operation, request })
    return client[operation](request as never, { signal })
  })
}

function explain(error: Error, retry: () => void): (Node | string)[] {
  if (error instanceof ClientError && error.status === 401)
    return [
      keyField.value ? 'The server does not accept this API key.' : 'This server needs an API key. Enter it above.',
    ]
  return [error.message, button('quiet', retry, 'Try again')]
}
