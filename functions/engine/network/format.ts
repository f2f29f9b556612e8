/**
 * A context network (context2vec; Melamud, Goldberger and Dagan 2016). One GRU reads a text's embeddings forward and one
 * backward. The two states beside a gap go through `hidden`, a ReLU and `projection` to a vector, and a word's log
 * probability in that gap is the vector's product with the word's row of `outputs`, plus its bias.
 */
import * as v from 'valibot'
import { count, type DataOf, defineFormat, type SectionsOf } from '../artifact/format.ts'
import { stringTableLayout } from '../structures/string-table.ts'
import { FIRST_WORD } from './symbols.ts'

/** Rows are named by 16-bit numbers. */
export const MAX_ROWS = 1 << 16
/** The kernels work on this many units at once. */
export const SIZE_STEP = 32
/** Keeps the edge kernel's sums within 32 bits. */
export const MAX_SIZE = 512

/** A weight is its code times its row's scale. */
const rowsLayout = { codes: Int8Array, scales: Float32Array }
/** A row for each unit that the layer gives. */
const layerLayout = { ...rowsLayout, biases: Float32Array }
export type QuantisedRows = SectionsOf<typeof rowsLayout>
export type QuantisedLayer = SectionsOf<typeof layerLayout>

export interface Sizes {
  embeddingSize: number
  stateSize: number
  hiddenSize: number
}

/** How many values each layer takes and gives. A GRU's units are its reset gates, update gates and new state. */
export const layerShapes = ({ embeddingSize, stateSize, hiddenSize }: Sizes) => ({
  forwardInput: { inputs: embeddingSize, units: 3 * stateSize },
  forwardRecurrent: { inputs: stateSize, units: 3 * stateSize },
  backwardInput: { inputs: embeddingSize, units: 3 * stateSize },
  backwardRecurrent: { inputs: stateSize, units: 3 * stateSize },
  hidden: { inputs: 2 * stateSize, units: hiddenSize },
  projection: { inputs: hiddenSize, units: embeddingSize },
})
export type LayerName = keyof ReturnType<typeof layerShapes>
export type LayerShape = ReturnType<typeof layerShapes>[LayerName]

export function mapLayers<Value>(sizes: Sizes, make: (shape: LayerShape, name: LayerName) => Value) {
  const entries = Object.entries(layerShapes(sizes)).map(([name, shape]) => [name, make(shape, name as LayerName)])
  return Object.fromEntries(entries) as Record<LayerName, Value>
}

export const layerSize = v.pipe(count, v.minValue(SIZE_STEP), v.maxValue(MAX_SIZE), v.multipleOf(SIZE_STEP))

const hasShape = (layer: QuantisedRows & Partial<QuantisedLayer>, { inputs, units }: LayerShape) =>
  layer.codes.length === units * inputs && layer.scales.length === units && (layer.biases?.length ?? units) === units

export const networkFormat = defineFormat({
  kind: 'context-network',
  version: 1,
  meta: {
    embeddingSize: layerSize,
    stateSize: layerSize,
    hiddenSize: layerSize,
    /** What trained it, and on how many words, repeats included. */
    command: v.string(),
    wordsSeen: count,
  },
  sections: {
    /** A word's id is its row. The first rows are those of `symbols.ts`. */
    words: stringTableLayout,
    embeddings: rowsLayout,
    outputs: layerLayout,
    layers: {
      forwardInput: layerLayout,
      forwardRecurrent: layerLayout,
      backwardInput: layerLayout,
      backwardRecurrent: layerLayout,
      hidden: layerLayout,
      projection: layerLayout,
    },
  },
  check: (data) => {
    const table = { inputs: data.embeddingSize, units: data.words.starts.length - 1 }
    return (
      table.units >= FIRST_WORD &&
      table.units <= MAX_ROWS &&
      hasShape(data.embeddings, table) &&
      hasShape(data.outputs, table) &&
      Object.values(mapLayers(data, (shape, name) => hasShape(data.layers[name], shape))).every(Boolean)
    )
  },
})
export type NetworkData = DataOf<typeof networkFormat>
