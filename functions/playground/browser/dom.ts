/** Strings become text nodes here, and nothing in the playground parses HTML. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const node = Object.assign(document.createElement(tag), properties)
  node.append(...children)
  return node
}

export function svgElement(tag: string, attributes: Record<string, string | number>, ...children: Node[]) {
  const node = document.createElementNS('http://www.w3.org/2000/svg', tag)
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value))
  node.append(...children)
  return node
}

export const button = (className: string, onclick: () => void, ...children: (Node | string)[]) =>
  element('button', { type: 'button', className, onclick }, ...children)

export const byId = <Kind extends HTMLElement = HTMLElement>(id: string) => document.getElementById(id) as Kind

/** Rounded down, so that nothing doubtful reads as certain. */
export const percent = (share: number) => `${Math.floor(share * 100 + 1e-9)}%`

/** A row of a `scores` list: a label, and its share from 0 to 1 as a bar and in figures. */
export function scoreRow(label: Node | string, share: number, figure = percent(share)) {
  const bar = element('span', { className: 'bar' })
  bar.style.setProperty('--share', percent(share))
  return element('li', {}, element('span', {}, label), bar, element('small', {}, figure))
}

/** The entries of a list that was typed into one field. */
export const entriesOf = (text: string, separator: string) =>
  text
    .split(separator)
    .map((entry) => entry.trim())
    .filter(Boolean)

/** Whether `text` reached the clipboard. If not, `shown` is selected, for the user to copy. */
export async function copyOrSelect(text: string, shown: HTMLElement): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text)
    return true
  } catch {
    getSelection()?.selectAllChildren(shown)
    return false
  }
}

const TYPING_PAUSE_MS = 120

export function afterTyping(work: () => void): () => void {
  let timer: number | undefined
  return () => {
    clearTimeout(timer)
    timer = window.setTimeout(work, TYPING_PAUSE_MS)
  }
}

/** Replaces a figure's content. If the keyboard was inside, it moves to `current` instead of getting lost. */
export function redraw(figure: HTMLElement, content: Node[], current: HTMLElement) {
  const hadFocus = figure.contains(document.activeElement)
  figure.replaceChildren(...content)
  if (hadFocus) current.focus({ preventScroll: true })
}
