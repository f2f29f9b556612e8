/**
 * Says how likely each word is in a gap of a text. `read` the text's symbols once; then `focus` on a gap, and ask for
 * `logProb` of one word or `logProbs` of a run of a list, such as a word's neighbours. Scores are natural logs, and
 * training has made them sum to about 1 over all rows. Each GRU reads only as far as the gaps that are focused on need.
 *
 * It holds one text at a time, so a caller must not await anything between `read` and its last question.
 */
import { StringTable } from '../structures/string-table.ts'
import { type LayerName, type LayerShape, mapLayers, type NetworkData, type Sizes } from './format.ts'

export const MAX_SYMBOLS = 256
/** The most words that `logProbOfRun` puts in one gap. */
export const MAX_RUN = 32

/** The integer that stands for 1. A thousand products of it with a code still fit in 32 bits. */
const UNIT = 8192
/** The first rows are three in four of a request's symbols, so their input layers' products are kept once made. */
const COMMON_ROWS = 384
/** `logProbs` hands the kernel this many rows at once. */
const LIST_ROWS = 256
const PAGE_BYTES = 1 << 16
const LINE_BYTES = 64
const SHORT_BYTES = 2
const FLOAT_BYTES = 4

interface Kernel {
  arrangeWeights(layer: number, codes: number, inputs: number, units: number): void
  applyLayer(to: number, layer: number, from: number, inputScale: number, inputs: number, units: number): void
  applyLayerToZeros(to: number, layer: number, units: number): void
  widen(to: number, codes: number, length: number): void
  join(to: number, left: number, right: number, size: number): void
  quantise(to: number, from: number, length: number, floor: number): number
  step(state: number, previous: number, input: number, inputScale: number, recurrent: number, size: number): void
  score(vector: number, scale: number, row: number): number
  scoreAll(vector: number, scale: number, list: number, count: number): void
}

type Layer = LayerShape & { at: number }

/** The kernel's addresses. */
function layOut(sizes: Sizes, rows: number) {
  const { embeddingSize, stateSize, hiddenSize } = sizes
  const widest = Math.max(embeddingSize, 3 * stateSize, hiddenSize)
  let end = 0
  const take = (bytes: number) => {
    const at = end
    end += Math.ceil(bytes / LINE_BYTES) * LINE_BYTES
    return at
  }
  const layers = mapLayers(sizes, (shape) => ({
    ...shape,
    at: take(shape.units * (2 * FLOAT_BYTES + shape.inputs)),
  }))
  const gru = (input: Layer, recurrent: Layer) => ({
    input,
    recurrent,
    /** A state for each place of the text, and then for each word of a run. */
    states: take((MAX_SYMBOLS + MAX_RUN) * stateSize * SHORT_BYTES),
    /** The products of each common row, and then of the last other row. */
    products: take((COMMON_ROWS + 1) * input.units * SHORT_BYTES),
    /** 0 until a row's products are made. */
    productScales: new Float32Array(COMMON_ROWS + 1),
    /** Nearly every text starts with the same symbol, so the recurrent products of the state after it are kept. */
    first: { row: -1, products: take(recurrent.units * FLOAT_BYTES) },
  })
  return {
    layers,
    forward: gru(layers.forwardInput, layers.forwardRecurrent),
    backward: gru(layers.backwardInput, layers.backwardRecurrent),
    /** The codes of the symbol that is being read. */
    embeddingCodes: take(embeddingSize),
    outputCodes: take(rows * embeddingSize),
    outputScales: take(rows * FLOAT_BYTES),
    outputBiases: take(rows * FLOAT_BYTES),
    emptyState: take(stateSize * SHORT_BYTES),
    inputs: take(widest * SHORT_BYTES),
    units: take(widest * FLOAT_BYTES),
    inputUnits: take(3 * stateSize * FLOAT_BYTES),
    /** The vector of the gap of one symbol after each place, and then that of the last wider gap. */
    predictions: take((MAX_SYMBOLS + 1) * embeddingSize * SHORT_BYTES),
    inRun: take(embeddingSize * SHORT_BYTES),
    list: take(LIST_ROWS * FLOAT_BYTES),
    /** A layer's codes wait here to be arranged. */
    codes: take(Math.max(...Object.values(layers).map(({ inputs, units }) => inputs * units))),
    end,
  }
}
type Addresses = ReturnType<typeof layOut>
type Gru = Addresses['forward']

export class ContextNetwork {
  /** A word's id is its row. */
  readonly words: StringTable
  readonly #kernel: Kernel
  readonly #at: Addresses
  readonly #stateSize: number
  readonly #embeddings: NetworkData['embeddings']
  readonly #outputCodes: Int8Array
  /** 1 for each row of the outputs that the kernel has been given. */
  readonly #hasOutput: Uint8Array
  readonly #bytes: Int8Array
  /** Two views of one list: rows go in, and scores come out. */
  readonly #listRows: Uint32Array
  readonly #listScores: Float32Array
  readonly #embeddingSize: number
  /** Of each prediction, or 0 until it is made for the text in hand. */
  readonly #predictionScales = new Float32Array(MAX_SYMBOLS + 1)
  readonly #rows = new Int32Array(MAX_SYMBOLS)
  #length = 0
  /** The forward GRU has read the places before this one, and the backward GRU those from that one on. */
  #forwardEnd = 0
  #backwardStart = 0
  #focused = 0
  #focusedScale = 0

  /** Keeps `data`, and copies a word's rows to the kernel only when they are needed: most never are. */
  constructor(data: NetworkData, kernel: WebAssembly.Module) {
    const { words, embeddings, outputs, embeddingSize } = data
    const at = layOut(data, outputs.scales.length)
    const memory = new WebAssembly.Memory({ initial: Math.ceil(at.end / PAGE_BYTES) })
    const { outputCodes, outputScales, outputBiases } = at
    const constants = { unit: UNIT, embeddingSize, outputCodes, outputScales, outputBiases }
    const { exports } = new WebAssembly.Instance(kernel, { env: { memory }, 'network.kernel': constants })
    this.words = new StringTable(words)
    this.#kernel = exports as unknown as Kernel
    this.#at = at
    this.#stateSize = data.stateSize
    this.#embeddingSize = embeddingSize
    this.#embeddings = embeddings
    this.#outputCodes = outputs.codes
    this.#hasOutput = new Uint8Array(outputs.scales.length)
    this.#bytes = new Int8Array(memory.buffer)
    this.#listRows = new Uint32Array(memory.buffer, at.list, LIST_ROWS)
    this.#listScores = new Float32Array(memory.buffer, at.list, LIST_ROWS)

    const floats = new Float32Array(memory.buffer)
    floats.set(outputs.scales, outputScales / FLOAT_BYTES)
    floats.set(outputs.biases, outputBiases / FLOAT_BYTES)
    for (const [name, layer] of Object.entries(at.layers)) {
      const { codes, scales, biases } = data.layers[name as LayerName]
      floats.set(scales, layer.at / FLOAT_BYTES)
      floats.set(biases, layer.at / FLOAT_BYTES + layer.units)
      this.#bytes.set(codes, at.codes)
      this.#kernel.arrangeWeights(layer.at, at.codes, layer.inputs, layer.units)
    }
  }

  /** Takes the first `length` of `rows` as the text. The first and the last are only context, and are usually `EDGE`. */
  read(rows: ArrayLike<number>, length: number) {
    if (length > MAX_SYMBOLS) throw new RangeError(`A network reads up to ${MAX_SYMBOLS} symbols, not ${length}`)
    for (let place = 0; place < length; place++) this.#rows[place] = rows[place]
    this.#length = length
    this.#forwardEnd = 0
    this.#backwardStart = length
    this.#predictionScales.fill(0, 0, length)
  }

  /** As `read`, for an edited form of the text in hand. It keeps the states that the edits leave true, and says if there were any. */
  revise(rows: ArrayLike<number>, length: number): boolean {
    const old = this.#rows
    const isAligned = length === this.#length
    let start = 0
    while (start < Math.min(length, this.#length) && old[start] === rows[start]) start++
    if (isAligned && start === length) return false
    let end = length
    while (isAligned && old[end - 1] === rows[end - 1]) end--

    const forwardEnd = Math.min(this.#forwardEnd, start)
    const backwardStart = isAligned ? Math.max(this.#backwardStart, end) : length
    this.read(rows, length)
    this.#forwardEnd = forwardEnd
    this.#backwardStart = backwardStart
    return true
  }

  /** Takes the one or more symbols between the places `before` and `after` for a gap that one word fills. */
  focus(before: number, after: number) {
    const { forward, backward, predictions } = this.#at
    this.#readUpTo(before, after)
    const scales = this.#predictionScales
    const slot = after === before + 2 ? before : MAX_SYMBOLS
    this.#focused = predictions + slot * this.#embeddingSize * SHORT_BYTES
    if (slot === MAX_SYMBOLS || scales[slot] === 0)
      scales[slot] = this.#predict(this.#focused, this.#stateAt(forward, before), this.#stateAt(backward, after))
    this.#focusedScale = scales[slot]
  }

  logProb(row: number): number {
    return this.#kernel.score(this.#focused, this.#focusedScale, this.#output(row))
  }

  /** Writes the `logProb` of `rows[start .. end)` to `out`, from `out[0]` on. */
  logProbs(rows: ArrayLike<number>, start: number, end: number, out: Float32Array) {
    const listRows = this.#listRows
    const listScores = this.#listScores
    for (let first = start; first < end; first += LIST_ROWS) {
      const count = Math.min(LIST_ROWS, end - first)
      for (let at = 0; at < count; at++) listRows[at] = this.#output(rows[first + at])
      this.#kernel.scoreAll(this.#focused, this.#focusedScale, this.#at.list, count)
      for (let at = 0; at < count; at++) out[first - start + at] = listScores[at]
    }
  }

  /** For several words in one gap: the sum of each one's log probability given the others. The focus stays. */
  logProbOfRun(before: number, after: number, rows: readonly number[]): number {
    if (rows.length > MAX_RUN) throw new RangeError(`A run has up to ${MAX_RUN} words, not ${rows.length}`)
    this.#readUpTo(before, after)
    const { forward, backward, inRun } = this.#at
    const last = rows.length - 1
    for (let word = last, state = this.#stateAt(backward, after); word > 0; word--) {
      state = this.#step(backward, state, rows[word], MAX_SYMBOLS + word)
    }
    let logProb = 0
    for (let word = 0, left = this.#stateAt(forward, before); word <= last; word++) {
      const right = this.#stateAt(backward, word === last ? after : MAX_SYMBOLS + word + 1)
      logProb += this.#kernel.score(inRun, this.#predict(inRun, left, right), this.#output(rows[word]))
      if (word < last) left = this.#step(forward, left, rows[word], MAX_SYMBOLS + word)
    }
    return logProb
  }

  /** Brings each GRU to its side of a gap. */
  #readUpTo(before: number, after: number) {
    if (!(before >= 0 && before + 1 < after && after < this.#length))
      throw new RangeError(`No gap lies between ${before} and ${after} in a text of ${this.#length} symbols`)
    const { forward, backward } = this.#at
    while (this.#forwardEnd <= before) this.#readPlace(forward, this.#forwardEnd++, 0)
    while (this.#backwardStart > after) this.#readPlace(backward, --this.#backwardStart, this.#length - 1)
  }

  /** `origin` is the place where this GRU starts. */
  #readPlace(gru: Gru, place: number, origin: number) {
    const { units, emptyState } = this.#at
    const { recurrent, first } = gru
    const previous = place === origin ? emptyState : this.#stateAt(gru, place + Math.sign(origin - place))
    if (place === origin) this.#kernel.applyLayerToZeros(units, recurrent.at, recurrent.units)
    else if (Math.abs(place - origin) > 1) this.#apply(units, recurrent, previous, 1 / UNIT)
    else {
      if (first.row !== this.#rows[origin]) this.#apply(first.products, recurrent, previous, 1 / UNIT)
      first.row = this.#rows[origin]
      this.#bytes.copyWithin(units, first.products, first.products + recurrent.units * FLOAT_BYTES)
    }
    this.#advance(gru, previous, this.#rows[place], place)
  }

  #copyRow(codes: Int8Array, row: number, to: number) {
    this.#bytes.set(codes.subarray(row * this.#embeddingSize, (row + 1) * this.#embeddingSize), to)
  }

  /** Gives `row` back, once the kernel can score it. */
  #output(row: number): number {
    if (this.#hasOutput[row] === 0) {
      this.#copyRow(this.#outputCodes, row, this.#at.outputCodes + row * this.#embeddingSize)
      this.#hasOutput[row] = 1
    }
    return row
  }

  #stateAt({ states }: Gru, place: number): number {
    return states + place * this.#stateSize * SHORT_BYTES
  }

  #apply(to: number, { at, inputs, units }: Layer, from: number, scale: number) {
    this.#kernel.applyLayer(to, at, from, scale, inputs, units)
  }

  /** Writes the input layer's products for a row, and gives their scale. */
  #embed(to: number, input: Layer, row: number): number {
    const { inputs, inputUnits, embeddingCodes } = this.#at
    this.#copyRow(this.#embeddings.codes, row, embeddingCodes)
    this.#kernel.widen(inputs, embeddingCodes, input.inputs)
    this.#apply(inputUnits, input, inputs, this.#embeddings.scales[row])
    return this.#kernel.quantise(to, inputUnits, input.units, Number.NEGATIVE_INFINITY)
  }

  /** Reads one symbol. Gives the address of the new state, which is kept at `place`. */
  #step(gru: Gru, previous: number, row: number, place: number): number {
    this.#apply(this.#at.units, gru.recurrent, previous, 1 / UNIT)
    return this.#advance(gru, previous, row, place)
  }

  /** The rest of a step, once `units` holds the recurrent products. */
  #advance(gru: Gru, previous: number, row: number, place: number): number {
    const { input, productScales } = gru
    const slot = Math.min(row, COMMON_ROWS)
    const products = gru.products + slot * input.units * SHORT_BYTES
    if (slot === COMMON_ROWS || productScales[slot] === 0) productScales[slot] = this.#embed(products, input, row)
    const state = this.#stateAt(gru, place)
    this.#kernel.step(state, previous, products, productScales[slot], this.#at.units, this.#stateSize)
    return state
  }

  /** Writes the vector that two states predict, and gives its scale. */
  #predict(to: number, left: number, right: number): number {
    const { inputs, units, layers } = this.#at
    this.#kernel.join(inputs, left, right, this.#stateSize)
    this.#apply(units, layers.hidden, inputs, 1 / UNIT)
    this.#apply(units, layers.projection, inputs, this.#kernel.quantise(inputs, units, layers.hidden.units, 0))
    return this.#kernel.quantise(to, units, layers.projection.units, Number.NEGATIVE_INFINITY)
  }
}
