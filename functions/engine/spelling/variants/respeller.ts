import { NOT_FOUND, StringList, StringTable } from '../../structures/string-table.ts'
import { isStretched, squeeze } from '../../text/letters.ts'
import { Affixes } from './affixes.ts'
import { BackoffModel } from './backoff-model.ts'
import type { RespellingData } from './format.ts'
import {
  derivationOdds,
  editObservations,
  letterObservations,
  lettersOf,
  likeliestStandard,
  type Respelling,
} from './noisy-channel.ts'
import { abbreviates, skeletonOf } from './skeleton.ts'

/** These bound the time that a word can take. Sources come commonest first, so those left out are the least likely. */
const MOST_SOURCES_SEEN = 48
const MOST_SOURCES_WEIGHED = 3

/** Finds the standard spelling of a word that a model's corpus lacked: a known word elongated, or short of vowels. */
export class Respeller {
  readonly affixes: Affixes
  readonly #data: RespellingData
  readonly #letters: BackoffModel
  readonly #variantEdits: BackoffModel
  readonly #relativeEdits: BackoffModel
  readonly #skeletons: StringTable
  readonly #sources: StringList

  constructor(data: RespellingData) {
    this.affixes = new Affixes(data)
    this.#data = data
    this.#letters = new BackoffModel(data.letters)
    this.#variantEdits = new BackoffModel(data.variantEdits)
    this.#relativeEdits = new BackoffModel(data.relativeEdits)
    this.#skeletons = new StringTable(data.skeletons)
    this.#sources = new StringList(data.sources)
  }

  respell(key: string): Respelling | undefined {
    const sources = this.#sourcesOf(key)
    if (sources.length === 0) return undefined
    const { variantRate, relativeRate, fertilities, standards } = this.#data
    const typed = lettersOf(key)
    const lettersProbability = this.#letters.probabilityOfAll(letterObservations(typed))
    let total = 1
    const weighted = sources.flatMap((source) => {
      const [word, standard] = [this.#sources.at(source), this.#sources.at(standards[source])]
      const edits = editObservations(lettersOf(word), typed)
      const oddsBy = (rate: number, model: BackoffModel) =>
        derivationOdds(rate, fertilities[source], model.probabilityOfAll(edits), lettersProbability)
      const odds = oddsBy(variantRate, this.#variantEdits)
      total += odds + (isStretched(key) ? 0 : oddsBy(relativeRate, this.#relativeEdits))
      return this.affixes.differ(key, word) ? [] : [[standard, odds] as const]
    })
    const likeliest = likeliestStandard(weighted)
    return likeliest && { standard: likeliest.standard, confidence: likeliest.confidence / total }
  }

  /** The words that it elongates, and then the commonest that it shortens. */
  #sourcesOf(key: string): number[] {
    const skeleton = this.#skeletons.idOf(skeletonOf(key, this.#data.vowels))
    if (skeleton === NOT_FOUND) return []
    const first = this.#data.firstSources[skeleton]
    const end = Math.min(this.#data.firstSources[skeleton + 1], first + MOST_SOURCES_SEEN)
    const squeezed = squeeze(key)
    const [elongated, shortened]: number[][] = [[], []]
    for (let source = first; source < end; source++) {
      const word = this.#sources.at(source)
      if (!abbreviates(squeezed, word)) continue
      if (squeeze(word) === squeezed) elongated.push(source)
      else shortened.push(source)
    }
    return [...elongated, ...shortened].slice(0, MOST_SOURCES_WEIGHED)
  }
}
