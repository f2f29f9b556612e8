import { type Encoding, readVerbatimChunks } from './text-file.ts'

const LINE = /[^\r\n]*(?:\r\n?|\n)/g
const BACKTICKS = /```/g
/** As in CommonMark, a fence of tildes begins its line, and only as many or more close it. It may be in a list or a quote. */
const OPENING_TILDES = /^[\uFEFF \t>]*(~{3,})[^~]*$/
const CLOSING_TILDES = /^[ \t>]*(~{3,})\s*$/

/** A line with its line end, or all the lines of a fenced code block. */
export interface Passage {
  text: string
  /** Code between tildes. The corrector itself knows code between backticks. */
  isCode: boolean
}

/** A file in pieces that can each be corrected alone, as soon as they arrive. Joined, they are the file's text. */
export async function* readPassages(path: string): AsyncGenerator<{ passages: Passage[]; encoding: Encoding }> {
  let gathered = ''
  let isInBackticks = false
  let openTildes = 0

  /** The passage that this line ends, if it ends one. */
  function addLine(line: string): Passage[] {
    const isCode = openTildes > 0
    if (isCode) {
      if ((line.match(CLOSING_TILDES)?.[1].length ?? 0) >= openTildes) openTildes = 0
    } else {
      if (!isInBackticks) openTildes = line.match(OPENING_TILDES)?.[1].length ?? 0
      if (openTildes === 0 && (line.match(BACKTICKS)?.length ?? 0) % 2 === 1) isInBackticks = !isInBackticks
    }
    const text = gathered + line
    gathered = isInBackticks || openTildes > 0 ? text : ''
    return gathered || !text ? [] : [{ text, isCode }]
  }

  let unfinishedLine = ''
  let encoding: Encoding = 'utf-8'
  for await (const chunk of readVerbatimChunks(path)) {
    encoding = chunk.encoding
    // A carriage return at the very end may be half of a Windows line end.
    const cut = Math.max(chunk.text.lastIndexOf('\n'), chunk.text.slice(0, -1).lastIndexOf('\r')) + 1
    const lines = cut > 0 ? ((unfinishedLine + chunk.text.slice(0, cut)).match(LINE) ?? []) : []
    unfinishedLine = (cut > 0 ? '' : unfinishedLine) + chunk.text.slice(cut)
    yield { passages: lines.flatMap(addLine), encoding }
  }
  const last = addLine(unfinishedLine)
  // A fence that nothing closes was only a row of signs.
  yield { passages: gathered ? [{ text: gathered, isCode: false }] : last, encoding }
}
