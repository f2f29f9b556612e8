/**
 * Word vectors from several teachers. Each knows something that the others miss, and their mistakes are their own, so
 * their views of a word are put side by side and reduced to their principal axes.
 *
 *     start vectors, sentence transformer, language models' embeddings → one space → WordNet → glossary
 */
import { addScaled } from '../../../functions/engine/structures/add-scaled.ts'
import { normalize } from '../../../functions/engine/vectors/arithmetic.ts'
import { PARTS_OF_SPEECH } from '../../../functions/engine/wordnet/terms.ts'
import type { Plan } from '../../recipes/distillation.ts'
import type { Frequencies } from '../../sources/frequencies.ts'
import { type Embeddings, EmbeddingsBuilder, rowOf, rowsByWord } from '../../sources/vectors/embeddings.ts'
import { readTensor } from '../../sources/vectors/safetensors.ts'
import { lemmasOf, type WordNetDatabase } from '../../sources/wordnet/database.ts'
import type { BuildContext } from '../../support/context.ts'
import type { Advance } from '../../support/progress.ts'
import { finishTerms } from '../vectors/build.ts'
import { readLists, type WordLists } from '../vectors/lists.ts'
import { refine } from '../vectors/refine.ts'
import { isZero, type Rows, splitRows, zeroRows } from '../vectors/rows.ts'
import { storeTerms, type TrainedVectors } from '../vectors/trained.ts'
import { chooseTerms } from '../vectors/vocabulary.ts'
import { whiten } from '../vectors/whiten.ts'
import { meanOf, principalAxes, regression, transform } from './algebra.ts'
import type { Pieces, Teacher } from './teacher.ts'

/** Axes are found on the commonest words, since rare ones are mostly noise. */
const SAMPLE_WORDS = 30_000
/** A view keeps this many of its axes, partly whitened so that its first few do not outweigh the rest. */
const VIEW = { axes: 256, whitening: 0.5 }
/** How much each view counts: for a word that its model reads as one piece, and for one that it cuts up. */
const WEIGHTS = {
  start: 1.35,
  teacher: { whole: 1, cut: 0.5 },
  table: { whole: 1, cut: 0.2 },
}
/** Past this rank, a list of frequencies is mostly names and typos. */
const NEW_WORD_RANK = 80_000
/** A rarer inflection than this gives its room to a word that cannot be derived. */
const INFLECTION_RANK = 45_000

function isRareInflection(word: string, rank: number, ranks: Map<string, number>, wordnet?: WordNetDatabase): boolean {
  if (!wordnet || rank < INFLECTION_RANK) return false
  const lemmas = PARTS_OF_SPEECH.flatMap((pos) => lemmasOf(wordnet, word, pos))
  const isIrregular = PARTS_OF_SPEECH.some(
    (pos) => !word.startsWith(wordnet.exceptions[pos].get(word)?.[0].slice(0, -1) ?? ''),
  )
  return !isIrregular && !lemmas.includes(word) && lemmas.some((lemma) => ranks.has(lemma))
}

/** The start vectors in the order of today's frequencies too. The words that only those have get rows of zeros. */
function withNewWords({ start, frequencies, wordnet }: WordSources, lists: WordLists): Embeddings {
  const rows = rowsByWord(start)
  const frequent = [...frequencies.keys()].slice(0, NEW_WORD_RANK)
  const ranks = new Map(rows)
  for (const [rank, word] of frequent.entries()) {
    if (!lists.isCloseToCommonWord(word)) ranks.set(word, Math.min(rank, rows.get(word) ?? rank))
  }
  const merged = new EmbeddingsBuilder(start.dimensions)
  for (const [word, rank] of [...ranks].sort((a, b) => a[1] - b[1])) {
    if (isRareInflection(word, rank, ranks, wordnet)) continue
    const row = rows.get(word)
    merged.add(word).set(row === undefined ? [] : rowOf(start, row))
  }
  return merged.finish()
}

/** Centred, on its principal axes and of unit length. A row of zeros stays so. */
function standardize(view: Rows): Rows {
  const known = view.filter((row) => !isZero(row)).map(normalize)
  const sample = known.slice(0, SAMPLE_WORDS)
  const mean = meanOf(sample)
  for (const row of known) addScaled(row, mean, -1)
  return transform(view, principalAxes(sample, VIEW.axes, VIEW.whitening)).map(normalize)
}

/** Language models mark the start of a word by the space before it. */
const piecesOfWords = (words: string[], piecesOf: Pieces) => words.map((word) => piecesOf(` ${word}`))

function weigh(view: Rows, pieces: number[][], { whole, cut }: { whole: number; cut: number }): Rows {
  return view.map((row, word) => addScaled(row, row, (pieces[word].length === 1 ? whole : cut) - 1))
}

async function tableView(words: string[], table: Plan['words']['tables'][number], { locate, readPieces }: WordSources) {
  const { rows, values } = await readTensor(locate(table.file), table.tensor)
  const embeddings = standardize(splitRows(values, rows))
  const pieces = piecesOfWords(words, await readPieces(locate(table.tokenizer)))
  const view = zeroRows(words.length, embeddings[0].length)
  for (const [word, ids] of pieces.entries()) for (const id of ids) addScaled(view[word], embeddings[id], 1)
  return weigh(view.map(normalize), pieces, WEIGHTS.table)
}

function fuse(views: Rows[], dimensions: number): Rows {
  const widths = views.map(([{ length }]) => length)
  const width = widths.reduce((sum, columns) => sum + columns)
  const joined = zeroRows(views[0].length, Math.max(dimensions, width))
  for (let view = 0, column = 0; view < views.length; column += widths[view++]) {
    for (const [word, row] of views[view].entries()) joined[word].set(row, column)
  }
  const fused = transform(joined, principalAxes(joined.slice(0, SAMPLE_WORDS), dimensions))
  whiten(fused)
  return fused
}

/** The teacher's reading of each synset's words and definition, in the space of the word vectors. */
async function readSynsets({ synsets }: WordNetDatabase, teacher: Teacher, toWordSpace: Rows, advance: Advance) {
  const texts = synsets.map(({ lemmas, definition }) => `${lemmas.join(', ').replaceAll('_', ' ')}: ${definition}`)
  const read = await teacher(texts, advance)
  const mean = meanOf(read)
  for (const row of read) addScaled(row, mean, -1)
  return transform(read, toWordSpace).map(normalize)
}

export interface WordSources {
  /** For the plan's references. */
  locate: BuildContext['locate']
  readPieces(tokenizer: string): Promise<Pieces>
  teacher: Teacher
  start: Embeddings
  frequencies: Frequencies
  wordnet?: WordNetDatabase
}

export async function distilWords(plan: Plan, context: BuildContext, sources: WordSources): Promise<TrainedVectors> {
  const { stage } = context
  const { locate, readPieces, teacher, start, wordnet } = sources
  const { dimensions, maxWords, wordnetWeight, tables } = plan.words
  const files = { glossary: plan.words.glossary.map(locate), withheld: plan.words.withheld.map(locate) }
  const lists = await stage('Read the word lists', () => readLists(context, { wordnet }, files))
  const terms = await stage('Choose the words that get vectors', () => {
    const embeddings = withNewWords(sources, lists)
    const room = Math.max(1, maxWords - lists.glossary.length)
    return chooseTerms({ embeddings, startWords: start.words, wordnet }, lists, room)
  })
  const words = terms.map(({ word }) => word)

  const taught = await stage('Ask the teacher about each word', (advance) => teacher(words, advance))
  const views = [
    standardize(terms.map(({ vector }) => vector)).map((row) => addScaled(row, row, WEIGHTS.start - 1)),
    weigh(standardize(taught), piecesOfWords(words, await readPieces(locate(plan.teacher.tokenizer))), WEIGHTS.teacher),
  ]
  for (const table of tables) views.push(await stage(`Read ${table.tensor}`, () => tableView(words, table, sources)))
  const vectors = await stage('Join the views of each word', () => fuse(views, dimensions))
  const fused = terms.map((term, word) => ({ ...term, vector: vectors[word] }))

  if (wordnet && wordnetWeight > 0) {
    const toWordSpace = regression(taught.slice(0, SAMPLE_WORDS), vectors.slice(0, SAMPLE_WORDS))
    const readings = await stage('Ask the teacher about each synset', (advance) =>
      readSynsets(wordnet, teacher, toWordSpace, advance),
    )
    await stage('Refine the vectors with WordNet', (advance) =>
      refine(fused, wordnet, wordnetWeight, advance, readings),
    )
  }
  return stage('Learn the affixes', () => {
    const finished = finishTerms(fused, lists, dimensions, wordnet)
    return storeTerms(finished.terms, finished.affixes)
  })
}
