import { tokenize } from '../../../functions/engine/text/tokenize.ts'
import { BREAK, DROPPED } from '../../counts/marks.ts'
import type { Sentences } from '../../counts/ngrams.ts'
import { PUBLIC_TEXT } from '../../counts/source-tally.ts'

const COMMENT = /^#.*/gm

/** Texts that are small enough to hold in memory, as ids for n-gram counting. */
export function sentencesOf(texts: string[]): Sentences {
  const ids = new Map<string, number>()
  const block: number[] = []
  for (const { kind, key } of tokenize(`${texts.join('\n').replace(COMMENT, '')}\n`)) {
    if (kind === 'word' && !ids.has(key)) ids.set(key, ids.size)
    if (kind !== 'stop') block.push(ids.get(key) ?? DROPPED)
    else if (block.length > 0 && block.at(-1) !== BREAK) block.push(BREAK)
  }
  return { words: [...ids.keys()], sources: PUBLIC_TEXT, blocks: () => [Int32Array.from(block)] }
}
