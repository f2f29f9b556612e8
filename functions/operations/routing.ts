/** `model: "auto"`: each text of a request goes to the model of its language. */
import type { Manifest } from '../engine/artifact/manifest.ts'
import { hasCode } from '../engine/error.ts'
import { detectedCode } from '../engine/language/tags.ts'
import type { Model } from '../engine/model.ts'
import { Directory } from '../store/directory.ts'
import { type Models, withModel } from '../store/models.ts'

export interface Batch<Result> {
  texts: readonly string[]
  /** Earlier text, whose language stands in for that of a text that is too short to tell. */
  before?: string
  /** Gives a result for each of `texts`. With `isGuess`, they only might be in the model's language. */
  answer(model: Model, texts: string[], isGuess: boolean): Promise<Result[]>
  /** The result for a text that no model is right for. */
  unanswered(text: string): Result
}

export interface Routed<Result> {
  results: (Result & { language: string | null; model: string | null })[]
  /** Of the release that answered, if exactly one did. */
  manifest?: Manifest
}

interface Group {
  model: string
  isGuess: boolean
  /** Indexes into the batch. */
  members: number[]
}

async function groupByModel(models: Models, texts: readonly string[], languages: (string | null)[]): Promise<Group[]> {
  const { detector } = models
  const directory = await Directory.of(models)
  const groups = new Map<string, Group>()

  async function guess(text: string, language: string | null): Promise<Manifest | undefined> {
    const manifest = await directory.defaultModel()
    const ownLanguage = detectedCode(manifest.language)
    // Text in a language that the detector lacks would be taken for some other, so nothing rules that model out.
    const isOpen = !detector.knows(ownLanguage) || (language === null && detector.mayBeIn(text, ownLanguage))
    return isOpen ? manifest : undefined
  }

  const found = [...new Set(languages)].map(async (each) => [each, each && (await directory.modelFor(each))] as const)
  const byLanguage = new Map(await Promise.all(found))
  for (const [at, language] of languages.entries()) {
    const own = byLanguage.get(language)
    const manifest = own || (await guess(texts[at], language))
    if (!manifest) continue
    const key = `${manifest.name} ${!own}`
    if (!groups.has(key)) groups.set(key, { model: manifest.name, isGuess: !own, members: [] })
    groups.get(key)?.members.push(at)
  }
  return [...groups.values()]
}

async function routeOnce<Result>(models: Models, batch: Batch<Result>): Promise<Routed<Result>> {
  const { texts, before } = batch
  const languages = models.detector.detectAll(texts, before)
  const results = texts.map((text, at) => ({
    ...batch.unanswered(text),
    language: languages[at],
    model: null as string | null,
  }))

  const answerGroup = ({ model: name, isGuess, members }: Group) =>
    withModel(models, { model: name }, async (model) => {
      const own = members.map((at) => texts[at])
      const answers = await batch.answer(model, own, isGuess)
      for (const [place, at] of members.entries()) Object.assign(results[at], answers[place], { model: name })
      return model.manifest
    })
  const [first, ...others] = await Promise.all((await groupByModel(models, texts, languages)).map(answerGroup))
  const isOneRelease = others.every(({ name, version }) => name === first.name && version === first.version)
  return { results, manifest: isOneRelease ? first : undefined }
}

/** Only the models that some text goes to are read. */
export async function routeTexts<Result>(models: Models, batch: Batch<Result>): Promise<Routed<Result>> {
  try {
    return await routeOnce(models, batch)
  } catch (error) {
    if (!hasCode(error, 'model_not_found')) throw error
    // A model has been unpublished since the directory was read.
    Directory.forget(models)
    return routeOnce(models, batch)
  }
}
