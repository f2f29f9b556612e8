import { type DataOf, defineFormat } from '../../artifact/format.ts'
import { stringListLayout, stringTableLayout } from '../../structures/string-table.ts'

export const LESSONS_SHARD = 'spelling/lessons'

/** What a model's owner has taught it, by a recipe's replacements and by feedback. */
export const lessonsFormat = defineFormat({
  kind: 'spelling-lessons',
  version: 1,
  meta: {},
  sections: {
    /** Each phrase, and then what replaces it. */
    rewrites: stringListLayout,
    /** Edits by `editKey`, and what is added to the log odds of each. */
    edits: stringTableLayout,
    logOdds: Float32Array,
  },
  check: ({ rewrites, edits, logOdds }) =>
    rewrites.starts.length % 2 === 1 && logOdds.length === edits.starts.length - 1,
})
export type LessonsShard = DataOf<typeof lessonsFormat>

export const editKey = (typed: string, meant: string) => `${typed}\t${meant}`
