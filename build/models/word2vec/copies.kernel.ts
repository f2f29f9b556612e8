/** A thread's own copies of the busiest rows, which `copies.ts` chooses. It works on every other row where it lies. */
import { entry, prefetch, put } from './rows.kernel'

declare const rowBytes: u32
declare const rowCount: u32
declare const visitsPerMerge: u32
declare const rows: u32
declare const copyNumbers: u32
declare const copies: u32
declare const visits: u32
declare const dueRows: u32

const VECTOR_BYTES = 16

function sharedRow(row: u32): u32 {
  return rows + row * rowBytes
}

/** Where this thread reads and writes a row. A copy is followed by what it held after its last merge. */
export function addressOf(row: u32): u32 {
  const number = entry(copyNumbers, row)
  return select(copies + (number - 1) * 2 * rowBytes, sharedRow(row), number)
}

/** Gives the shared row what the copy has learned, and the copy what the other threads have. */
function merge(row: u32): void {
  const shared = sharedRow(row)
  const copy = addressOf(row)
  const last = copy + rowBytes
  for (let at: u32 = 0; at < rowBytes; at += VECTOR_BYTES) {
    const merged = f32x4.add(v128.load(shared + at), f32x4.sub(v128.load(copy + at), v128.load(last + at)))
    v128.store(shared + at, merged)
    v128.store(copy + at, merged)
    v128.store(last + at, merged)
  }
}

/** Before training, this fills the copies. */
export function mergeCopies(): void {
  for (let row: u32 = 0; row < rowCount; row++) if (entry(copyNumbers, row)) merge(row)
}

/** Readies the listed rows for use. The loops have no branch to mispredict, so that their cache misses overlap. */
export function visitRows(list: u32, count: u32): void {
  let dueCount: u32 = 0
  for (let at: u32 = 0; at < count; at++) {
    const row = entry(list, at)
    const number = entry(copyNumbers, row)
    const visit = entry(visits, number) + 1
    const isDue = u32(number !== 0) & u32(visit === visitsPerMerge)
    put<u32>(visits, number, select<u32>(0, visit, isDue))
    put<u32>(dueRows, dueCount, row)
    dueCount += isDue
    put<u32>(list, at, addressOf(row))
  }
  for (let at: u32 = 0; at < count; at++) prefetch(entry(list, at))
  for (let at: u32 = 0; at < dueCount; at++) {
    prefetch(sharedRow(entry(dueRows, at)))
    prefetch(addressOf(entry(dueRows, at)) + rowBytes)
  }
  for (let at: u32 = 0; at < dueCount; at++) merge(entry(dueRows, at))
}
