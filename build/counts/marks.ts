/** What a corpus's blocks hold besides word ids, which are never negative. */

/** Ends a sentence. */
export const BREAK = -1
/** Stands for a rare or repeated word, or a non-word, such as a link or a number. */
export const DROPPED = -2
/** Ends a line, row or record, after its last `BREAK`. It stands alone for one that only repeats earlier text. */
export const DOCUMENT_END = -3
