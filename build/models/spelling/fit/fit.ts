/** Fits the ranker on labelled texts, and on synthetic errors in clean ones. */
import { applyCorrections } from '../../../../functions/engine/spelling/correction.ts'
import type { Site } from '../../../../functions/engine/spelling/evidence/site.ts'
import type { RankerShard } from '../../../../functions/engine/spelling/formats.ts'
import { Vocabulary } from '../../../../functions/engine/spelling/lexicon/vocabulary.ts'
import type { SpellingModel } from '../../../../functions/engine/spelling/spelling-model.ts'
import { tokenize, wordsOf } from '../../../../functions/engine/text/tokenize.ts'
import type { LabelledText } from '../../../sources/labelled.ts'
import { InputError } from '../../../support/error.ts'
import type { Advance, Stage } from '../../../support/progress.ts'
import { Random } from '../../../support/random.ts'
import { type Materials, TextGenerator } from '../synthetic/generator.ts'
import { type Example, examplesAlone, examplesInText, FEATURES } from './examples.ts'
import { type Training, train } from './train.ts'

export interface FittingData extends Omit<Materials, 'unfamiliarTexts'> {
  labelled: LabelledText[]
}

export interface FitOptions {
  /** How many synthetic texts to make. */
  synthetic: number
  seed: number
}

const IN_TEXT: Training = { members: 2, units: 32, epochs: 10, weightDecay: 0.015, oddsOfTyped: 1 }
const ALONE: Training = { members: 2, units: 16, epochs: 5, weightDecay: 0.02, oddsOfTyped: 0 }

/** Against the synthetic texts: the weight of all labelled ones, and the number of each other sort of example. */
const SHARES = { labelled: 0.12, callers: 0.01, foreign: 0.02, alone: 0.03 }
/** Most sites are known words that are plainly right. Below these log odds, this share of them stands for all. */
const ROUTINE = { odds: -2.5, share: 0.25 }
/** A labelled text weighs at most `text`, in copies of at most `copy`, which make steadier steps than one heavy one. */
const HEAVIEST = { text: 20, copy: 4 }
/** A real misspelling is worth two made-up ones. */
const ATTESTED_WEIGHT = 2

function times(count: number, make: () => Example[], advance?: Advance): Example[] {
  const examples: Example[] = []
  for (let made = 0; made < count; made++) {
    if (made % 1000 === 0) advance?.(made / count)
    for (const example of make()) examples.push(example)
  }
  return examples
}

function examplesForText(
  model: SpellingModel,
  data: FittingData,
  generator: TextGenerator,
  count: number,
  random: Random,
  advance: Advance,
) {
  const weigh = ({ word, hypotheses }: Site, isError: boolean) => {
    const isRoutine = !isError && !word.isUnknown && hypotheses[0].odds < ROUTINE.odds
    return !isRoutine ? 1 : random.chance(ROUTINE.share) ? 1 / ROUTINE.share : 0
  }
  const weight = Math.min(HEAVIEST.text, (SHARES.labelled * count) / data.labelled.length)
  const copies = Math.ceil(weight / HEAVIEST.copy)
  const labelled = data.labelled.flatMap((text) => examplesInText({ model }, text, () => weight / copies))

  function foreign() {
    const text = generator.foreignText()
    return examplesInText(
      { model },
      { text, edits: [], ignore: [], novelStarts: tokenize(text).map(({ start }) => start) },
      weigh,
    )
  }
  function withCallersWord() {
    const { callersWord, start, ...text } = generator.textWithCallersWord()
    const vocabulary = new Vocabulary([callersWord], model.lexicon, model.words.inflections)
    return examplesInText({ model, vocabulary }, text, ({ word }) => Number(word.start === start))
  }
  return [
    ...times(copies, () => labelled),
    ...times(count, () => examplesInText({ model }, generator.text(), weigh), advance),
    ...times(data.foreignTexts.length > 0 ? SHARES.foreign * count : 0, foreign),
    ...times(SHARES.callers * count, withCallersWord),
  ]
}

async function makeExamples(model: SpellingModel, data: FittingData, synthetic: number, random: Random, stage: Stage) {
  const corrected = data.labelled.map(({ text, edits }) => applyCorrections(text, edits))
  const usable = [corrected, ...data.texts].map((lines) => lines.filter((line) => wordsOf(line).length > 1))
  const texts = usable.filter((lines) => lines.length > 0)
  if (texts.length === 0) throw new InputError('None of the texts has two words.')
  const generator = new TextGenerator(model, { ...data, texts, unfamiliarTexts: usable[0] }, random)

  const inText = await stage('Make examples in text', (advance) =>
    examplesForText(model, data, generator, synthetic, random, advance),
  )
  const attested = new Map(data.pairs.map((pair) => [pair.join(), pair]))
  const alone = await stage('Make examples of lone words', (advance) => [
    ...times(SHARES.alone * synthetic, () => examplesAlone(model, generator.loneMisspelling(), 1), advance),
    ...[...attested.values()].flatMap((pair) => examplesAlone(model, pair, ATTESTED_WEIGHT)),
  ])
  return { inText, alone }
}

/** One ranker for several models, each with its own data and an equal part of the synthetic texts. */
export async function fitRanker(
  subjects: [SpellingModel, FittingData][],
  { synthetic, seed }: FitOptions,
  stage: Stage,
): Promise<RankerShard> {
  const random = new Random(seed)
  const made = []
  for (const [model, data] of subjects)
    made.push(await makeExamples(model, data, synthetic / subjects.length, random, stage))
  const [inText, alone] = [made.flatMap((examples) => examples.inText), made.flatMap((examples) => examples.alone)]
  return {
    features: FEATURES,
    inText: await stage('Fit the ranker for text', (advance) => train(inText, IN_TEXT, random, advance)),
    alone: await stage('Fit the ranker for lone words', (advance) => train(alone, ALONE, random, advance)),
  }
}
