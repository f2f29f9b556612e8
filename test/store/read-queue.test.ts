import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { ReadQueue } from '../../functions/store/read-queue.ts'

beforeEach(() => void vi.useFakeTimers())
afterEach(() => void vi.useRealTimers())

const after = (ms, value) => new Promise((resolve) => setTimeout(resolve, ms, value))

test('six reads run at once, in order, and the time spent queueing counts against none', async () => {
  const queue = new ReadQueue()
  const begun = []
  const numbers = Array.from({ length: 20 }, (_, number) => number)
  const reads = Promise.all(numbers.map((number) => queue.run(100, () => begun.push(number) && after(90, number))))
  for (const count of [6, 12, 18, 20]) {
    expect(begun).toEqual(numbers.slice(0, count))
    await vi.advanceTimersByTimeAsync(90)
  }
  expect(await reads).toEqual(numbers)
})

test('reads that died with their request, timers and all, block the queue only until their deadline', async () => {
  const queue = new ReadQueue()
  for (let read = 0; read < 8; read++) void queue.run(100, () => new Promise(() => {}))
  vi.clearAllTimers()
  const read = vi.fn(async () => 'value')
  const result = queue.run(100, read)
  await vi.advanceTimersByTimeAsync(99)
  expect(read).not.toHaveBeenCalled()
  await vi.advanceTimersByTimeAsync(1)
  expect(await result).toBe('value')
})
