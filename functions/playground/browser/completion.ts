import { Card } from './card.ts'
import { hasFeature } from './connection.ts'
import { afterTyping, button, byId, scoreRow } from './dom.ts'

const SHOWN_COMPLETIONS = 4

const card = new Card('completion', () => hasFeature('spelling'))
const searchField = byId<HTMLInputElement>('search')
searchField.addEventListener('input', afterTyping(showCompletions))

export function showCompletions() {
  // A closing space is sent too, since it says that the last word is finished.
  const text = searchField.value
  const isBlank = text.trim() === ''
  void card.update(async (nearword) => {
    const { completions } = isBlank ? { completions: [] } : await nearword.complete({ text, limit: SHOWN_COMPLETIONS })
    const rows = completions.map(({ text, score }) =>
      scoreRow(
        button('choice', () => accept(text), text),
        score,
        score.toFixed(2),
      ),
    )
    byId('completions').replaceChildren(...rows)
    byId('completion-note').textContent = isBlank
      ? 'Start typing a search.'
      : rows.length === 0
        ? 'No completions.'
        : ''
  })
}

function accept(text: string) {
  searchField.value = text
  searchField.focus()
  showCompletions()
}
