import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { loadKernels } from '../../../../build/artifacts/read.ts'
import { principalAxes, regression, rotation, transform } from '../../../../build/models/distil/algebra.ts'
import { batchesOfAlike } from '../../../../build/models/distil/batches.ts'
import { packCues } from '../../../../build/models/distil/cues.ts'
import { distilEncoder } from '../../../../build/models/distil/encoder.ts'
import { Lexicon } from '../../../../build/models/distil/lexicon.ts'
import { imitationLoss } from '../../../../build/models/distil/losses.ts'
import { sampleTexts } from '../../../../build/models/distil/sentences.ts'
import { distilWords } from '../../../../build/models/distil/words.ts'
import { storedTerms } from '../../../../build/models/vectors/trained.ts'
import { readRecipeWordNet } from '../../../../build/models/wordnet/build.ts'
import { createContext } from '../../../../build/pipeline.ts'
import { loadRecipe } from '../../../../build/sources/recipe.ts'
import { readContrasts } from '../../../../build/sources/vectors/contrasts.ts'
import { readTensor } from '../../../../build/sources/vectors/safetensors.ts'
import { silentStage } from '../../../../build/support/progress.ts'
import { Random } from '../../../../build/support/random.ts'
import { wordsOf } from '../../../../functions/engine/text/tokenize.ts'
import { blend, dot, normalize } from '../../../../functions/engine/vectors/arithmetic.ts'
import { Cues, IS } from '../../../../functions/engine/vectors/cues.ts'
import { Encoder, markOf } from '../../../../functions/engine/vectors/encoder.ts'
import { DIMENSIONS, randomTerms, storedVectors } from '../../../support/encoder.ts'
import { folderWith } from '../../../support/folder.ts'
import { randomVectors } from '../../../support/vectors.ts'

const CORPUS = 'test/fixtures/model/corpus.txt'
const context = await createContext(await loadRecipe('test/fixtures/model/recipe.json'))
const wordnet = await readRecipeWordNet(context)
const words = [...new Set(wordsOf(readFileSync(CORPUS, 'utf8')))]

/** A bag of words, for which `parcel` is `order`. */
const teacher = async (texts) =>
  texts.map((text) => blend(text.split(' ').map((word) => [markOf(word.replace('parcel', 'order'), 96, 1), 1])))

const fileWith = (content) => join(folderWith({ file: content }), 'file')

describe('algebra', () => {
  const rows = randomVectors(300, 12, 1)
  const close = (a, b, digits) => a.forEach((row, at) => void expect(dot(row, b[at])).toBeCloseTo(1, digits))

  test('a product is the plain one', () => {
    const matrix = randomVectors(12, 5, 2)
    const plain = (row, column) => row.reduce((sum, value, at) => sum + value * matrix[at][column], 0)
    for (const [at, row] of transform(rows, matrix).entries()) {
      for (const [column, value] of row.entries()) expect(value).toBeCloseTo(plain(rows[at], column), 5)
    }
  })

  test('a rotation and a regression find the map again', () => {
    const turned = transform(rows, principalAxes(randomVectors(50, 12, 3), 12))
    close(transform(rows, rotation(rows, turned)), turned, 4)
    close(transform(rows, regression(rows, turned)), turned, 0.7)
  })
})

test('word vectors take in what the teacher knows, and a word that only the frequencies have', async () => {
  const known = [...new Set([...words, 'parcel'])]
  const start = {
    words: known,
    dimensions: 8,
    values: Float32Array.from(randomVectors(known.length, 8, 1).flatMap((row) => [...row])),
  }
  const plan = {
    teacher: { tokenizer: '' },
    words: { dimensions: 48, maxWords: 5000, wordnetWeight: 1, tables: [], glossary: [], withheld: [] },
  }
  const frequencies = new Map([['zorblaxes', -5]])
  const sources = { teacher, start, frequencies, wordnet, locate: context.locate, readPieces: async () => () => [0] }
  const vectors = new Map(
    storedTerms(await distilWords(plan, context, sources)).map(({ word, vector }) => [word, vector]),
  )
  expect(vectors.get('zorblaxes')).toHaveLength(48)
  expect(dot(vectors.get('parcel'), vectors.get('order'))).toBeGreaterThan(0.3)
})

test('the encoder imitates a teacher, and learns from contrasts what the teacher cannot see', async () => {
  const random = new Random(1)
  const few = [...new Set(['to', 'car', 'dog', ...words.slice(0, 40)])]
  const texts = [Array.from({ length: 600 }, () => Array.from({ length: 3 }, () => random.pick(few)).join(' '))]
  const sources = { teacher, texts, trained: storedVectors(randomTerms(few)), wordnet }
  const train = async (contrasts) => {
    const { encoder, heldOutCosine } = await distilEncoder(
      { rows: 100, pairs: 20, epochs: 40 },
      { ...sources, contrasts },
      silentStage,
    )
    const encode = (text) => new Encoder(encoder, loadKernels().scan).encode(text.split(' '), () => undefined)
    expect(encoder.dimensions).toBe(DIMENSIONS)
    return { heldOutCosine, reversed: dot(encode('car to dog'), encode('dog to car')) }
  }
  const plain = await train()
  expect(plain.heldOutCosine).toBeGreaterThan(0.95)
  expect(plain.reversed).toBeGreaterThan(0.95)
  expect((await train(await readContrasts(fileWith('1 {a} to {b} <> reversed')))).reversed).toBeLessThan(0.85)
})

test('cues take in inflections, words that are very like a listed one, and the opposite particle', async () => {
  const terms = randomTerms(['dog', 'dogs', 'car', 'auto', 'tree'])
  terms[3].vector = terms[2].vector
  const lines = [
    'quality: dog <> car',
    'particle: up down',
    'opposed: up <> down',
    'denial: give_up',
    'negator: un- under-',
  ]
  const cues = new Cues(packCues(await readContrasts(fileWith(lines.join('\n'))), new Lexicon(terms, wordnet)))
  const toDog = (word) => cues.relation(cues.of(word), cues.of('dog'))
  expect(['dogs', 'car', 'auto', 'tree'].map(toDog)).toEqual([1, -1, -1, 0])
  expect([cues.of('give').kinds, cues.of('give up').kinds]).toEqual([IS.opener, IS.denial])
  expect(cues.find('give down')).toBeDefined()
  expect(['underfed', 'unfed', 'unit'].map((word) => cues.split(word)?.stem)).toEqual(['fed', 'fed', undefined])
})

test('batches hold every example once, among its like', () => {
  const centres = randomVectors(4, 32, 1)
  const examples = randomVectors(203, 32, 2).map((noise, at) => ({
    at,
    target: blend([
      [centres[at % 4], 3],
      [noise, 1],
    ]),
  }))
  const batches = batchesOfAlike(examples, 10, new Random(1))
  expect(batches.map(({ length }) => length)).toEqual([...Array(20).fill(10), 3])
  expect(new Set(batches.flat()).size).toBe(203)
  expect(batches.filter((batch) => batch.every(({ at }) => at % 4 === batch[0].at % 4)).length).toBeGreaterThan(12)
})

test('imitation has the gradient of its formula', () => {
  const [vectors, targets] = [randomVectors(5, 16, 1), randomVectors(5, 16, 2)]
  const share = (rows, a, b) =>
    Math.exp(10 * dot(rows[a], rows[b])) /
    rows.reduce((sum, row, at) => sum + (at === a ? 0 : Math.exp(10 * dot(rows[a], row))), 0)
  const crossEntropy = (rows, a) =>
    rows.reduce((sum, _, b) => sum - (a === b ? 0 : share(targets, a, b) * Math.log(share(rows, a, b))), 0)
  const loss = (rows) => rows.reduce((sum, row, a) => sum + 0.3 * (crossEntropy(rows, a) - dot(row, targets[a])), 0)
  const nudged = (at, step) => vectors.with(0, normalize(vectors[0].with(at, vectors[0][at] + step)))
  for (const [at, slope] of imitationLoss(targets)(vectors)[0].entries()) {
    expect(slope).toBeCloseTo((loss(nudged(at, 0.001)) - loss(nudged(at, -0.001))) / 0.002, 2)
  }
})

test('a larger sample of texts begins with the smaller', async () => {
  const few = await sampleTexts(CORPUS, 5)
  expect(few).toHaveLength(5)
  expect((await sampleTexts(CORPUS, 20)).slice(0, 5)).toEqual(few)
})

test.each([
  ['hot <> cold', 'line 1: expected'],
  ['# Note\n1 {colour} <> {a}', 'line 2: {colour} is no slot'],
  ['colours: red blue', '"colours" is no kind of list'],
  ['quality: hot', 'expected 2 to 8 sides'],
  ['opposed: hot <> <> cold', 'a side is empty'],
  ['negator: no <> yes', 'only action, quality and opposed have sides'],
  ['action: {a} <> b', '{a} is no slot'],
  ['1 a | <> b', 'a text is empty'],
])('the contrasts %j are refused', async (content, message) => {
  await expect(readContrasts(fileWith(content))).rejects.toThrow(message)
})

describe('safetensors', () => {
  const header = Buffer.from(JSON.stringify({ table: { dtype: 'F32', shape: [2, 1], data_offsets: [4, 12] } }))
  const parts = [BigUint64Array.of(BigInt(header.length)), header, Float32Array.of(9, 1.5, -2)]
  const bytes = Buffer.concat(parts.map((part) => Buffer.from(part.buffer, part.byteOffset, part.byteLength)))

  test('a matrix is read by its name', async () => {
    expect(await readTensor(fileWith(bytes), 'table')).toEqual({ rows: 2, values: Float32Array.of(1.5, -2) })
    await expect(readTensor(fileWith(bytes), 'other')).rejects.toThrow('named "other"')
  })

  test.each([bytes.subarray(0, -1), '', 'not a file of tensors'])('damaged file %# is refused', async (content) => {
    await expect(readTensor(fileWith(content), 'table')).rejects.toThrow('not a safetensors file')
  })
})
