import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { Batches, CONFUSABLES } from '../../../../build/models/network/batches.ts'
import { Learner, NORMALISER_PENALTY, PAIR_ODDS, PAIR_WEIGHT } from '../../../../build/models/network/learner.ts'
import { allocateParameters, createMemory, viewRow } from '../../../../build/models/network/memory.ts'
import { TextCollector } from '../../../../build/models/network/text.ts'
import { Weights } from '../../../../build/models/network/weights.ts'
import { allocateWorkspace } from '../../../../build/models/network/workspace.ts'
import { kernelPath } from '../../../../build/support/paths.ts'
import { Random } from '../../../../build/support/random.ts'
import { compileKernel } from '../../../../build/support/threads.ts'
import { FIRST_PREDICTED, SYMBOL_NAMES } from '../../../../functions/engine/network/symbols.ts'
import { packStringTable } from '../../../../functions/engine/structures/string-table.ts'
import { plainScorer } from '../../../support/plain-network.ts'

const SIZES = { embeddingSize: 32, stateSize: 64, hiddenSize: 32 }
const letters = [...'abcdefg']
// More words than there are negatives, each with more confusables than are drawn.
const words = letters.flatMap((a) => letters.flatMap((b) => letters.map((c) => a + b + c)))

function setUp(kernel) {
  const random = new Random(3)
  const collector = new TextCollector()
  for (let line = 0; line < 40; line++) {
    collector.add(`${Array.from({ length: 1 + (line % 4) }, () => random.pick(words)).join(line % 3 ? ' ' : ', ')} 7.`)
  }
  const text = collector.finish({ minCount: 1, start: { words: packStringTable([...SYMBOL_NAMES, ...words]) } })
  const batches = new Batches(text, 1)
  const slices = [...batches.next(24), ...batches.next(4)]
  const memory = createMemory()
  const parameters = allocateParameters(memory, { ...SIZES, rowCount: text.words.length })
  const workspace = allocateWorkspace(memory, parameters)
  new Weights(memory, parameters).initialise(text, 1)
  for (const matrix of [...Object.values(parameters.dense.layers), parameters.embeddings]) {
    for (let row = 0; row < matrix.rows; row++) {
      const values = viewRow(memory, matrix, row)
      values.set(values.map((value) => value + 0.3 * (random.next() - 0.5)))
    }
  }

  const rowsOf = (matrix) => Array.from({ length: matrix.rows }, (_, row) => [...viewRow(memory, matrix, row)])
  const unitsOf = (layer) =>
    rowsOf(layer)[0].map((_, unit) => Array.from({ length: layer.rows }, (_, row) => viewRow(memory, layer, row)[unit]))
  const plain = ({ embeddings, outputs, dense }) => ({
    embeddings: rowsOf(embeddings),
    outputs: rowsOf(outputs).map((row) => row.slice(0, SIZES.embeddingSize + 1)),
    ...Object.fromEntries(Object.entries(dense.layers).map(([name, layer]) => [name, unitsOf(layer)])),
  })
  const learner = new Learner(kernel, memory, parameters, workspace)
  return { slices, learner, weights: plain(parameters), gradients: () => plain(workspace.gradients) }
}

function* gapsOf(weights, slices) {
  for (const slice of slices) {
    const { starts, context, targets } = slice
    for (const [passage, end] of starts.slice(1).entries()) {
      for (let place = starts[passage]; place < end; place++) {
        if (targets[place] < FIRST_PREDICTED) continue
        const score = plainScorer(
          weights,
          [...context.slice(starts[passage], place)],
          [...context.slice(place + 1, end)],
        )
        yield { slice, place, score, word: targets[place] }
      }
    }
  }
}

function plainLoss(weights, slices) {
  let loss = 0
  for (const { slice, place, score, word } of gapsOf(weights, slices)) {
    const exact = [word]
    for (let at = place * CONFUSABLES; at < (place + 1) * CONFUSABLES && slice.pairWeights[at] > 0; at++) {
      const odds = Math.exp(score(slice.confusables[at]) - score(word))
      loss +=
        PAIR_WEIGHT * slice.pairWeights[at] * (PAIR_ODDS * Math.log1p(odds / PAIR_ODDS) + Math.log1p(odds * PAIR_ODDS))
      exact.push(slice.confusables[at])
    }
    let normaliser = exact.reduce((sum, row) => sum + Math.exp(score(row)), 0)
    for (const [at, row] of slice.negatives.entries()) {
      if (!exact.includes(row)) normaliser += Math.exp(score(row)) / slice.chances[at]
    }
    loss += Math.log(normaliser) - score(word) + NORMALISER_PENALTY * Math.log(normaliser) ** 2
  }
  return loss
}

describe.each([
  ['the fastest kernel', () => compileKernel('network-training')],
  ['the plain kernel', () => new WebAssembly.Module(readFileSync(kernelPath('network-training-plain')))],
])('%s', (_, compile) => {
  test('gives the gradients of the plain loss, for every matrix', () => {
    const { slices, learner, weights, gradients } = setUp(compile())
    // An earlier batch must leave nothing behind.
    learner.computeGradients(slices.toReversed())
    learner.update({ layers: 0, embeddings: 0, outputs: 0 })
    learner.computeGradients(slices)
    const random = new Random(5)
    const step = 1e-6
    const loss = plainLoss(weights, slices)
    for (const [name, gradient] of Object.entries(gradients())) {
      const direction = gradient.map((row) => row.map(() => random.next() - 0.5))
      const moved = weights[name].map((row, at) => row.map((weight, column) => weight + step * direction[at][column]))
      const slope = (plainLoss({ ...weights, [name]: moved }, slices) - loss) / step
      const steps = direction.flat()
      const claimed = gradient.flat().reduce((sum, value, at) => sum + value * steps[at], 0)
      expect(claimed / slope, name).toBeCloseTo(1, 2)
    }
  })

  test('measures the loss of a full softmax', () => {
    const { slices, learner, weights } = setUp(compile())
    const rows = [...weights.outputs.keys()].slice(FIRST_PREDICTED)
    const losses = [...gapsOf(weights, slices)].map(
      ({ score, word }) => Math.log(rows.reduce((sum, row) => sum + Math.exp(score(row)), 0)) - score(word),
    )
    expect(learner.evaluate(slices)).toBeCloseTo(losses.reduce((sum, loss) => sum + loss) / losses.length, 3)
  })
})
