import { endpoints } from '../../client/endpoints.ts'
import { ClientError, type Nearword } from '../../client/index.ts'
import { methodsFrom } from '../../operations/api.ts'
import { connect, keyField, modelField, url } from './connection.ts'
import { byId, element } from './dom.ts'
import { requestList } from './request-list.ts'
import type { Call } from './snippets.ts'

/** A part of the page that asks the API. Only its latest question is answered, and it lists the requests made. */
export class Card {
  readonly #section: HTMLElement
  readonly #problem = element('p', { className: 'problem', role: 'alert' })
  readonly #requests = element('div', { className: 'requests' })
  #latest = new AbortController()

  constructor(id: string) {
    this.#section = byId(id)
    this.#section.querySelector('.title')?.after(this.#problem)
    this.#section.append(this.#requests)
  }

  async update(show: (nearword: Nearword) => Promise<void>) {
    this.#latest.abort()
    this.#latest = new AbortController()
    const { signal } = this.#latest
    const calls: Call[] = []
    this.#section.ariaBusy = 'true'
    const problem = await show(recordingClient(calls, signal)).then(() => '', explain)
    if (signal.aborted) return
    this.#section.ariaBusy = 'false'
    this.#problem.textContent = problem
    this.#requests.replaceChildren(...requestList(calls))
  }
}

function recordingClient(calls: Call[], signal: AbortSignal): Nearword {
  const client = connect()
  return methodsFrom(endpoints, (operation, fields) => {
    const request = { ...fields, model: modelField.value || undefined }
    calls.push({ url, keyed: keyField.value !== '', operation, request })
    return client[operation](request as never, { signal })
  })
}

function explain(error: Error): string {
  if (!(error instanceof ClientError && error.status === 401)) return error.message
  return keyField.value ? 'The server does not accept this API key.' : 'This server needs an API key. Enter it above.'
}
