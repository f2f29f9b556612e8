/** What a single word may stand for, with no context and a wider search than a text's words get. */
import { restyle } from '../text/casing.ts'
import { keyOf } from '../text/tokenize.ts'
import { CONFUSED, union } from './candidate.ts'
import { allConfusions } from './candidates/confusions.ts'
import { lostAccents } from './candidates/orthographic.ts'
import { ALONE } from './candidates/search.ts'
import { standardSpelling } from './candidates/standards.ts'
import { Context } from './context/context.ts'
import type { Correction, Suggestion } from './correction.ts'
import { rounded } from './edits/choose.ts'
import type { Site } from './evidence/site.ts'
import { weighAlone } from './evidence/weigh.ts'
import type { Ranker } from './ranker/ranker.ts'
import { readPassages } from './reading/passage.ts'
import type { SpellingModel } from './spelling-model.ts'

/** The place of the word, after the passage's edge. */
const AT = 1

/** The site of a word, known or not. */
export function siteOfLoneWord(key: string, model: SpellingModel): Site | undefined {
  const [read] = readPassages(key, { model })
  const passage = { ...read, ...model.domain?.registerOfLoneWord() }
  const word = passage.words[AT]
  if (word.kind !== 'word') return undefined

  const standard = standardSpelling(passage, AT)
  const listed = standard ? [standard] : allConfusions(passage, AT).filter((candidate) => candidate.is(CONFUSED))
  const found = union(lostAccents(passage, AT), model.search.find(word.key, ALONE, passage))
  const candidates = union(listed, word.clitic ? found.filter(({ text }) => !text.includes("'")) : found)
  return weighAlone(new Context(passage, []), AT, candidates)
}

/** Best first. The confidences take it as given that the word is not what was meant. */
export function suggestWords(typed: string, site: Site, ranker: Ranker, limit: number): Suggestion[] {
  const stem = typed.slice(0, typed.length - site.word.clitic.length)
  return ranker
    .rankAlone(site)
    .slice(0, limit)
    .map(({ candidate, confidence }) => ({
      word: restyle(candidate.text, stem, "'") + typed.slice(stem.length),
      confidence: rounded(confidence),
    }))
}

/** Adds what a catalogue makes of the word. The general suggestions share the confidence that it leaves. */
export function withOwnFirst(
  { replacement, confidence, alternatives }: Correction,
  general: Suggestion[],
): Suggestion[] {
  const own = [{ word: replacement, confidence }, ...alternatives]
  const left = Math.max(
    0,
    own.reduce((rest, suggestion) => rest - suggestion.confidence, 1),
  )
  const all = new Map(own.map((suggestion) => [keyOf(suggestion.word), suggestion]))
  for (const { word, confidence } of general) {
    const found = all.get(keyOf(word)) ?? { word, confidence: 0 }
    all.set(keyOf(word), { word: found.word, confidence: rounded(found.confidence + left * confidence) })
  }
  return [...all.values()].sort((a, b) => b.confidence - a.confidence)
}
