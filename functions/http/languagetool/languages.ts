import * as v from 'valibot'
import { modelName } from '../../engine/artifact/manifest.ts'
import { hasCode, NearwordError } from '../../engine/error.ts'
import { primaryCode } from '../../engine/language/tags.ts'
import { listModels } from '../../operations/service.ts'
import { Directory } from '../../store/directory.ts'
import { AUTO, type Models } from '../../store/models.ts'
import type { LanguagesReply } from './schemas.ts'

/** Plug-ins ask for these by default, and some refuse a code that is not listed. One model serves them all. */
const VARIANTS = ['en-US', 'en-GB', 'en-AU', 'en-CA', 'en-NZ', 'en-ZA']

let names: Intl.DisplayNames | undefined

export function describeLanguage(code: string): { name: string; code: string } {
  // A model whose recipe gives no language has this code, which Intl calls "root".
  if (code === 'und') return { name: 'Undetermined', code }
  names ??= new Intl.DisplayNames('en', { type: 'language' })
  const [primary, ...rest] = code.split('-')
  const name = (/^[a-z]{2,3}$/i.test(primary) && names.of(primary)) || primary
  return { name: rest.length > 0 ? `${name} (${rest.join('-')})` : name, code }
}

const spellers = async (models: Models) =>
  (await listModels(models)).models.filter(({ features }) => features.includes('spelling'))

export async function listLanguages(models: Models): Promise<LanguagesReply> {
  const codes = new Set((await spellers(models)).map(({ language }) => primaryCode(language)))
  return [...codes, ...VARIANTS.filter((variant) => codes.has(primaryCode(variant)))].map((longCode) => ({
    name: describeLanguage(longCode).name,
    code: primaryCode(longCode),
    longCode,
  }))
}

/** Opens the model instead of listing them all: a warm isolate then waits for no store. */
async function exists(models: Models, name: string): Promise<boolean> {
  try {
    return v.is(modelName, name) && Boolean(await models.open(name))
  } catch (error) {
    if (hasCode(error, 'model_not_found')) return false
    throw error
  }
}

const defaultModel = async (models: Models) => (await Directory.of(models)).defaultModel()

export const defaultLanguage = async (models: Models) => (await defaultModel(models)).language

/** The model that is named after the language, or else the first that is in it. For `auto`, the default. */
export async function modelFor(models: Models, language: string): Promise<string> {
  if (language === AUTO) return (await defaultModel(models)).name
  const code = primaryCode(language)
  if (await exists(models, code)) return code
  const model = (await spellers(models)).find((model) => primaryCode(model.language) === code)
  if (model) return model.name
  throw new NearwordError('invalid_request', '"language" must be "auto" or one of the codes that /v2/languages lists.')
}
