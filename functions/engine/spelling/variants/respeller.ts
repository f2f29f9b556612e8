import { NOT_FOUND, StringList, StringTable } from '../../structures/string-table.ts'
import { isStretched, squeeze } from '../elongation.ts'
import { Chances } from './chances.ts'
import { editChoices, letterChoices } from './choices.ts'
import type { RespellingData } from './format.ts'
import { abbreviates, skeletonOf, spell } from './letters.ts'
import { derivationOdds, likeliestStandard, type Respelling } from './odds.ts'

/** These two bound the time that a word can take. */
const MOST_SOURCES_SEEN = 48
const MOST_SOURCES_WEIGHED = 3

/** Finds the standard spelling of a word that a model's corpus lacked: a known word elongated, or short of vowels. */
export class Respeller {
  readonly #data: RespellingData
  readonly #letters: Chances
  readonly #variantEdits: Chances
  readonly #relativeEdits: Chances
  readonly #skeletons: StringTable
  readonly #sources: StringList

  constructor(data: RespellingData) {
    this.#data = data
    this.#letters = new Chances(data.letters)
    this.#variantEdits = new Chances(data.variantEdits)
    this.#relativeEdits = new Chances(data.relativeEdits)
    this.#skeletons = new StringTable(data.skeletons)
    this.#sources = new StringList(data.sources)
  }

  respell(key: string): Respelling | undefined {
    const sources = this.#sourcesOf(key)
    if (sources.length === 0) return undefined
    const { variantRate, relativeRate, fertilities, standards } = this.#data
    const typed = spell(key)
    const lettersChance = this.#letters.ofAll(letterChoices(typed))
    let total = 1
    const weighted = sources.map((source) => {
      const edits = editChoices(spell(this.#sources.at(source)), typed)
      const oddsBy = (rate: number, chances: Chances) =>
        derivationOdds(rate, fertilities[source], chances.ofAll(edits), lettersChance)
      const odds = oddsBy(variantRate, this.#variantEdits)
      total += odds + (isStretched(key) ? 0 : oddsBy(relativeRate, this.#relativeEdits))
      return [this.#sources.at(standards[source]), odds] as const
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
