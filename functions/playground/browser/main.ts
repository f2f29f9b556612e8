import { DEFAULT_MODEL } from '../../store/models.ts'
import { connect, keyField, modelField, url } from './connection.ts'
import { showCorrection, startCorrection } from './correction.ts'
import { afterTyping, byId } from './dom.ts'
import { showNeighbors } from './neighbor-map.ts'
import { showSenses } from './senses.ts'

const wordField = byId<HTMLInputElement>('word')

function showWord() {
  const word = wordField.value.trim()
  if (word === '') return
  showNeighbors(word, (chosen) => {
    wordField.value = chosen
    showWord()
  })
  showSenses(word)
}

function showAll() {
  showCorrection()
  showWord()
}

/** If the list fails, so will the cards' requests, and they say why. */
async function listModels() {
  const { models } = await connect()
    .models()
    .catch(() => ({ models: [] }))
  const chosen = modelField.value || DEFAULT_MODEL
  modelField.replaceChildren(...models.map(({ name }) => new Option(name, name, false, name === chosen)))
  modelField.disabled = models.length === 0
  showAll()
}

byId<HTMLAnchorElement>('openapi').href = `${url}/openapi.json`
for (const form of document.forms) form.addEventListener('submit', (event) => event.preventDefault())
keyField.addEventListener('input', afterTyping(listModels))
modelField.addEventListener('change', showAll)
wordField.addEventListener('input', afterTyping(showWord))
startCorrection()
void listModels()
