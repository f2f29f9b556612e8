/** Makes labelled texts from clean ones: a style, then a writer's errors. */
import { LEVEL } from '../../../../functions/engine/spelling/lexicon/traits.ts'
import type { SpellingModel } from '../../../../functions/engine/spelling/spelling-model.ts'
import { capitalise } from '../../../../functions/engine/text/casing.ts'
import { withoutAccents } from '../../../../functions/engine/text/letters.ts'
import { wordsOf } from '../../../../functions/engine/text/tokenize.ts'
import { countEdits, type EditProbabilities } from '../../../counts/edits.ts'
import type { Confusion } from '../../../sources/confusions.ts'
import type { Misspelling } from '../../../sources/misspellings.ts'
import type { Random } from '../../../support/random.ts'
import { spellingEdits } from '../orthography/general-edits.ts'
import { keyboardEdits } from '../pack/keyboard.ts'
import { findCommonSlips } from './common-slips.ts'
import { draftOf } from './draft.ts'
import { ErrorInjector, type ErrorSources, type SyntheticText } from './error-injector.ts'
import { NovelWords } from './novel-words.ts'
import { Restyler } from './restyler.ts'
import { STYLES, type Style } from './styles.ts'
import { TypoMaker } from './typos.ts'

export interface Materials {
  /** Texts with few errors, a list for each file. */
  texts: string[][]
  /** The labelled texts, corrected. They are unlike all that the network has read, as users' texts will be. */
  unfamiliarTexts: string[]
  /** Sentences of other languages. */
  foreignTexts: string[]
  /** Real misspellings from running text, as often as they were made. */
  pairs: Misspelling[]
  /** A large vocabulary, commonest first. */
  rankedWords: string[]
  /** From the recipe's lists. */
  listed: { misspellings: Misspelling[]; confusions: Confusion[]; foreign: string[]; edits?: EditProbabilities }
}

/** People seldom misspell a word's first letter, and their fingers miss it a little less often than the others. */
const FIRST_LETTER_WEIGHTS = { misspelling: 0.3, slip: 0.7 }
const SENTENCE_GAP = /(?<=[.?!]) (?=\p{Lu})/u
/** The chance that a text goes on after each sentence. Most messages are one. */
const GOES_ON = 0.3
/** Outside chat. On familiar text alone, the ranker would learn to trust the network too far. */
const UNFAMILIAR_SHARE = 0.4
/** In characters. A file whose lines are about this short is of messages, which suit every style. */
const MESSAGE_LENGTH = 70
/** How often a word close to a caller's is a typo of it, by whether the caller's is short. */
const MEANS_CALLERS = { short: 0.7, long: 0.95 }
// biome-ignore format: a table
const EDITS_IN_LONE_WORDS = [[1, 0.45], [2, 0.35], [3, 0.2]] as const
/** Enough text to tell how often each misspelt word is used. */
const COUNTED_LINES = 2000
/** Rarer words are seldom drawn. */
const SEARCHED_WORDS = 200_000

function groupBy<Item>(items: Item[], keyOfItem: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>()
  for (const item of items) if (!groups.get(keyOfItem(item))?.push(item)) groups.set(keyOfItem(item), [item])
  return groups
}

function attestedIn({ texts, pairs }: Materials): ErrorSources['attested'] {
  const words = texts.flatMap((lines) => lines.slice(0, COUNTED_LINES).flatMap(wordsOf))
  const uses = groupBy(words, (word) => word)
  const usable = pairs.filter(([, meant]) => uses.has(meant))
  return new Map(
    Array.from(
      groupBy(usable, ([, meant]) => meant),
      ([meant, group]) => {
        const perUse = group.length / usable.length / ((uses.get(meant)?.length ?? 0) / words.length)
        return [meant, { typed: group.map(([typed]) => typed), perUse }]
      },
    ),
  )
}

export class TextGenerator {
  readonly #materials: Materials
  readonly #random: Random
  /** The words that may be offered, commonest first. */
  readonly #offered: string[]
  readonly #errors: ErrorSources
  readonly #novel: NovelWords
  readonly #restyler: Restyler
  readonly #injector: ErrorInjector
  readonly #files: Record<'any' | 'messages', [lines: string[], weight: number][]>

  constructor(model: SpellingModel, materials: Materials, random: Random) {
    const { lexicon, ngrams, keyboard, words, orthography } = model
    const { texts, pairs, rankedWords, listed } = materials
    this.#materials = materials
    this.#random = random
    const ids = Array.from({ length: lexicon.size }, (_, id) => id).filter((id) => lexicon.isOffered(id))
    this.#offered = ids.sort((a, b) => ngrams.unigram(b) - ngrams.unigram(a)).map((id) => lexicon.at(id))

    const slips = keyboardEdits(keyboard, [...words.alphabet.replace("'", '')])
    const common = findCommonSlips(model, rankedWords.slice(0, SEARCHED_WORDS))
    const unattested = orthography ? spellingEdits(words.alphabet, listed.edits ?? new Map()) : slips
    this.#errors = {
      attested: attestedIn({ ...materials, pairs: [...pairs, ...common.pairs] }),
      confusions: groupBy(listed.confusions, ({ meant }) => meant),
      misspellings: new TypoMaker(
        pairs.length > 0 ? countEdits(pairs) : unattested,
        FIRST_LETTER_WEIGHTS.misspelling,
        random,
      ),
      slips: new TypoMaker(slips, FIRST_LETTER_WEIGHTS.slip, random),
    }
    const vocabularies = {
      ranked: rankedWords.length > 0 ? rankedWords.filter((word) => !common.wrong.has(word)) : this.#offered,
      common: this.#offered.filter((word) => LEVEL.of(lexicon.traitsOf(word)) > 0 && !word.includes("'")),
      misspelt: new Set(
        [...pairs, ...listed.misspellings].map(([typed]) => typed).concat(listed.confusions.map(({ typed }) => typed)),
      ),
    }
    this.#novel = new NovelWords(model, vocabularies, this.#errors.slips, random)
    this.#restyler = new Restyler(model, this.#novel, listed.foreign, random)
    this.#injector = new ErrorInjector(model, this.#errors, random)

    // By the root of its size, so that a small file of another kind of text is not drowned.
    const meanLength = (lines: string[]) => lines.reduce((sum, line) => sum + line.length, 0) / lines.length
    const any = texts.map((lines): [string[], number] => [lines, Math.sqrt(lines.length)])
    const messages = any.map(([lines, weight]): [string[], number] => [
      lines,
      weight / (1 + (meanLength(lines) / MESSAGE_LENGTH) ** 4),
    ])
    this.#files = { any, messages }
  }

  text(): SyntheticText {
    const style = this.#random.weighted(STYLES.map((choice) => [choice, choice.share] as const))
    return this.#injector.inject(this.#restyler.restyle(draftOf(this.#drawText(style.name)), style), style)
  }

  /** A few words of another language, often without their accents. All are right. */
  foreignText(): string {
    const random = this.#random
    const words = random.pick(this.#materials.foreignTexts).split(' ')
    const start = random.chance(0.5) ? 0 : random.below(words.length)
    const text = words.slice(start, start + 2 + random.below(5)).join(' ')
    return random.chance(0.7) ? withoutAccents(text).toLowerCase() : text
  }

  /** A text with one word, at `start`, that is close to a word of the caller's. */
  textWithCallersWord(): SyntheticText & { callersWord: string; start: number } {
    const random = this.#random
    const draft = draftOf(this.#drawText('chat'))
    const callersWord = random.chance(0.7) ? this.#novel.madeUp() : this.#novel.rare()
    const typed = random
      .pick([this.#errors.misspellings, this.#errors.slips])
      .misspell(callersWord, random.chance(0.8) ? 1 : 2)
    const at = 1 + random.below(draft.length - 1)
    const written = draft.map(
      ({ word, gap }, place) => (place !== at ? word : random.chance(0.3) ? capitalise(typed) : typed) + gap,
    )
    const start = written.slice(0, at).join('').length
    const isMeant = random.chance(callersWord.length > 4 ? MEANS_CALLERS.long : MEANS_CALLERS.short)
    const edits = isMeant ? [{ start, end: start + typed.length, replacement: callersWord }] : []
    return { text: written.join(''), edits, ignore: [], novelStarts: [start], callersWord, start }
  }

  /** People look up the words that are hard to spell, which are rarer and further off than typos in running text. */
  loneMisspelling(): Misspelling {
    const random = this.#random
    const word = this.#offered[Math.floor(this.#offered.length * 0.4 * random.next() ** 3)]
    const edits = Math.min(random.weighted(EDITS_IN_LONE_WORDS), Math.max(1, word.length >> 1))
    return [(random.chance(0.85) ? this.#errors.misspellings : this.#errors.slips).misspell(word, edits), word]
  }

  /** A sentence or a few from one line. */
  #drawText(style: Style['name']): string {
    const random = this.#random
    const { unfamiliarTexts } = this.#materials
    const isUnfamiliar = style !== 'chat' && unfamiliarTexts.length > 0 && random.chance(UNFAMILIAR_SHARE)
    const lines = isUnfamiliar ? unfamiliarTexts : random.weighted(this.#files[style === 'chat' ? 'messages' : 'any'])
    const sentences = random.pick(lines).split(SENTENCE_GAP)
    const first = random.below(sentences.length)
    let end = first + 1
    while (random.chance(GOES_ON)) end++
    return sentences.slice(first, end).join(' ')
  }
}
