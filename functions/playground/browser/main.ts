import { readAddress, writeAddress } from './address.ts'
import { Card } from './card.ts'
import { showCompletions } from './completion.ts'
import { chooseModel, connect, keyField, modelField, offerModels, url } from './connection.ts'
import { showCorrection, startCorrection } from './correction.ts'
import { afterTyping, byId } from './dom.ts'
import { showMatches } from './matching.ts'
import { showNeighbors } from './neighbor-map.ts'
import { showSenses } from './senses.ts'
import { showSynonyms } from './synonyms.ts'

const modelList = new Card('models')
const wordField = byId<HTMLInputElement>('word')
/** A word that is being typed is one step for Back, however often the typing pauses. */
let isTyping = false

function showWord() {
  const word = wordField.value.trim()
  showSynonyms(word, chooseWord)
  showNeighbors(word, chooseWord)
  showSenses(word)
}

function chooseWord(word: string) {
  wordField.value = word
  writeAddress('word', word)
  showWord()
}

function typeWord() {
  const word = wordField.value.trim()
  if (word === readAddress().word) return
  writeAddress('word', word, isTyping ? 'replaceState' : 'pushState')
  isTyping = document.activeElement === wordField
  showWord()
}

function showAll() {
  chooseModel(readAddress().model)
  showCorrection()
  showCompletions()
  showMatches()
  showWord()
}

function listModels() {
  void modelList.update(async (_, signal) => {
    offerModels(await connect().models({ signal }))
    showAll()
  })
}

byId<HTMLAnchorElement>('openapi').href = `${url}/openapi.json`
byId('settings').addEventListener('submit', (event) => event.preventDefault())
keyField.addEventListener('input', afterTyping(listModels))
modelField.addEventListener('change', () => {
  writeAddress('model', modelField.value)
  isTyping = false
  showAll()
})
wordField.addEventListener('input', afterTyping(typeWord))
wordField.addEventListener('change', () => {
  typeWord()
  isTyping = false
})
addEventListener('popstate', () => {
  wordField.value = readAddress().word
  isTyping = false
  showAll()
})
wordField.value = readAddress().word
startCorrection()
// After Back, the browser refills the fields once this script has run, and before it shows the page.
addEventListener('pageshow', listModels)
