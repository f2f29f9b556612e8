import { mapLayers } from '../../../functions/engine/network/format.ts'
import { NEGATIVES, SLICE_SYMBOLS } from './batches.ts'
import { Allocator, BIAS_COLUMNS, type Parameters, repeated } from './memory.ts'

/** The matrices that one thread works in. */
export function allocateWorkspace(memory: WebAssembly.Memory, { shape }: Parameters) {
  const { embeddingSize, stateSize, hiddenSize } = shape
  const outputSize = embeddingSize + BIAS_COLUMNS
  const allocator = new Allocator(memory)
  const perSymbol = (columns: number) => allocator.matrix(SLICE_SYMBOLS, columns)
  const direction = () => ({
    embedded: perSymbol(embeddingSize),
    gates: perSymbol(3 * stateSize),
    recurrent: perSymbol(3 * stateSize),
    previous: perSymbol(stateSize),
    states: perSymbol(stateSize),
  })
  return {
    gradients: allocator.weights(shape),
    /** The layers as they were when the batch began, since other threads go on changing them. */
    snapshot: allocator.layers(shape),
    transposed: mapLayers(shape, ({ inputs, units }) => allocator.matrix(units, inputs)),
    forward: direction(),
    backward: direction(),
    beside: perSymbol(2 * stateSize),
    hidden: perSymbol(hiddenSize),
    hiddenGradient: perSymbol(hiddenSize),
    predicted: perSymbol(outputSize),
    predictedGradient: perSymbol(outputSize),
    scores: perSymbol(NEGATIVES),
    negatives: allocator.matrix(NEGATIVES, outputSize),
    negativesTransposed: allocator.matrix(outputSize, NEGATIVES),
    scoreOffsets: repeated(allocator.matrix(1, NEGATIVES), 0),
    zeros: repeated(allocator.matrix(1, Math.max(3 * stateSize, hiddenSize, outputSize, NEGATIVES)), 0),
  }
}
export type Workspace = ReturnType<typeof allocateWorkspace>
