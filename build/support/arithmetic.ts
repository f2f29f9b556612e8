export function sum(values: Iterable<number>): number {
  let total = 0
  for (const value of values) total += value
  return total
}

export const clamp = (value: number, lowest: number, highest: number) => Math.min(Math.max(value, lowest), highest)
