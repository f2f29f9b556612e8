/** The texts that the encoder learns from: a sample of each file's short sentences, and phrases cut out of them. */
import * as v from 'valibot'
import { corpusSection } from '../../recipes/sections/corpus.ts'
import { readDocuments } from '../../sources/corpus/documents.ts'
import { Random } from '../../support/random.ts'

const SENTENCE_END = /(?<=[.!?])\s+|\n/
/** Messages are short, and a long sentence costs the teacher more than it teaches. */
const SENTENCE_CHARACTERS = { least: 2, most: 130 }
/** This share of the texts are a few words from a sentence, as a search or a label is. */
const PHRASE_SHARE = 0.15
const PHRASE_WORDS = { least: 2, most: 4 }

function phraseOf(sentence: string, random: Random): string {
  const words = sentence.split(' ')
  const length = PHRASE_WORDS.least + random.below(PHRASE_WORDS.most - PHRASE_WORDS.least + 1)
  const first = random.below(Math.max(1, words.length - length + 1))
  return words.slice(first, first + length).join(' ')
}

/** Up to `most` different texts of a file. A larger sample begins with the smaller one, so the teacher's cache serves it. */
export async function sampleTexts(file: string, most: number, column?: string): Promise<string[]> {
  const sentences = new Set<string>()
  const add = (document: string) => {
    for (const sentence of document.split(SENTENCE_END)) {
      const { length } = sentence.trim()
      if (length >= SENTENCE_CHARACTERS.least && length <= SENTENCE_CHARACTERS.most) sentences.add(sentence.trim())
    }
  }
  await readDocuments([file], v.parse(corpusSection, { column }), { add }, () => {})
  const random = new Random(1)
  return random
    .shuffle([...sentences])
    .slice(0, most)
    .map((sentence) => (random.chance(PHRASE_SHARE) ? phraseOf(sentence, random) : sentence))
}
