import { Card } from './card.ts'
import { hasFeature } from './connection.ts'
import { button, byId, element, redraw } from './dom.ts'

const SHOWN_SYNONYMS = 8

const card = new Card('synonyms', () => hasFeature('vectors'))
const list = byId('synonym-list')

export function showSynonyms(word: string, onChoose: (word: string) => void) {
  void card.update(async (nearword) => {
    const { synonyms } = word === '' ? { synonyms: [] } : await nearword.synonyms({ word, limit: SHOWN_SYNONYMS })
    const choices = synonyms.map(({ word }) => button('node', () => onChoose(word), word))
    const none = element('p', { className: 'note', tabIndex: -1 }, word && `None for “${word}”.`)
    redraw(list, choices.length > 0 ? choices : [none], choices[0] ?? none)
  })
}
