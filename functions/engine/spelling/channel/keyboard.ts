/** Where the keys are, from which the slips of fingers follow. */

export const QWERTY = ['qwertyuiop', 'asdfghjkl', 'zxcvbnm']
const DIGITS = '1234567890'
/** Rows down and keys to the right. A row lies half a key to the right of the row above. */
// biome-ignore format: a table
const AROUND = [[0, -1], [0, 1], [-1, 0], [-1, 1], [1, -1], [1, 0]]

/** One wrong movement of a finger. */
export type Keystroke = 'omitted' | 'undoubled' | 'swapped' | 'nearKey' | 'strayKey' | 'doubled'

export class Keyboard {
  /** The letters that lie along the space bar. */
  readonly aboveSpace: string
  readonly #neighbours = new Map<string, string>()

  constructor(letterRows: readonly string[]) {
    const rows = [DIGITS, ...letterRows]
    rows.forEach((keys, row) => {
      for (const [column, key] of [...keys].entries()) {
        const near = AROUND.map(([down, right]) => rows[row + down]?.[column + right] ?? '')
        this.#neighbours.set(key, near.filter((other) => !DIGITS.includes(other)).join(''))
      }
    })
    this.aboveSpace = letterRows.at(-1)?.slice(1) ?? ''
  }

  /** The letters beside a key. */
  near(key: string): string {
    return this.#neighbours.get(key) ?? ''
  }

  /** The keystroke by which `meant` came out as `typed`, if there is one. */
  keystrokeOf(typed: string, meant: string): Keystroke | undefined {
    let at = 0
    while (at < typed.length && typed[at] === meant[at]) at++
    const restMatches = (typedSkip: number, meantSkip: number) =>
      typed.length - typedSkip === meant.length - meantSkip && typed.endsWith(meant.slice(at + meantSkip))

    if (restMatches(0, 1)) return meant[at] === meant[at - 1] ? 'undoubled' : 'omitted'
    if (restMatches(1, 1)) return this.near(meant[at]).includes(typed[at]) ? 'nearKey' : undefined
    if (restMatches(2, 2)) return typed[at] === meant[at + 1] && typed[at + 1] === meant[at] ? 'swapped' : undefined
    if (!restMatches(1, 0)) return undefined
    if (typed[at] === typed[at - 1]) return 'doubled'
    return (this.near(typed[at - 1]) + this.near(typed[at + 1])).includes(typed[at]) ? 'strayKey' : undefined
  }
}
