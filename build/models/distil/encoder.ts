/** Trains the sentence encoder to give the teacher's vectors, turned into the space of the word vectors. */
import { countEach } from '../../../functions/engine/relevance/terms.ts'
import { addScaled } from '../../../functions/engine/structures/add-scaled.ts'
import { packStringTable, StringTable } from '../../../functions/engine/structures/string-table.ts'
import { isWord } from '../../../functions/engine/text/tokenize.ts'
import { dot, normalize } from '../../../functions/engine/vectors/arithmetic.ts'
import { CLASSES, markOf, type Step, stepOf } from '../../../functions/engine/vectors/encoder.ts'
import type { EncoderData } from '../../../functions/engine/vectors/format.ts'
import { isPunctuation, termsOf } from '../../../functions/engine/vectors/terms.ts'
import { weightOf } from '../../../functions/engine/vectors/weights.ts'
import type { Plan } from '../../recipes/distillation.ts'
import type { Contrasts } from '../../sources/vectors/contrasts.ts'
import type { WordNetDatabase } from '../../sources/wordnet/database.ts'
import { sum } from '../../support/arithmetic.ts'
import { InputError } from '../../support/error.ts'
import type { Advance, Stage } from '../../support/progress.ts'
import { Random } from '../../support/random.ts'
import type { Rows } from '../vectors/rows.ts'
import { fingerprintOf, LARGEST_STORED_CODE, storedTerms, type TrainedVectors } from '../vectors/trained.ts'
import type { Term } from '../vectors/vocabulary.ts'
import { meanOf, principalAxes, rotation, transform } from './algebra.ts'
import { packCues } from './cues.ts'
import { BATCH_TEXTS, Learner, type Loss } from './learner.ts'
import type { Teacher } from './teacher.ts'
import { type Triple, tripleMaker } from './triples.ts'

/** The teacher's axes are found on this many texts, and are lined up with the word vectors on this many words. */
const SAMPLE = { texts: 50_000, words: 20_000 }
const HELD_OUT_SHARE = 0.01
/** An embedding starts as the teacher's vector of its term, at half length for the term of this rank. */
const HALF_WEIGHT_RANK = 300
/** A number or a signed name starts with this much of its own mark, since the teacher takes many of them for alike. */
const MARK_LENGTH = 0.4
/** A number or an id needs this many uses for a row. A mark serves a rarer one as well. */
const LEAST_USES_OF_NON_WORD = 12
/** One batch of triples follows this many batches of the corpus. */
const BATCHES_PER_TRIPLES = 4
/** A text should be at least this like one that means the same, and at most this like its opposite. */
const TRIPLE = { same: 0.85, opposite: 0.55, weight: 0.5 }
/** Words that only triples have are counted on this many of them. */
const COUNTED_TRIPLES = 20_000

export interface EncoderSources {
  teacher: Teacher
  /** The texts of each file. */
  texts: string[][]
  trained: TrainedVectors
  contrasts?: Contrasts
  wordnet?: WordNetDatabase
}

/** The gradient of `weight × cosine` at one of two unit vectors. */
function cosineGradient(at: Float32Array, other: Float32Array, weight: number): Float32Array {
  return addScaled(addScaled(new Float32Array(at.length), other, weight), at, -weight * dot(at, other))
}

const imitationLoss =
  (targets: Rows): Loss =>
  (vectors) =>
    vectors.map((vector, text) => cosineGradient(vector, targets[text], -1))

/** Two hinges for each three vectors. */
const tripleLoss: Loss = (vectors) => {
  const gradients: Rows = []
  for (let first = 0; first < vectors.length; first += 3) {
    const [text, same, opposite] = vectors.slice(first, first + 3)
    const pull = dot(text, same) < TRIPLE.same ? -TRIPLE.weight : 0
    const push = dot(text, opposite) > TRIPLE.opposite ? TRIPLE.weight : 0
    const ofText = addScaled(cosineGradient(text, same, pull), cosineGradient(text, opposite, push), 1)
    gradients.push(ofText, cosineGradient(same, text, pull), cosineGradient(opposite, text, push))
  }
  return gradients
}

/** Gives a function that takes the teacher's vectors to unit vectors that can be compared with the words'. */
async function intoWordSpace(taught: Rows, words: Term[], teacher: Teacher) {
  const sample = taught.slice(0, SAMPLE.texts)
  const common = words.slice(0, SAMPLE.words)
  const mean = meanOf(sample)
  const centred = (rows: Rows) => rows.map((row) => addScaled(row.slice(), mean, -1))
  const ofWords = await teacher(common.map(({ word }) => word))
  const axes = principalAxes(centred([...sample, ...ofWords]), words[0].vector.length)
  const wordVectors = common.map(({ vector }) => vector)
  const map = transform(axes, rotation(transform(centred(ofWords), axes), wordVectors))
  const [shift] = transform([mean], map)
  return (rows: Rows) => transform(rows, map).map((row) => normalize(addScaled(row, shift, -1)))
}

/** The classes, and then the commonest terms. A typo gets no row, so that it is corrected. */
function chooseRows(texts: string[][], vectors: Map<string, Float32Array>, rows: number): string[] {
  const deserves = ([term, uses]: [string, number]) =>
    isWord(term) ? vectors.has(term) : uses >= LEAST_USES_OF_NON_WORD
  const commonest = [...countEach(texts.flat())].filter(deserves).sort((a, b) => b[1] - a[1])
  // No term has a space at its start.
  return [...Object.keys(CLASSES).map((name) => ` ${name}`), ...commonest.map(([term]) => term)].slice(0, rows)
}

function firstEmbeddings(terms: string[], taught: Rows): Rows {
  return taught.map((vector, row) => {
    const term = terms[row]
    if (term.startsWith(' ') || isPunctuation(term)) return vector.fill(0)
    addScaled(vector, vector, weightOf(row, HALF_WEIGHT_RANK) - 1)
    return isWord(term) ? vector : addScaled(vector, markOf(term, vector.length, MARK_LENGTH), 1)
  })
}

interface Example {
  steps: Step[]
  target: Float32Array
}

function* batchesOf<Item>(items: Item[]): Generator<Item[]> {
  for (let first = 0; first < items.length; first += BATCH_TEXTS) yield items.slice(first, first + BATCH_TEXTS)
}

function train(learner: Learner, epochs: Example[][], nextTriple: (() => Step[][]) | undefined, advance: Advance) {
  const total = sum(epochs.map(({ length }) => Math.ceil(length / BATCH_TEXTS)))
  let done = 0
  for (const examples of epochs) {
    for (const batch of batchesOf(examples)) {
      const pace = 1 - done++ / total
      const texts = batch.map(({ steps }) => steps)
      learner.learn(texts, imitationLoss(batch.map(({ target }) => target)), pace)
      if (nextTriple && done % BATCHES_PER_TRIPLES === 0) {
        learner.learn(Array.from({ length: BATCH_TEXTS / 3 }, nextTriple).flat(), tripleLoss, pace)
      }
      advance(done / total)
    }
  }
}

function meanCosine(learner: Learner, examples: Example[]): number {
  const cosines = [...batchesOf(examples)].flatMap((batch) =>
    learner.encode(batch.map(({ steps }) => steps)).map((vector, text) => dot(vector, batch[text].target)),
  )
  return sum(cosines) / cosines.length
}

export async function distilEncoder(
  { rows, epochs }: Pick<Plan['encoder'], 'rows' | 'epochs'>,
  { teacher, texts: files, trained, contrasts, wordnet }: EncoderSources,
  stage: Stage,
): Promise<{ encoder: EncoderData; texts: number; heldOutCosine: number }> {
  const random = new Random(1)
  const words = storedTerms(trained)
  const vectors = new Map(words.map(({ word, vector }) => [word, vector]))
  const texts = await stage('Ask the teacher about each text', async (advance) => {
    const read: { terms: string[]; taught: Float32Array }[] = []
    for (const [place, file] of files.entries()) {
      const taught = await teacher(file, (share) => advance((place + share) / files.length))
      for (const [at, text] of file.entries()) read.push({ terms: termsOf(text), taught: taught[at] })
    }
    return random.shuffle(read.filter(({ terms }) => terms.length > 0))
  })
  if (texts.length < 2) throw new InputError('The corpus has too few short sentences to learn from.')

  const { learner, terms, examples, nextTriple } = await stage('Prepare the examples', async () => {
    const [corpus, taught] = [texts.map(({ terms }) => terms), texts.map(({ taught }) => taught)]
    const material = wordnet && { teacher, wordnet, words, texts: corpus }
    const makeTriple =
      contrasts?.patterns.length && material ? await tripleMaker(contrasts, material, random) : undefined
    const counted: Triple[] = makeTriple
      ? Array.from({ length: Math.min(COUNTED_TRIPLES, texts.length) }, makeTriple)
      : []
    const terms = chooseRows([...corpus, ...counted.map(([text]) => termsOf(text))], vectors, rows)

    const table = new StringTable(packStringTable(terms))
    const steps = new Map<string, Step>()
    const vectorOf = (term: string, hasRow: boolean) => (hasRow ? undefined : vectors.get(term))
    const stepFor = (term: string) =>
      steps.get(term) ?? (steps.set(term, stepOf(term, table, vectorOf, trained.dimensions)).get(term) as Step)
    const toWordSpace = await intoWordSpace(taught, words, teacher)
    return {
      learner: new Learner(firstEmbeddings(terms, toWordSpace(await teacher(terms))), random),
      terms,
      examples: toWordSpace(taught).map((target, text) => ({ target, steps: corpus[text].map(stepFor) })),
      nextTriple: makeTriple && (() => makeTriple().map((text) => termsOf(text).map(stepFor))),
    }
  })

  const heldOut = examples.splice(0, Math.ceil(HELD_OUT_SHARE * examples.length))
  const passes = Array.from({ length: epochs }, () => random.shuffle([...examples]))
  await stage('Train the encoder', (advance) => train(learner, passes, nextTriple, advance))
  const encoder = {
    ...learner.store(terms, LARGEST_STORED_CODE),
    ...packCues(words, contrasts, wordnet),
    wordVectors: fingerprintOf(trained),
  }
  return { encoder, texts: examples.length, heldOutCosine: meanCosine(learner, heldOut) }
}
