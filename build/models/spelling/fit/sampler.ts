/** Draws each sort of example that the ranker learns from. */
import { capitalise } from '../../../../functions/engine/spelling/casing.ts'
import { applyCorrections } from '../../../../functions/engine/spelling/correction.ts'
import type { Corrector } from '../../../../functions/engine/spelling/corrector.ts'
import type { Site } from '../../../../functions/engine/spelling/sites.ts'
import type { FittingData } from '../../../cli/fitting-data.ts'
import type { Misspelling } from '../../../sources/misspellings.ts'
import { InputError } from '../../../support/error.ts'
import type { Advance } from '../../../support/progress.ts'
import type { Random } from '../../../support/random.ts'
import { type Draft, draftOf } from '../synthetic/draft.ts'
import { GENRES } from '../synthetic/genres.ts'
import { gatherMaterials, type Materials, offeredWords } from '../synthetic/materials.ts'
import { Rewriter } from '../synthetic/rewriter.ts'
import { Spoiler } from '../synthetic/spoiler.ts'
import { type Example, examplesAlone, examplesInText, hasSite, isAnySlip, isMisspelt } from './examples.ts'

/** Of the texts that are not made from plain ones, those made from the recipe's prose. */
const PROSE_SHARE = 0.5
/** Most sites are known words that are right, and come again and again. This share of them stands for all. */
const ROUTINE_SAMPLE = 0.15
/** A labelled text weighs at most `text`, in copies of at most `copy`, which make steadier steps than one heavy one. */
const HEAVIEST = { text: 20, copy: 4 }
/** How often a word close to a caller's is a typo of it, by whether the caller's is short. */
const MEANS_CALLERS = { short: 0.7, long: 0.95 }
const ATTESTED_PAIR_WEIGHT = 2
// biome-ignore format: a table
const EDITS_IN_LONE_WORDS = [[1, 0.45], [2, 0.35], [3, 0.2]] as const

const times = <Item>(count: number, make: (index: number) => Item[]) =>
  Array.from({ length: Math.ceil(count) }, (_, index) => make(index)).flat()

export class Sampler {
  readonly #corrector: Corrector
  readonly #data: FittingData
  readonly #random: Random
  readonly #drafts: Record<'corrected' | 'prose' | 'plain', Draft[]>
  readonly #materials: Materials

  constructor(corrector: Corrector, data: FittingData, random: Random) {
    const draftsOf = (texts: string[], isWrong = isMisspelt) =>
      texts
        .filter((text) => !hasSite(corrector, text, isWrong))
        .map(draftOf)
        .filter(({ pieces }) => pieces.length > 1)
    const corrected = draftsOf(data.labelled.map(({ text, edits }) => applyCorrections(text, edits)))
    const plain = draftsOf(data.plain, isAnySlip)
    if (corrected.length + plain.length === 0) throw new InputError('None of the texts has two words and no errors.')
    this.#corrector = corrector
    this.#data = data
    this.#random = random
    this.#drafts = { corrected, prose: draftsOf(data.background.prose), plain }
    this.#materials = gatherMaterials(corrector.speller, Object.values(this.#drafts).flat(), data)
  }

  /** The labelled texts as they are, which together weigh `total`. */
  labelled(total: number): Example[] {
    const { labelled } = this.#data
    const weight = Math.min(HEAVIEST.text, total / labelled.length)
    const copies = Math.ceil(weight / HEAVIEST.copy)
    const weigh = (site: Site, isError: boolean) => (!isError && isMisspelt(site) ? 0 : weight / copies)
    const examples = labelled.flatMap((text) => examplesInText(this.#corrector, text, weigh))
    return times(copies, () => examples)
  }

  synthetic(count: number, advance: Advance): Example[] {
    const random = this.#random
    const [rewriter, spoiler] = [new Rewriter(this.#materials, random), new Spoiler(this.#materials, random)]
    const genres = GENRES.map((genre) => [genre, genre.share] as const)
    return times(count, (index) => {
      if (index % 1000 === 0) advance(index / count)
      const genre = random.weighted(genres)
      const draft = rewriter.rewrite(this.#drawDraft(genre.plain), genre)
      const text = spoiler.spoil(draft, genre)
      const routineWeight = random.chance(ROUTINE_SAMPLE) ? 1 / ROUTINE_SAMPLE : 0
      const isRoutine = !draft.isNovel && text.edits.length === 0
      if (isRoutine && routineWeight === 0) return []
      const weigh = ({ word }: Site, isError: boolean) =>
        isError || (word.isUnknown && !isRoutine) ? 1 : routineWeight
      return examplesInText(this.#corrector, text, weigh)
    })
  }

  /** Texts with one word that is close to a word of the caller's. */
  withCallersWords(count: number): Example[] {
    const random = this.#random
    const { strangers, misspeller, slipper } = this.#materials
    return times(count, () => {
      const { lead, pieces } = this.#drawDraft(0.7)
      const product = random.chance(0.7) ? strangers.name(random) : strangers.seen(random)
      const typed = random.pick([misspeller, slipper]).misspell(product, random.chance(0.8) ? 1 : 2, random)
      const written = pieces.map(({ word, gap }) => word + gap)
      const at = random.below(pieces.length)
      const before = lead + written.slice(0, at).join('')
      const text =
        before + (random.chance(0.3) ? capitalise(typed) : typed) + pieces[at].gap + written.slice(at + 1).join('')

      const isMeant = random.chance(product.length > 4 ? MEANS_CALLERS.long : MEANS_CALLERS.short)
      const edits = isMeant ? [{ start: before.length, end: before.length + typed.length, replacement: product }] : []
      const weigh = ({ word }: Site) => Number(word.start === before.length)
      return examplesInText(this.#corrector, { text, edits, ignore: [] }, weigh, [product])
    })
  }

  /** People look up the words that are hard to spell, which are rarer and further off than typos in running text. */
  alone(count: number, advance: Advance): Example[] {
    const random = this.#random
    const { misspeller, slipper } = this.#materials
    const words = offeredWords(this.#corrector.speller).filter((word) => word.length > 3)
    const attested = new Map(this.#data.pairs.map((pair): [string, Misspelling] => [pair.join(), pair]))
    const made = times(count, (index) => {
      advance(index / count)
      const word = words[Math.floor(words.length * 0.4 * random.next() ** 3)]
      const edits = Math.min(random.weighted(EDITS_IN_LONE_WORDS), word.length >> 1)
      const typed = (random.chance(0.85) ? misspeller : slipper).misspell(word, edits, random)
      return examplesAlone(this.#corrector, [typed, word], 1)
    })
    return [
      ...made,
      ...[...attested.values()].flatMap((pair) => examplesAlone(this.#corrector, pair, ATTESTED_PAIR_WEIGHT)),
    ]
  }

  #drawDraft(plainShare: number): Draft {
    const { corrected, prose, plain } = this.#drafts
    const shares = [
      [plain, plainShare],
      [corrected, (1 - plainShare) * (1 - PROSE_SHARE)],
      [prose, (1 - plainShare) * PROSE_SHARE],
    ] as const
    return this.#random.pick(this.#random.weighted(shares.filter(([drafts]) => drafts.length > 0)))
  }
}
