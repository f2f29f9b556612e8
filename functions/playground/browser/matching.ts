import { Card } from './card.ts'
import { hasFeature } from './connection.ts'
import { afterTyping, byId, entriesOf, scoreRow } from './dom.ts'

const SHOWN_MATCHES = 3

const card = new Card('matching', () => hasFeature('vectors'))
const questionField = byId<HTMLInputElement>('question')
const faqField = byId<HTMLTextAreaElement>('faq')
for (const field of [questionField, faqField]) field.addEventListener('input', afterTyping(showMatches))

export function showMatches() {
  const query = questionField.value.trim()
  const candidates = entriesOf(faqField.value, '\n')
  const prompt = query === '' ? 'Type a question.' : candidates.length === 0 ? 'Add questions to the FAQ.' : ''
  void card.update(async (nearword) => {
    const { results } = prompt ? { results: [] } : await nearword.rank({ query, candidates, limit: SHOWN_MATCHES })
    byId('matches').replaceChildren(
      ...results.map(({ index, score }) => scoreRow(candidates[index], score, score.toFixed(2))),
    )
    byId('matching-note').textContent = prompt
  })
}
