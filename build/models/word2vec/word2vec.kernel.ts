/**
 * Word2vec with negative sampling. Skip-gram and CBOW are the same step: the mean of some input rows (the sources) is
 * drawn toward some output rows (the positives) and pushed from a few random ones (the negatives).
 *
 *               sources                positives
 *   skip-gram   the centre word        the words around it
 *   CBOW        the words around it    the centre word
 *
 * The positives of a step share a draw of negatives, which weighs as much as a draw for each of them would.
 * Threads update the shared rows without locks, as the original word2vec does, and the busiest through copies.
 */
import { addressOf, visitRows } from './copies.kernel'
import { dotFour, entry, exchange, gather, LANES, multiplyAdd, put, scatter } from './rows.kernel'

export { mergeCopies } from './copies.kernel'
export { prefetched } from './rows.kernel'

// Settings, and the addresses of the arrays that `memory.ts` describes.
declare const isCbow: bool
declare const window: u32
declare const negatives: u32
declare const wordCount: u32
declare const stretch: i32
declare const poolSize: u32
declare const firstOutput: u32
declare const partStarts: u32
declare const parts: u32
declare const plasticities: u32
declare const keepChances: u32
declare const noise: u32
declare const block: u32
declare const pool: u32
declare const visitedRows: u32
declare const hidden: u32
declare const gradient: u32
declare const sources: u32
declare const sourceShares: u32
declare const sourceSteps: u32
declare const targets: u32
declare const targetSteps: u32

const BREAK = -1
/** A shared draw learns at the summed rate of its positives. From twice this it would overshoot, so more are drawn. */
const RATE_PER_DRAW: f32 = 0.125

let randomState: u64 = 0
let oldestInPool: u32 = 0

/** The high half of Knuth's MMIX generator. */
function random(): u32 {
  // biome-ignore lint/correctness/noPrecisionLoss: in AssemblyScript these are 64-bit integers
  randomState = randomState * 6364136223846793005 + 1442695040888963407
  return u32(randomState >> 32)
}

function randomBelow(limit: u32): u32 {
  return u32((u64(random()) * u64(limit)) >> 32)
}

function outputRow(word: u32): u32 {
  return addressOf(firstOutput + word)
}

/**
 * Negatives come from a pool that fits the processor's cache. Each word replaces the oldest with a fresh draw by
 * Walker's alias method, so they keep their distribution and a step waits for one row from memory, not for all.
 */
function renewPool(): u32 {
  const word = randomBelow(wordCount)
  const row = firstOutput + select(word, entry(noise, 2 * word + 1), random() < entry(noise, 2 * word))
  put<u32>(pool, oldestInPool, addressOf(row))
  oldestInPool = select<u32>(0, oldestInPool + 1, oldestInPool + 1 === poolSize)
  return row
}

export function seed(value: u32): void {
  randomState = value
  for (let slot: u32 = 0; slot < poolSize; slot++) renewPool()
}

/** 1 / (1 + e^-x), with e^-x as 2^whole × 2^fraction: exponent bits and a cubic. Right to 2 parts in 100,000. */
function sigmoid(x: v128): v128 {
  const power = f32x4.pmin(f32x4.pmax(f32x4.mul(x, f32x4.splat(-Mathf.LOG2E)), f32x4.splat(-24)), f32x4.splat(24))
  const whole = f32x4.floor(power)
  const fraction = f32x4.sub(power, whole)
  let cubic = multiplyAdd(fraction, f32x4.splat(0.07802452), f32x4.splat(0.22606716))
  cubic = multiplyAdd(fraction, cubic, f32x4.splat(0.69583356))
  cubic = multiplyAdd(fraction, cubic, f32x4.splat(0.99992522))
  const exponential = i32x4.add(cubic, i32x4.shl(i32x4.trunc_sat_f32x4_s(whole), 23))
  return f32x4.div(f32x4.splat(1), f32x4.add(f32x4.splat(1), exponential))
}

/** Learns from the first `sourceCount` sources and the first `positives` targets. */
function step(sourceCount: u32, positives: u32, rate: f32): void {
  let input = entry(sources, 0)
  if (sourceCount > 1) {
    input = hidden
    gather(hidden, sources, sourceShares, sourceCount)
  }

  const draws = min(positives, max(1, u32((rate * f32(positives)) / RATE_PER_DRAW)))
  const count = positives + draws * negatives
  const negativeRate = (rate * f32(positives)) / f32(draws)
  for (let index = positives; index < count; index++) put<u32>(targets, index, entry(pool, randomBelow(poolSize)))
  // The last four may reach past `count`, to rows of an earlier step. Their steps are never used.
  for (let first: u32 = 0; first < count; first += LANES) {
    const isPositive = i32x4.lt_s(i32x4(0, 1, 2, 3), i32x4.splat(positives - first))
    const error = f32x4.sub(v128.and(isPositive, f32x4.splat(1)), sigmoid(dotFour(input, targets + (first << 2))))
    const rates = v128.bitselect(f32x4.splat(rate), f32x4.splat(negativeRate), isPositive)
    v128.store(targetSteps + (first << 2), f32x4.mul(error, rates))
  }

  exchange(gradient, input, targets, targetSteps, count)
  scatter(gradient, sources, sourceSteps, sourceCount)
}

/** Lists the parts of `word` after `count` other sources. Each takes the whole gradient, as in word2vec and fastText. */
function addSources(count: u32, word: u32, share: f32): u32 {
  const first = entry(partStarts, word)
  const end = entry(partStarts, word + 1)
  for (let part = first; part < end; part++, count++) {
    put<u32>(sources, count, addressOf(entry(parts, part)))
    put<f32>(sourceShares, count, share / f32(end - first))
    put<u32>(sourceSteps, count, entry(plasticities, word))
  }
  return count
}

function trainWindow(from: i32, centre: i32, to: i32, rate: f32): void {
  const contextCount = to - from - 1
  if (isCbow) {
    let sourceCount: u32 = 0
    for (let at = from; at < to - 1; at++) {
      sourceCount = addSources(sourceCount, entry(block, at + i32(at >= centre)), 1 / f32(contextCount))
    }
    put<u32>(targets, 0, outputRow(entry(block, centre)))
    step(sourceCount, 1, rate)
  } else {
    for (let at = from; at < to - 1; at++) put<u32>(targets, at - from, outputRow(entry(block, at + i32(at >= centre))))
    step(addSources(0, entry(block, centre), 1), contextCount, rate)
  }
}

/** Readies the rows of these words, and a new negative for each. */
function visitWords(first: i32, end: i32): void {
  let count: u32 = 0
  for (let at = first; at < end; at++) {
    const word = entry(block, at)
    const lastPart = entry(partStarts, word + 1)
    for (let part = entry(partStarts, word); part < lastPart; part++) put<u32>(visitedRows, count++, entry(parts, part))
    put<u32>(visitedRows, count++, firstOutput + word)
    put<u32>(visitedRows, count++, renewPool())
  }
  visitRows(visitedRows, count)
}

function trainSentence(length: i32, rate: f32): void {
  for (let first = 0; first < length; first += stretch) {
    const end = min(length, first + stretch)
    visitWords(first, end)
    for (let centre = first; centre < end; centre++) {
      const reach = 1 + i32(randomBelow(window))
      trainWindow(max(0, centre - reach), centre, min(length, centre + reach + 1), rate)
    }
  }
}

/** Trains on the `length` ids in `block`. The words of each sentence that survive subsampling move to its front. */
export function trainBlock(length: i32, rate: f32): void {
  let kept = 0
  for (let at = 0; at < length; at++) {
    const id = i32(entry(block, at))
    if (id >= 0) {
      put<i32>(block, kept, id)
      kept += i32(random() <= entry(keepChances, id))
    }
    if (id === BREAK || at === length - 1) {
      if (kept > 1) trainSentence(kept, rate)
      kept = 0
    }
  }
}
