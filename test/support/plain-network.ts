/** The context network in plain double precision. A layer is a list of units, each its weights and then its bias. */
import { Random } from '../../build/support/random.ts'
import { mapLayers } from '../../functions/engine/network/format.ts'
import { SYMBOL_NAMES } from '../../functions/engine/network/symbols.ts'
import { packStringTable } from '../../functions/engine/structures/string-table.ts'

const applyUnit = (unit, values) => values.reduce((sum, value, at) => sum + value * unit[at], unit[values.length])
const applyLayer = (layer, values) => layer.map((unit) => applyUnit(unit, values))
const sigmoid = (value) => 1 / (1 + Math.exp(-value))

function finalState(weights, direction, symbols) {
  const size = weights[`${direction}Input`].length / 3
  let state = new Array(size).fill(0)
  for (const symbol of symbols) {
    const input = applyLayer(weights[`${direction}Input`], weights.embeddings[symbol])
    const recurrent = applyLayer(weights[`${direction}Recurrent`], state)
    state = state.map((previous, at) => {
      const reset = sigmoid(input[at] + recurrent[at])
      const update = sigmoid(input[size + at] + recurrent[size + at])
      return update * previous + (1 - update) * Math.tanh(input[2 * size + at] + reset * recurrent[2 * size + at])
    })
  }
  return state
}

/** Gives the score of any row between the symbols `before` and the symbols `after`. */
export function plainScorer(weights, before, after) {
  const beside = [...finalState(weights, 'forward', before), ...finalState(weights, 'backward', after.toReversed())]
  const hidden = applyLayer(weights.hidden, beside).map((value) => Math.max(value, 0))
  const predicted = applyLayer(weights.projection, hidden)
  return (row) => applyUnit(weights.outputs[row], predicted)
}

/** The weights of a stored network. */
export function plainWeights({ embeddings, outputs, layers }) {
  const unitsOf = ({ codes, scales, biases }) =>
    Array.from(scales, (scale, unit) => {
      const size = codes.length / scales.length
      const weights = Array.from(codes.subarray(unit * size, (unit + 1) * size), (code) => code * scale)
      return biases ? [...weights, biases[unit]] : weights
    })
  return Object.fromEntries(
    Object.entries({ embeddings, outputs, ...layers }).map(([name, rows]) => [name, unitsOf(rows)]),
  )
}

/** A stored network that has learned nothing. */
export function randomNetwork(sizes, rows) {
  const random = new Random(1)
  const layer = ({ inputs, units }, gain = 2 / Math.sqrt(inputs)) => ({
    codes: Int8Array.from({ length: inputs * units }, () => random.below(255) - 127),
    scales: Float32Array.from({ length: units }, () => ((0.5 + random.next()) * gain) / 127),
    biases: Float32Array.from({ length: units }, () => random.next() - 0.5),
  })
  const table = { inputs: sizes.embeddingSize, units: rows }
  const { codes, scales } = layer(table, 3)
  return {
    ...sizes,
    command: '',
    wordsSeen: 0,
    words: packStringTable(Array.from({ length: rows }, (_, row) => SYMBOL_NAMES[row] ?? `word${row}`)),
    embeddings: { codes, scales },
    outputs: layer(table),
    layers: mapLayers(sizes, (shape) => layer(shape)),
  }
}
