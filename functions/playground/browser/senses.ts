import type { Nearword } from '../../client/index.ts'
import { Card } from './card.ts'
import { hasFeature } from './connection.ts'
import { byId, element } from './dom.ts'
import { clearGraph, drawGraph } from './synset-graph.ts'

const card = new Card('wordnet', () => hasFeature('wordnet'))
const senseField = byId<HTMLSelectElement>('sense')
const definition = byId('definition')
senseField.addEventListener('change', () => chooseSynset(senseField.value))

export function showSenses(typed: string) {
  void card.update(async (nearword) => {
    if (typed === '') return clear('Type a word to see its senses.')
    const { word, synsets } = await findSenses(nearword, typed)
    if (synsets.length === 0) return clear(`WordNet has no entry for “${word}”.`)
    senseField.hidden = false
    senseField.replaceChildren(...synsets.map(({ name, definition }) => senseOption(name, definition)))
    await showSynset(nearword, synsets[0].name)
    if (word !== typed) definition.prepend(`Read as “${word}”. `)
  })
}

/** A word that WordNet lacks is read as the map reads it, so that both show the same word. */
async function findSenses(nearword: Nearword, typed: string) {
  const { synsets } = await nearword.synsetsOf({ word: typed })
  const word =
    (synsets.length === 0 && hasFeature('vectors') && (await nearword.vector({ word: typed })).resolved) || typed
  return word === typed ? { word, synsets } : { word, ...(await nearword.synsetsOf({ word })) }
}

function clear(reason: string) {
  definition.textContent = reason
  senseField.hidden = true
  clearGraph()
}

const senseOption = (name: string, definition: string) => new Option(`${name}: ${definition}`, name)

function chooseSynset(name: string) {
  void card.update((nearword) => showSynset(nearword, name))
}

async function showSynset(nearword: Nearword, name: string) {
  const [synset, { paths }] = await Promise.all([nearword.synset({ name }), nearword.hypernymPaths({ name })])
  // A synset reached through the graph joins the word's senses, so that the menu always names what is shown.
  if (![...senseField.options].some(({ value }) => value === name)) senseField.add(senseOption(name, synset.definition))
  senseField.value = name
  definition.replaceChildren(element('b', {}, synset.lemmas.join(', ').replaceAll('_', ' ')), `: ${synset.definition}`)
  drawGraph(synset, paths, chooseSynset)
}
