/** The sums of encoder.ts, which lays out the memory. It shares its module, and its table of rows, with the scan. */
import { codes, dimensions, scales } from './scan.kernel'

/** `STATE_SIZE` floats, and their codes. */
const STATE_BYTES: usize = 64
const STATE_CODES: usize = 16
const CONTROL_UNIT: f32 = 127
/** A step is four i32: its row, the address of its controls, the address of a vector to add or 0, and its pair's row. */
const STEP_BYTES: usize = 16

function loadCodes(at: usize): v128 {
  return f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_s(i16x8.extend_low_i8x16_s(v128.load32_zero(at))))
}

/** next = kept × state + (1 − kept) × written. */
function advance(next: usize, state: usize, controls: usize): void {
  const unit = f32x4.splat(1 / CONTROL_UNIT)
  for (let at: usize = 0; at < STATE_CODES; at += 4) {
    const kept = f32x4.mul(loadCodes(controls + at), unit)
    const written = f32x4.mul(loadCodes(controls + STATE_CODES + at), unit)
    v128.store(next + 4 * at, f32x4.add(written, f32x4.mul(kept, f32x4.sub(v128.load(state + 4 * at), written))))
  }
}

/** Writes each step's two states side by side: what was read before it, and what was read after it. */
export function readStates(states: usize, steps: usize, count: usize): void {
  const last = count - 1
  memory.fill(states, 0, STATE_BYTES)
  memory.fill(states + (2 * last + 1) * STATE_BYTES, 0, STATE_BYTES)
  for (let step: usize = 0; step < last; step++) {
    const forward = states + 2 * step * STATE_BYTES
    const backward = states + (2 * (last - step) + 1) * STATE_BYTES
    advance(forward + 2 * STATE_BYTES, forward, load<usize>(steps + step * STEP_BYTES, 4))
    advance(backward - 2 * STATE_BYTES, backward, load<usize>(steps + (last - step) * STEP_BYTES, 4) + 2 * STATE_CODES)
  }
}

function loadRow(row: usize, at: usize): v128 {
  return f32x4.mul(loadCodes(codes + row * dimensions + at), v128.load32_splat(scales + 4 * row))
}

function addGated(sum: usize, row: usize, pair: usize, extra: usize, at: usize, gate: v128): void {
  let embedding = f32x4.add(loadRow(row, at), loadRow(pair, at))
  if (extra !== 0) embedding = f32x4.add(embedding, v128.load(extra + 4 * at))
  v128.store(sum + 4 * at, f32x4.add(v128.load(sum + 4 * at), f32x4.mul(embedding, gate)))
}

/** sum += embedding × (1 + states × gates), for each step, 16 dimensions at a time. */
export function addSteps(sum: usize, states: usize, gates: usize, steps: usize, count: usize): void {
  const width = <usize>dimensions
  for (const end = steps + count * STEP_BYTES; steps < end; steps += STEP_BYTES, states += 2 * STATE_BYTES) {
    const row = load<usize>(steps)
    const pair = load<usize>(steps, 12)
    const extra = load<usize>(steps, 8)
    for (let at: usize = 0; at < width; at += 16) {
      let a = f32x4.splat(1)
      let b = a
      let c = a
      let d = a
      let weights = gates + 4 * at
      let state = states
      do {
        const value = v128.load32_splat(state)
        a = f32x4.add(a, f32x4.mul(value, v128.load(weights)))
        b = f32x4.add(b, f32x4.mul(value, v128.load(weights, 16)))
        c = f32x4.add(c, f32x4.mul(value, v128.load(weights, 32)))
        d = f32x4.add(d, f32x4.mul(value, v128.load(weights, 48)))
        weights += 4 * width
        state += 4
      } while (state !== states + 2 * STATE_BYTES)
      addGated(sum, row, pair, extra, at, a)
      addGated(sum, row, pair, extra, at + 4, b)
      addGated(sum, row, pair, extra, at + 8, c)
      addGated(sum, row, pair, extra, at + 12, d)
    }
  }
}
