import * as v from 'valibot'
import { count } from '../../functions/engine/artifact/format.ts'
import { applyCorrections } from '../../functions/engine/spelling/correction.ts'
import { InputError } from '../support/error.ts'
import { diffTexts, MOST_DIFF_CHARACTERS } from './text-diff.ts'
import { displayName, faultAt, forEachLine } from './text-file.ts'

const span = { start: count, end: count }

const labelledText = v.pipe(
  v.object({
    text: v.string(),
    /** What a corrector should do. Offsets are UTF-16 code units. */
    edits: v.pipe(
      v.array(v.object({ ...span, to: v.string() })),
      v.mapItems(({ start, end, to }) => ({ start, end, replacement: to })),
      v.sortItems((a, b) => a.start - b.start),
    ),
    /** Where an edit counts neither way. */
    ignore: v.optional(v.array(v.object(span)), []),
  }),
  v.check(
    ({ text, edits, ignore }) => [...edits, ...ignore].every(({ start, end }) => start <= end && end <= text.length),
    'a span lies outside the text',
  ),
)
export type LabelledText = v.InferOutput<typeof labelledText>

const diffable = v.pipe(
  v.string(),
  v.maxLength(MOST_DIFF_CHARACTERS, `may have at most ${MOST_DIFF_CHARACTERS} characters`),
)
const wantedText = v.object({ text: diffable, want: diffable })
/** A text as it was typed, and as it should come out. */
export type Feedback = v.InferOutput<typeof wantedText>

const hasWant = (row: unknown) =>
  v.is(v.object({ want: v.unknown() }), row) || !v.is(v.object({ edits: v.unknown() }), row)
const eitherForm = v.lazy((row) => (hasWant(row) ? wantedText : labelledText))

/** Each line is `{ "text", "want" }`, or `{ "text", "edits": [{ "start", "end", "to" }], "ignore": [{ "start", "end" }] }`. */
async function readRows(path: string): Promise<(LabelledText | Feedback)[]> {
  const rows: (LabelledText | Feedback)[] = []
  await forEachLine(path, (line, lineNumber) => {
    if (!line.trim()) return
    const row = v.safeParse(v.pipe(v.string(), v.parseJson(), eitherForm), line)
    if (row.success) return void rows.push(row.output)
    const [issue] = row.issues
    throw faultAt(path, lineNumber, `${v.getDotPath(issue) ?? 'not a labelled text'}: ${issue.message}`)
  })
  if (rows.length === 0) throw new InputError(`${displayName(path)} has no labelled texts.`)
  return rows
}

export async function readLabelled(path: string): Promise<LabelledText[]> {
  return (await readRows(path)).map((row) =>
    'want' in row ? { text: row.text, edits: diffTexts(row.text, row.want), ignore: [] } : row,
  )
}

/** A line with no text teaches nothing. */
export async function readFeedback(path: string): Promise<Feedback[]> {
  return (await readRows(path))
    .map((row) => ('want' in row ? row : { text: row.text, want: applyCorrections(row.text, row.edits) }))
    .filter(({ text }) => text.trim() !== '')
}
