import { endpoints } from '../../client/endpoints.ts'
import { button, copyOrSelect, element } from './dom.ts'
import { type Call, snippetWriters } from './snippets.ts'

/** The requests behind a card. Each can be copied, which also shows it. */
export function requestList(calls: Call[]): HTMLElement[] {
  const snippet = element('pre', { hidden: true })
  const status = element('p', { role: 'status' })

  async function copy(code: string) {
    Object.assign(snippet, { hidden: false, textContent: code })
    status.textContent = (await copyOrSelect(code, snippet))
      ? 'Copied to the clipboard.'
      : 'This browser keeps its clipboard closed, so the code is selected for you to copy.'
  }

  const rows = calls.map((call) => {
    const [method, path] = endpoints[call.operation]
    const buttons = Object.entries(snippetWriters).map(([language, write]) =>
      Object.assign(
        button('quiet', () => copy(write(call)), language),
        { ariaLabel: `Copy ${method} ${path} as ${language}` },
      ),
    )
    const name = element('code', {}, element('b', {}, method), ` ${path}`)
    return element(
      'div',
      { className: 'request' },
      name,
      element('span', { ariaHidden: 'true' }, 'Copy as'),
      ...buttons,
    )
  })
  return [...rows, snippet, status]
}
