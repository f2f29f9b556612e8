import { NOT_FOUND, StringList, StringTable } from '../../structures/string-table.ts'
import type { VariantsShard } from '../formats.ts'
import type { RespellingData } from './format.ts'
import type { Respelling } from './noisy-channel.ts'
import { Respeller } from './respeller.ts'

/** Below this, a typo of another word is as likely, so the word is left to the general corrector. */
const LOWEST_RESPELLING_CONFIDENCE = 0.3

/** Spellings that stand for a standard one in any context. They bring their own confidence. */
export class Variants {
  readonly #variants: StringTable
  readonly #standards: StringList
  readonly #confidences: Float32Array
  readonly #respeller?: Respeller

  constructor({ variants, standards, confidences }: VariantsShard, respelling?: RespellingData) {
    this.#variants = new StringTable(variants)
    this.#standards = new StringList(standards)
    this.#confidences = confidences
    this.#respeller = respelling && new Respeller(respelling)
  }

  /** The standard spelling of a listed variant, or of an unseen word that is spelled as variants are. */
  standardOf(key: string): Respelling | undefined {
    const place = this.#variants.idOf(key)
    if (place !== NOT_FOUND) return { standard: this.#standards.at(place), confidence: this.#confidences[place] }
    const respelling = this.#respeller?.respell(key)
    return respelling && respelling.confidence >= LOWEST_RESPELLING_CONFIDENCE ? respelling : undefined
  }

  /**
   * Whether correcting one key to another would remove, exchange or add a prefix, suffix or clitic. Only a model built
   * from raw text knows its affixes. A split into several words keeps every piece.
   */
  dropsMeaning(typed: string, meant: string): boolean {
    return this.#respeller?.affixes.differ(typed, meant.replaceAll(' ', '')) ?? false
  }
}
