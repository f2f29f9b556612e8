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
import { type Contrasts, noContrasts } from '../../sources/vectors/contrasts.ts'
import type { WordNetDatabase } from '../../sources/wordnet/database.ts'
import { sum } from '../../support/arithmetic.ts'
import { InputError } from '../../support/error.ts'
import type { Advance, Stage } from '../../support/progress.ts'
import { Random } from '../../support/random.ts'
import type { Rows } from '../vectors/rows.ts'
import { fingerprintOf, LARGEST_STORED_CODE, storedTerms, type TrainedVectors } from '../vectors/trained.ts'
import type { Term } from '../vectors/vocabulary.ts'
import { meanOf, principalAxes, rotation, transform } from './algebra.ts'
import { batchesOfAlike } from './batches.ts'
import { packCues } from './cues.ts'
import { BATCH_TEXTS, Learner, type Pair } from './learner.ts'
import { Lexicon } from './lexicon.ts'
import { imitationLoss, tripleLoss } from './losses.ts'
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

/** The commonest pairs of rows. */
function choosePairs(examples: Example[], rows: number, count: number): Pair[] {
  const keys = examples.flatMap(({ steps }) =>
    steps.map(({ row }, at) => (steps[at - 1]?.row ?? CLASSES.edge) * rows + row),
  )
  const commonest = [...countEach(keys)].sort((a, b) => b[1] - a[1]).slice(0, count)
  return commonest.map(([key]) => [Math.floor(key / rows), key % rows])
}

function train(learner: Learner, batches: Example[][], nextTriple: (() => Step[][]) | undefined, advance: Advance) {
  for (const [done, batch] of batches.entries()) {
    const pace = 1 - done / batches.length
    const texts = batch.map(({ steps }) => steps)
    learner.learn(texts, imitationLoss(batch.map(({ target }) => target)), pace)
    if (nextTriple && done % BATCHES_PER_TRIPLES === 0) {
      learner.learn(Array.from({ length: BATCH_TEXTS / 3 }, nextTriple).flat(), tripleLoss, pace)
    }
    advance((done + 1) / batches.length)
  }
}

const meanCosine = (learner: Learner, examples: Example[]) =>
  sum(examples.map(({ steps, target }) => dot(learner.encode([steps])[0], target))) / examples.length

export async function distilEncoder(
  { rows, pairs, epochs }: Pick<Plan['encoder'], 'rows' | 'pairs' | 'epochs'>,
  { teacher, texts: files, trained, contrasts, wordnet }: EncoderSources,
  stage: Stage,
): Promise<{ encoder: EncoderData; texts: number; heldOutCosine: number }> {
  const random = new Random(1)
  const words = storedTerms(trained)
  const vectors = new Map(words.map(({ word, vector }) => [word, vector]))
  const lexicon = contrasts && wordnet && new Lexicon(words, wordnet)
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
    const material = lexicon && { lexicon, words, texts: corpus }
    const makeTriple = contrasts?.patterns.length && material ? tripleMaker(contrasts, material, random) : undefined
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
    const examples = toWordSpace(taught).map((target, text) => ({ target, steps: corpus[text].map(stepFor) }))
    const embeddings = firstEmbeddings(terms, toWordSpace(await teacher(terms)))
    return {
      learner: new Learner(embeddings, choosePairs(examples, terms.length, pairs), random),
      terms,
      examples,
      nextTriple: makeTriple && (() => makeTriple().map((text) => termsOf(text).map(stepFor))),
    }
  })

  const heldOut = examples.splice(0, Math.ceil(HELD_OUT_SHARE * examples.length))
  const batches = await stage('Batch the texts that are alike', () =>
    Array.from({ length: epochs }, () => random.shuffle(batchesOfAlike(examples, BATCH_TEXTS, random))).flat(),
  )
  await stage('Train the encoder', (advance) => train(learner, batches, nextTriple, advance))
  const encoder = {
    ...learner.store(terms, LARGEST_STORED_CODE),
    ...packCues(contrasts ?? noContrasts(), lexicon),
    wordVectors: fingerprintOf(trained),
  }
  return { encoder, texts: examples.length, heldOutCosine: meanCosine(learner, heldOut) }
}
