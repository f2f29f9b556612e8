import fc from 'fast-check'
import { describe, expect, test, vi } from 'vitest'
import { loadKernels } from '../../../build/artifacts/read.ts'
import { packPartition, packPartitions } from '../../../build/models/vectors/pack.ts'
import { StringTable } from '../../../functions/engine/structures/string-table.ts'
import { dot, normalize } from '../../../functions/engine/vectors/arithmetic.ts'
import { KEPT } from '../../../functions/engine/vectors/candidates.ts'
import { CLASSES, Encoder, MAX_STEPS, stepOf } from '../../../functions/engine/vectors/encoder.ts'
import * as format from '../../../functions/engine/vectors/format.ts'
import { vectorOperations as operations } from '../../../functions/operations/table/vector.ts'
import { DIMENSIONS, randomTerms, shardsOf, storedVectors, untrainedEncoder } from '../../support/encoder.ts'
import { modelOf } from '../../support/shard-model.ts'
import { ask } from '../../support/test-model.ts'
import { seededRandom } from '../../support/vectors.ts'

const { STATE_SIZE, CONTROL_SIZE, CONTROL_UNIT } = format
const ROWS = 'cancel my subscription order refund not to from truck car dog do please the a'.split(' ')
const terms = randomTerms([...ROWS, 'invoice', 'password'])
const rowOf = (term) => Object.keys(CLASSES).length + ROWS.indexOf(term)
const PAIRS = [
  [rowOf('to'), rowOf('dog')],
  [CLASSES.edge, rowOf('car')],
  [rowOf('my'), CLASSES.rareWord],
]
const data = untrainedEncoder(terms.slice(0, ROWS.length), '', PAIRS).store()

/** The formula in encoder.ts, one number at a time. */
function plainEncode({ codes, scales, controls, gates }, steps) {
  const stateAfter = (rows, offset) =>
    [CLASSES.edge, ...rows].reduce((state, row) => {
      const own = row * CONTROL_SIZE < controls.length ? row : CLASSES.rareWord
      const control = (at) => controls[own * CONTROL_SIZE + offset + at] / CONTROL_UNIT
      return state.map((value, at) => control(at) * value + (1 - control(at)) * control(STATE_SIZE + at))
    }, Array(STATE_SIZE).fill(0))
  const rows = steps.map(({ row }) => row)
  const sum = new Float32Array(DIMENSIONS)
  for (const [place, { row, extra }] of steps.entries()) {
    const states = [
      ...stateAfter(rows.slice(0, place), 0),
      ...stateAfter(rows.slice(place + 1).reverse(), 2 * STATE_SIZE),
    ]
    const pair = PAIRS.findIndex(([first, second]) => first === (rows[place - 1] ?? CLASSES.edge) && second === row)
    const embeddings = pair < 0 ? [row] : [row, scales.length - PAIRS.length + pair]
    for (let at = 0; at < DIMENSIONS; at++) {
      const gate = states.reduce((total, value, unit) => total + value * gates[unit * DIMENSIONS + at], 1)
      sum[at] +=
        gate * embeddings.reduce((total, own) => total + codes[own * DIMENSIONS + at] * scales[own], extra?.[at] ?? 0)
    }
  }
  return normalize(sum)
}

const vectorOf = (term, hasRow) => (hasRow ? undefined : terms.find(({ word }) => word === term)?.vector)
const stepsOf = (text) => text.map((term) => stepOf(term, new StringTable(data.terms), vectorOf, DIMENSIONS))
const texts = fc.array(fc.constantFrom(...ROWS, 'invoice', 'zorblax', '42'), { minLength: 1, maxLength: 12 })

test('the kernel gives what the formula does', () => {
  const random = seededRandom(1)
  const controls = data.controls.slice(0, 10 * CONTROL_SIZE).map(() => random() * CONTROL_UNIT)
  const codes = data.codes.map((code, at) =>
    at < data.codes.length - PAIRS.length * DIMENSIONS ? code : 200 * random() - 100,
  )
  const scales = data.scales.slice().fill(0.002, -PAIRS.length)
  const lively = { ...data, codes, scales, controls, gates: data.gates.map(() => random() - 0.5) }
  const encoder = new Encoder(lively, loadKernels().scan)
  fc.assert(
    fc.property(texts, (text) => dot(encoder.encode(text, vectorOf), plainEncode(lively, stepsOf(text))) > 0.99999),
  )
})

test('a learner can tell two orders apart, and the stored encoder gives its vectors', () => {
  const { learner, store } = untrainedEncoder(terms.slice(0, ROWS.length), '', PAIRS)
  const pair = [stepsOf(['car', 'to', 'dog']), stepsOf(['dog', 'to', 'car'])]
  const apart = ([a, b]) => [
    b.map((value, at) => value - dot(a, b) * a[at]),
    a.map((value, at) => value - dot(a, b) * b[at]),
  ]
  expect(dot(...learner.encode(pair))).toBeGreaterThan(0.95)
  for (let step = 0; step < 100; step++) learner.learn(pair, apart, 0.3)
  expect(dot(...learner.encode(pair))).toBeLessThan(0.3)

  const encoder = new Encoder(store(), loadKernels().scan)
  fc.assert(
    fc.property(texts, (text) => dot(encoder.encode(text, vectorOf), learner.encode([stepsOf(text)])[0]) > 0.998),
  )
})

test('a text longer than the kernel takes counts to its end', () => {
  const encoder = new Encoder(data, loadKernels().scan)
  const long = [...Array(MAX_STEPS).fill('car'), ...Array(3 * MAX_STEPS).fill('dog')]
  expect(dot(encoder.encode(long, vectorOf), encoder.encode(['dog'], vectorOf))).toBeGreaterThan(0.8)
})

describe('a model with an encoder', async () => {
  const shards = {
    ...(await shardsOf('spelling/')),
    ...packPartitions(terms, DIMENSIONS),
    [format.AFFIXES_SHARD]: storedVectors(terms).affixes,
    [format.ENCODER_SHARD]: format.encoderFormat.encode(data),
  }
  const model = modelOf(shards)
  const similarity = async (a, b, asked = model) => (await ask(operations.similarity, { a, b }, asked)).similarity
  const rank = async (query, candidates) => (await ask(operations.rank, { query, candidates }, model)).results

  test('reads a phrase through its typos, and tells names and numbers apart', async () => {
    expect(await similarity('Cancel my subscripton!', 'cancel my subscription')).toBe(1)
    expect(await similarity('order 41', 'order 42')).toBeLessThan(0.95)
    expect(await similarity('my zentrovia order', 'my quorbit order')).toBeLessThan(0.6)
    expect(await similarity('car++', 'car#')).toBeLessThan(0.5)
    expect(await similarity('41 + 42', 'car')).toBeNull()
  })

  test('finds two phrases less similar if they conflict, both ways round', async () => {
    expect(await similarity('car to truck', 'from car to truck')).toBeGreaterThan(0.8)
    expect(await similarity('car to truck', 'truck to car')).toBeLessThan(0.6)
    expect(await similarity('truck to car', 'car to truck')).toBe(await similarity('car to truck', 'truck to car'))
  })

  test('gives the vectors whose product is the similarity', async () => {
    const { results } = await ask(operations.vectorInContext, { texts: ['refund', 'refund my invoice'] }, model)
    expect(results.map(({ via }) => via)).toEqual(['exact', 'phrase'])
    expect(dot(results[0].vector, results[1].vector)).toBeCloseTo(await similarity('refund', 'refund my invoice'), 3)
  })

  test("reads an extending model's word by its new vector", async () => {
    const dog = terms.find(({ word }) => word === 'dog')
    const extended = modelOf({
      ...shards,
      [format.ADDED_SHARD]: packPartition([{ ...dog, word: 'truck' }], DIMENSIONS),
    })
    expect(await similarity('my truck', 'my dog')).toBeLessThan(0.7)
    expect(await similarity('my truck', 'my dog', extended)).toBeGreaterThan(0.95)
  })

  test.each([
    ['do not cancel my order', 'do cancel my order', 'please do not cancel the order'],
    ['car to truck', 'truck to car', 'from car to truck'],
    ['cancel my zentrovia order', 'cancel my quorbit order', 'zentrovia order refund'],
    ['cancel zentrovai', 'cancel quorbit', 'cancel Zentrovia'],
  ])('ranks %j away from %j', async (query, wrong, right) => {
    const [first, second] = await rank(query, [wrong, right])
    expect(first.index).toBe(1)
    expect(first.score).toBeGreaterThan(second.score)
  })

  test('scores the same text 1 among its like, and no text 0', async () => {
    const results = await rank('Cancel my order.', ['cancel the order', 'cancel my order', 'cancel a order', ''])
    expect([results[0], results[3]]).toEqual([
      { index: 1, score: 1 },
      { index: 3, score: 0 },
    ])
  })

  test('encodes a list once, until others have pushed it out, and sees a change to it', async () => {
    const list = ['refund my order', 'my dog']
    const first = await rank('refund', list)
    const encode = vi.spyOn(Encoder.prototype, 'encode')
    const encoded = () => new Set(encode.mock.calls.map(([text]) => text.join(' ')))
    expect(await rank('refund', [...list])).toEqual(first)
    expect(encoded()).toEqual(new Set(['refund']))
    expect((await rank('refund', list.reverse()))[0].index).toBe(1)

    for (let other = 0; other < KEPT.lists; other++) await rank('refund', [`order ${other}`])
    encode.mockClear()
    await rank('refund', list)
    expect(encoded()).toContain('refund my order')
    encode.mockRestore()
  })
})
