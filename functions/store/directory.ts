import { featureOf, type Manifest } from '../engine/artifact/manifest.ts'
import { hasCode, isModelFault, NearwordError } from '../engine/error.ts'
import { detectedCode } from '../engine/language/tags.ts'
import { AUTO, DEFAULT_MODEL, type Models } from './models.ts'

/** As often as a model's pointer is read again, so a new language is served about as soon as a new release. */
const FRESH_MS = 15_000

const canSpell = ({ shards }: Manifest) => Object.keys(shards).some((shard) => featureOf(shard) === 'spelling')
const isIn = (language: string, manifest?: Manifest) => manifest && detectedCode(manifest.language) === language

/** A model that extends another is somebody's speciality, so the general one comes first. */
const byGenerality = (a: Manifest, b: Manifest) =>
  Number(Boolean(a.extends)) - Number(Boolean(b.extends)) || (a.name < b.name ? -1 : 1)

const directories = new WeakMap<Models, Directory>()

/**
 * Which model corrects each language. It reads manifests and never a shard. It keeps values, not promises, because a
 * Worker's promise dies with the request that made it.
 */
export class Directory {
  readonly #models: Models
  readonly #names: string[]
  readonly #expiresAt = Date.now() + FRESH_MS
  /** Undefined for a model that cannot correct. */
  readonly #spellers = new Map<string, Manifest | undefined>()
  readonly #byLanguage = new Map<string, Manifest | undefined>()

  private constructor(models: Models, names: string[]) {
    this.#models = models
    this.#names = names
  }

  static async of(models: Models): Promise<Directory> {
    const known = directories.get(models)
    if (known && Date.now() < known.#expiresAt) return known
    const directory = new Directory(models, await models.names())
    directories.set(models, directory)
    return directory
  }

  static forget(models: Models) {
    directories.delete(models)
  }

  has(name: string): boolean {
    return this.#names.includes(name)
  }

  /** The model that is named after the language and is in it, or else the most general one that is in it. */
  async modelFor(language: string): Promise<Manifest | undefined> {
    if (!this.#byLanguage.has(language)) {
      this.#models.preload?.(language)
      const namesake = await this.#speller(language)
      const found = isIn(language, namesake) ? namesake : (await this.#all()).find((each) => isIn(language, each))
      this.#byLanguage.set(language, found)
    }
    return this.#byLanguage.get(language)
  }

  /** For text whose language cannot be told. */
  async defaultModel(): Promise<Manifest> {
    const manifest = (await this.#speller(DEFAULT_MODEL)) ?? (await this.#all())[0]
    if (manifest) return manifest
    throw new NearwordError('model_not_found', `"${AUTO}" needs a model that corrects spelling, and there is none.`)
  }

  async #all(): Promise<Manifest[]> {
    const manifests = await Promise.all(
      this.#names.map((name) =>
        this.#speller(name).catch((error) => {
          // A damaged model says why when it is asked for by name, and must not stop the other languages.
          if (isModelFault(error) && !hasCode(error, 'store_unavailable')) return undefined
          throw error
        }),
      ),
    )
    return manifests.filter((manifest) => manifest !== undefined).sort(byGenerality)
  }

  async #speller(name: string): Promise<Manifest | undefined> {
    if (this.#spellers.has(name) || !this.has(name)) return this.#spellers.get(name)
    // The index names a model a little before it is published, and a little after it is unpublished.
    const model = await this.#models.open(name).catch((error) => {
      if (!hasCode(error, 'model_not_found')) throw error
    })
    this.#spellers.set(name, model && canSpell(model.manifest) ? model.manifest : undefined)
    return this.#spellers.get(name)
  }
}
