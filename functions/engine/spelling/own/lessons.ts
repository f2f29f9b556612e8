import { NOT_FOUND, StringList, StringTable } from '../../structures/string-table.ts'
import { editKey, type LessonsShard } from './format.ts'
import { Rewrites } from './rewrites.ts'

export class Lessons {
  readonly rewrites: Rewrites
  readonly #edits: StringTable
  readonly #logOdds: Float32Array

  constructor({ rewrites, edits, logOdds }: LessonsShard) {
    this.rewrites = new Rewrites(new StringList(rewrites).toArray())
    this.#edits = new StringTable(edits)
    this.#logOdds = logOdds
  }

  /** How much likelier feedback has made this edit, wherever it is proposed. */
  readonly logOddsOf = (typed: string, meant: string): number => {
    const place = this.#edits.idOf(editKey(typed, meant))
    return place === NOT_FOUND ? 0 : this.#logOdds[place]
  }
}
