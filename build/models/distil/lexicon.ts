/** What WordNet and the word vectors know of the familiar words: their forms, their uses and their opposites. */
import { dot } from '../../../functions/engine/vectors/arithmetic.ts'
import { sharesStem } from '../../../functions/engine/vectors/stems.ts'
import { PARTS_OF_SPEECH, type PartOfSpeech, type Relation } from '../../../functions/engine/wordnet/terms.ts'
import type { Scale, ScaleType } from '../../sources/vectors/contrasts.ts'
import { hypernymsOf, lemmasOf, type Synset, type WordNetDatabase } from '../../sources/wordnet/database.ts'
import { sum } from '../../support/arithmetic.ts'
import type { Term } from '../vectors/vocabulary.ts'

/** Rarer words seldom stand in a message, and would take room from the encoder's rows. */
const FAMILIAR_RANK = 45_000
/** A word joins a side if it is this like one of its words, and this much less like any of another side. */
const JOINING = { related: 0.45, unrelated: 0.78, margin: 0.15 }
/** A word is taken to have only its first senses. */
const USUAL_SENSES = 2
/** A definition that begins so is of a negative word. WordNet's definitions are in English in any language. */
const NEGATIVE_DEFINITION =
  /^(\(.*?\) )?(an? |the |be |to )?(act of |state of |quality of )?(being |having )?(not|no|without|lack\w*|fail\w*|refus\w+|absen\w+|inability|unable|incapable|impossible|devoid|depriv\w+|prevent\w*|stop|cease|remov\w+|get rid|put an end|los[es]|deficien\w+)\b/
const PRESENT_ENDING = /(s|ing)$/
const PERSON = 'person.n.01'
const SCALE_TYPES = { v: 'action', a: 'quality', n: 'opposed', r: 'opposed' } as const

const written = (lemma: string) => lemma.replaceAll('_', ' ').toLowerCase()

export class Lexicon {
  /** The words that may be offered, commonest first. */
  readonly familiar: Term[]
  readonly #wordnet: WordNetDatabase
  readonly #vectors: Map<string, Float32Array>
  readonly #forms = new Map<string, string[]>()

  constructor(words: readonly Term[], wordnet: WordNetDatabase) {
    this.familiar = words.filter(({ offered, rank }) => offered && rank < FAMILIAR_RANK)
    this.#wordnet = wordnet
    this.#vectors = new Map(this.familiar.map(({ word, vector }) => [word, vector]))
    for (const { word } of words.filter(({ offered }) => offered)) {
      for (const lemma of new Set(PARTS_OF_SPEECH.flatMap((pos) => lemmasOf(wordnet, word, pos)))) {
        if (lemma !== word) this.#forms.set(lemma, [...(this.#forms.get(lemma) ?? []), word])
      }
    }
  }

  /** A lemma and its inflections. Those of a phrase are of its first word. */
  formsOf(lemma: string): string[] {
    const [first, ...rest] = lemma.split(' ')
    return [first, ...(this.#forms.get(first) ?? [])].map((form) => [form, ...rest].join(' '))
  }

  #sensesOf(word: string, pos: PartOfSpeech): Synset[] {
    const { senses, synsets } = this.#wordnet
    return (senses[pos].get(word.replaceAll(' ', '_')) ?? []).map((id) => synsets[id])
  }

  /** The part of speech that a word mostly is, and its lemma as that. */
  usualReadingOf(word: string): { pos: PartOfSpeech; lemma?: string } {
    const usesOf = (lemma: string, pos: PartOfSpeech) =>
      sum(this.#sensesOf(lemma, pos).map(({ uses, lemmas }) => 1 + (uses[lemmas.indexOf(lemma)] ?? 0)))
    const usesAs = (pos: PartOfSpeech) => sum(lemmasOf(this.#wordnet, word, pos).map((lemma) => usesOf(lemma, pos)))
    const pos = PARTS_OF_SPEECH.reduce((a, b) => (usesAs(b) > usesAs(a) ? b : a))
    return { pos, lemma: lemmasOf(this.#wordnet, word, pos).at(-1) }
  }

  /** Whether it is a verb's past or its past participle. */
  isPast(word: string): boolean {
    return !PRESENT_ENDING.test(word) && lemmasOf(this.#wordnet, word, 'v').some((lemma) => lemma !== word)
  }

  #usualSenseOf(word: string): Synset | undefined {
    const { pos, lemma } = this.usualReadingOf(word)
    return this.#sensesOf(word, pos)[0] ?? this.#sensesOf(lemma ?? word, pos)[0]
  }

  isNegative(word: string): boolean {
    return NEGATIVE_DEFINITION.test(this.#usualSenseOf(word)?.definition ?? '')
  }

  isPerson(word: string): boolean {
    const isOne = (synset: Synset): boolean =>
      synset.name === PERSON || hypernymsOf(synset).some((id) => isOne(this.#wordnet.synsets[id]))
    const sense = this.#usualSenseOf(word)
    return (
      sense?.pos === 'n' &&
      sense.lemmas.some((lemma) => lemma === lemma.toLowerCase() && sharesStem(lemma, word)) &&
      isOne(sense)
    )
  }

  /** Each two antonyms that are familiar words. */
  antonyms(): Scale[] {
    const scales = new Map<string, Scale>()
    for (const { pos, pointers, lemmas: own } of this.#wordnet.synsets) {
      for (const { relation, target, lemmas } of pointers) {
        if (relation !== 'antonyms' || !lemmas) continue
        const pair = [own[lemmas[0]], this.#wordnet.synsets[target].lemmas[lemmas[1]]].map(written).sort()
        const isFamiliar = pair.every((lemma) => !lemma.includes(' ') && this.#vectors.has(lemma))
        if (isFamiliar) scales.set(`${pair}`, { type: SCALE_TYPES[pos], sides: pair.map((lemma) => [lemma]) })
      }
    }
    return [...scales.values()]
  }

  /** A word's synonyms and its own derivations, and the adjectives that WordNet calls similar to it. */
  #relativesOf(word: string, type: ScaleType): string[] {
    const { synsets } = this.#wordnet
    const parts =
      type === 'opposed' ? [this.usualReadingOf(word).pos] : PARTS_OF_SPEECH.filter((pos) => SCALE_TYPES[pos] === type)
    const senses = parts.flatMap((pos) => this.#sensesOf(word, pos).slice(0, USUAL_SENSES))
    const lemmasIn = (found: Synset[]) => found.flatMap(({ lemmas }) => lemmas.map(written))
    const linkedBy = (wanted: Relation) =>
      lemmasIn(
        senses.flatMap(({ pointers }) =>
          pointers.filter(({ relation }) => relation === wanted).map(({ target }) => synsets[target]),
        ),
      )
    const derived = linkedBy('derivationallyRelatedForms').filter(
      (other) => sharesStem(word, other) && !this.isPerson(other),
    )
    return [...lemmasIn(senses), ...linkedBy('similarTos'), ...derived]
  }

  /** Adds to each side the relatives of its words that the vectors confirm, and if asked, any word that is very like one. */
  widened({ type, sides }: Scale, byVectors = false): Scale {
    const vectors = sides.map((side) => side.flatMap((word) => this.#vectors.get(word) ?? []))
    const listed = new Set(sides.flat())
    const belongs = (word: string, side: number, least: number) => {
      const vector = this.#vectors.get(word)
      if (!vector || listed.has(word) || word.includes(' ')) return false
      const likeness = (others: Float32Array[]) => others.reduce((most, other) => Math.max(most, dot(vector, other)), 0)
      const own = likeness(vectors[side])
      return own >= least && vectors.every((others, at) => at === side || likeness(others) <= own - JOINING.margin)
    }
    const added = sides.map((words, side) => [
      ...words.flatMap((word) => this.#relativesOf(word, type)).filter((word) => belongs(word, side, JOINING.related)),
      ...(byVectors ? [...this.#vectors.keys()].filter((word) => belongs(word, side, JOINING.unrelated)) : []),
    ])
    return { type, sides: sides.map((words, side) => [...new Set([...words, ...added[side]])]) }
  }
}
