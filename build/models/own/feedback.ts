/**
 * Turns feedback into rules. A word that is wrong wherever it stands gets a rule of its own. A right word gets rules
 * for the phrases around it, and elsewhere only better odds. A line that those leave wrong gets a rule for all of it.
 */
import { applyCorrections, overlap, type Span } from '../../../functions/engine/spelling/correction.ts'
import type { Corrector } from '../../../functions/engine/spelling/corrector.ts'
import { editKey } from '../../../functions/engine/spelling/own/format.ts'
import { type Piece, piecesOf } from '../../../functions/engine/spelling/own/rewrites.ts'
import { NOT_FOUND } from '../../../functions/engine/structures/string-table.ts'
import { keyOf } from '../../../functions/engine/text/tokenize.ts'
import type { Feedback } from '../../sources/labelled.ts'
import { diffTexts, type TextEdit } from '../../sources/text-diff.ts'

/** What a model is taught: rewrites by their phrase, of which the later holds, and log odds by `editKey`. */
export interface Teaching {
  rewrites: [from: string, to: string][]
  logOdds: Map<string, number>
}

/** What a report adds to the log odds of its edit elsewhere. A wrong edit does more harm than a missed one. */
const REPORT_LOG_ODDS = { missed: 1.5, wrong: -4 }
/** A phrase reaches to the next word that is rarer than this, and so says what it is about, if one is near enough. */
const TELLING = { logProb: -7.5, reach: 3 }
/** A rarer word is seldom meant by anyone. */
const EVERYDAY_LOG_PROB = -13

const phraseKey = (phrase: string) =>
  piecesOf(phrase)
    .map(({ key }) => key)
    .join('')

/** A capital that only begins the sentence is no part of a rule. */
function withoutSharedCapital(from: string, to: string): [string, string] {
  const isShared = from[0] !== from[0].toLowerCase() && to !== '' && to[0] !== to[0].toLowerCase()
  const isShouted = from.length > 1 && from === from.toUpperCase() && to === to.toUpperCase()
  const hasOwnCase = to.slice(1) !== to.slice(1).toLowerCase()
  return isShouted || (isShared && !hasOwnCase) ? [from.toLowerCase(), to.toLowerCase()] : [from, to]
}

class Teacher {
  readonly logOdds = new Map<string, number>()
  /** For each place where the model erred: its rules, the most general first. */
  readonly choices: [from: string, to: string][][][] = []
  readonly #corrector: Corrector

  constructor(corrector: Corrector) {
    this.#corrector = corrector
  }

  read({ text, want }: Feedback) {
    const edits = diffTexts(text, want)
    const made = this.#corrector.correct(text).corrections
    const pieces = piecesOf(text)
    for (const edit of edits) {
      const typed = text.slice(edit.start, edit.end)
      const own = made.filter((other) => overlap(other, edit))
      const outcome = applyCorrections(text.slice(0, edit.end), own).slice(edit.start)
      if (outcome === edit.replacement) continue
      this.logOdds.set(editKey(keyOf(typed), keyOf(edit.replacement)), REPORT_LOG_ODDS.missed)
      this.#addChoices(text, pieces, edit, edits)
    }
    for (const { start, end, original, replacement } of made.filter(
      (one) => !edits.some((edit) => overlap(one, edit)),
    )) {
      this.logOdds.set(editKey(keyOf(original), keyOf(replacement)), REPORT_LOG_ODDS.wrong)
      const whole = pieces.filter((piece) => overlap(piece, { start, end }))
      const span = { start: whole[0].start, end: whole[whole.length - 1].end }
      this.#addChoices(text, pieces, { ...span, replacement: text.slice(span.start, span.end) }, edits)
    }
  }

  #logProbOf(word: string): number {
    const { lexicon, ngrams } = this.#corrector.model
    const id = lexicon.idOf(keyOf(word))
    return id === NOT_FOUND || !this.#corrector.knows(word) ? -Infinity : ngrams.unigram(id)
  }

  #addChoices(text: string, pieces: Piece[], edit: TextEdit, edits: TextEdit[]) {
    const written = ({ start, end }: Span) => text.slice(start, end)
    const isWordy = (piece: Piece) => /[\p{L}\p{N}]/u.test(piece.key)
    const isTelling = (piece: Piece) => isWordy(piece) && this.#logProbOf(written(piece)) < TELLING.logProb
    /** The words on one side, up to the first that tells, a mark or another edit. */
    function reach(side: Piece[]) {
      const near = side.slice(0, TELLING.reach)
      const barrier = near.findIndex((piece) => !isWordy(piece) || edits.some((other) => overlap(other, piece)))
      const free = barrier < 0 ? near : near.slice(0, barrier)
      const telling = free.find(isTelling)
      return { tells: telling !== undefined, last: telling ?? free.at(-1) ?? edit }
    }
    const left = reach(pieces.filter(({ end }) => end <= edit.start).reverse())
    const right = reach(pieces.filter(({ start }) => start >= edit.end))
    const [typed, meant] = withoutSharedCapital(written(edit), edit.replacement)
    const ruleFor = (start: number, end: number): [string, string] => {
      const [before, after] = [text.slice(start, edit.start), text.slice(edit.end, end)].map(keyOf)
      return [before + typed + after, before + meant + after]
    }

    const inside = pieces.filter((piece) => overlap(piece, edit) && isWordy(piece))
    const isOdd = inside.some((piece) => this.#logProbOf(written(piece)) < EVERYDAY_LOG_PROB)
    const alone = isOdd || inside.filter(isTelling).length > 1 ? [ruleFor(edit.start, edit.end)] : []
    const oneSided = [
      ...(left.tells ? [ruleFor(left.last.start, edit.end)] : []),
      ...(right.tells ? [ruleFor(edit.start, right.last.end)] : []),
    ]
    this.choices.push([alone, oneSided, [ruleFor(left.last.start, right.last.end)]])
  }
}

/** Tells whether a rule would do to some line what its writer did not want. */
function contradictionsIn(lines: Feedback[]): (rule: [string, string]) => boolean {
  const byPiece = new Map<string, { typed: string; wanted: string }[]>()
  const spaced = (phrase: string) =>
    ` ${piecesOf(phrase)
      .map(({ key }) => key.trim())
      .join(' ')} `
  for (const { text, want } of lines) {
    const line = { typed: spaced(text), wanted: spaced(want) }
    for (const piece of new Set(line.typed.split(' '))) {
      if (!byPiece.has(piece)) byPiece.set(piece, [])
      byPiece.get(piece)?.push(line)
    }
  }
  return (rule) => {
    const [from, to] = rule.map(spaced)
    const lists = from
      .trim()
      .split(' ')
      .map((piece) => byPiece.get(piece) ?? [])
    const fewest = lists.reduce((a, b) => (b.length < a.length ? b : a))
    return fewest.some(({ typed, wanted }) => typed.includes(from) && !wanted.includes(to))
  }
}

/** `correctorWith` gives the new model's corrector, as it is once it has been taught that much. */
export function learnFromFeedback(
  all: Feedback[],
  given: Teaching,
  correctorWith: (teaching: Teaching) => Corrector,
): Teaching {
  // Of two lines about one text, the later holds.
  const lines = [...new Map(all.map((line) => [phraseKey(line.text), line])).values()]
  const teacher = new Teacher(correctorWith(given))
  for (const line of lines) teacher.read(line)
  const isContradicted = contradictionsIn(lines)
  const learned = teacher.choices.flatMap(
    (choices) =>
      choices.map((rules) => rules.filter((rule) => !isContradicted(rule))).find(({ length }) => length > 0) ?? [],
  )
  const teaching = {
    rewrites: [...given.rewrites, ...learned],
    logOdds: new Map([...given.logOdds, ...teacher.logOdds]),
  }

  // A rule for one whole line may upset another that holds it, which then gets its own.
  for (let open = new Set(lines); ; ) {
    const corrector = correctorWith(teaching)
    const wrong = [...open].filter(({ text, want }) => corrector.correct(text).corrected.trim() !== want.trim())
    if (wrong.length === 0) return teaching
    for (const line of wrong) teaching.rewrites.push([line.text, line.want])
    open = new Set([...open].filter((line) => !wrong.includes(line)))
  }
}
