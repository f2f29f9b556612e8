import * as v from 'valibot'
import { count } from '../../functions/engine/artifact/format.ts'
import { InputError } from '../support/error.ts'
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

/** JSON Lines of `{ "text", "edits": [{ "start", "end", "to" }], "ignore": [{ "start", "end" }] }`. */
export async function readLabelled(path: string): Promise<LabelledText[]> {
  const rows: LabelledText[] = []
  await forEachLine(path, (line, lineNumber) => {
    if (!line.trim()) return
    const row = v.safeParse(v.pipe(v.string(), v.parseJson(), labelledText), line)
    if (row.success) return void rows.push(row.output)
    const [issue] = row.issues
    throw faultAt(path, lineNumber, `${v.getDotPath(issue) ?? 'not a labelled text'}: ${issue.message}`)
  })
  if (rows.length === 0) throw new InputError(`${displayName(path)} has no labelled texts.`)
  return rows
}
