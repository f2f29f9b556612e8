/** A passage is as much of a text as is corrected at once. No passage sees another's corrections. */
import type { Register } from './domain.ts'
import { edgeAt, frozen, type KnownWords, readWords, type Word } from './words.ts'

export interface Passage extends KnownWords, Register {
  /** They begin and end with an edge: a stop that is not written. */
  readonly words: readonly Word[]
  /** How many words at each end are only context. */
  readonly leading: number
  readonly trailing: number
}

/**
 * A message of a few sentences is one passage, since each sentence shows how carefully the others were typed. A longer
 * text goes sentence by sentence. Edits never change the number of sentences, so a corrected text is cut the same way.
 */
const MOST_SENTENCES = 4
/** With their punctuation, and the context below, these fit the network. */
const MOST_WORDS = 72
/** What `before` gives, and what each part of an overlong sentence sees of the next and the last. */
const CONTEXT = { characters: 300, words: 16, overlap: 8 }

function contextIn(before: string, known: KnownWords): Word[] {
  return readWords(before.slice(-CONTEXT.characters), known).slice(0, -1).slice(-CONTEXT.words).map(frozen)
}

/** Where each passage ends: after a stop, or within a sentence that is too long. */
function endsOfPassages(words: Word[]): number[] {
  const ends: number[] = []
  for (let at = 0, start = 0; at < words.length; at++) {
    const isLast = at === words.length - 1
    const endsSentence = words[at].kind === 'stop' && (isLast || words[at + 1].kind !== 'stop')
    const isOverlong = at + 1 - start >= MOST_WORDS && words[at + 1]?.kind !== 'stop'
    if (endsSentence || isOverlong) start = ends[ends.push(at + 1) - 1]
  }
  return ends.length <= MOST_SENTENCES && words.length <= MOST_WORDS ? [words.length] : ends
}

export function passageOf(words: readonly Word[], known: KnownWords, leading: number, trailing: number): Passage {
  const { model, vocabulary } = known
  const { ngrams, inDomain } = model.registerOf(words)
  return { model, vocabulary, ngrams, inDomain, words, leading, trailing }
}

export function readPassages(text: string, known: KnownWords, before?: string): Passage[] {
  const words = readWords(text, known)
  const edge = edgeAt(0, '', known.model)
  return endsOfPassages(words).map((end, index, ends) => {
    const start = index === 0 ? 0 : ends[index - 1]
    const overlap = (from: number, to: number) => words.slice(Math.max(0, from), to).map(frozen)
    const continues = start > 0 && words[start - 1].kind !== 'stop'
    const head = continues
      ? overlap(start - CONTEXT.overlap, start)
      : start === 0 && before
        ? contextIn(before, known)
        : []
    const tail = words[end - 1].kind === 'stop' ? [] : overlap(end, end + CONTEXT.overlap)
    if (end < words.length) tail.push(edge)
    return passageOf([edge].concat(head, words.slice(start, end), tail), known, 1 + head.length, tail.length)
  })
}

/** The place after the last word that is the passage's own. */
export const endOf = ({ words, trailing }: Passage) => words.length - trailing
