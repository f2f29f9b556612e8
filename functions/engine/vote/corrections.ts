import { applyCorrections, type Correction, type CorrectOptions } from '../spelling/correction.ts'
import { apostropheOf, restyle } from '../text/casing.ts'
import type { Vote } from './voter.ts'

export type VotedCorrection = Correction & Pick<Vote, 'candidates' | 'votes'>

/** The winners of the embedding vote as corrections. The method has no threshold of its own. */
export function applyVotes(text: string, votes: Vote[], { minConfidence = 0, kinds }: CorrectOptions) {
  const apostrophe = apostropheOf(text)
  const corrections: VotedCorrection[] = []
  const suggestions: VotedCorrection[] = []
  for (const { word, ...vote } of !kinds || kinds.includes('misspelling') ? votes : []) {
    const original = text.slice(vote.start, vote.end)
    const total = vote.votes.reduce((sum, { votes }) => sum + votes, 0)
    const alternatives = vote.votes
      .filter((other) => other.word !== word)
      .map((other) => ({ word: restyle(other.word, original, apostrophe), confidence: other.votes / total }))
    const list = vote.confidence >= minConfidence ? corrections : suggestions
    list.push({
      ...vote,
      original,
      replacement: restyle(word, original, apostrophe),
      kind: 'misspelling',
      alternatives,
    })
  }
  return { corrected: applyCorrections(text, corrections), corrections, suggestions }
}
