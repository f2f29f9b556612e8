import { createClient, type ModelList, type OperationName } from '../../client/index.ts'
import { AUTO, DEFAULT_MODEL } from '../../store/models.ts'
import { byId } from './dom.ts'

/** The API is served from wherever this page is. */
export const url = location.origin + location.pathname.replace(/\/$/, '')

/** The key stays in its field: it is never stored, and never put in a snippet. */
export const keyField = byId<HTMLInputElement>('key')
export const modelField = byId<HTMLSelectElement>('model')

export const connect = () => createClient({ url, apiKey: keyField.value.trim() })

let published: ModelList['models'] = []
const publishedAs = (name: string) => published.find((model) => model.name === name)

export function offerModels({ models }: ModelList) {
  published = models
  modelField.replaceChildren(...models.map(({ name }) => new Option(name)))
  if (models.length > 1) modelField.add(new Option('by language', AUTO))
  modelField.disabled = models.length === 0
}

/** A name that is not on offer chooses the default. */
export function chooseModel(name: string) {
  modelField.value = name
  if (modelField.value === '') modelField.value = namedModel()?.name ?? ''
}

export const isAuto = () => modelField.value === AUTO

const namedModel = () => publishedAs(modelField.value) ?? publishedAs(DEFAULT_MODEL) ?? published.at(0)

/** Only a correction can choose its model by language, so other requests then go to the default. */
export const modelFor = (operation: OperationName) => (operation === 'correct' && isAuto() ? AUTO : namedModel()?.name)

/** While no model is known, everything is offered, and the server says what it lacks. */
export const hasFeature = (feature: string) => namedModel()?.features.includes(feature) ?? true
