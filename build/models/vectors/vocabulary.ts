/** Chooses the words that get a vector. */
import { isWord } from '../../../functions/engine/text/tokenize.ts'
import { stemOfClitic } from '../../../functions/engine/vectors/derive.ts'
import { rowOf } from '../../sources/vectors/embeddings.ts'
import { sensesOf, type WordNetDatabase } from '../../sources/wordnet/database.ts'
import type { Ingredients } from '../ingredients.ts'
import type { WordLists } from './lists.ts'
import { zeroRows } from './rows.ts'

export interface Term {
  word: string
  /** All zero until something is known of the word. */
  vector: Float32Array
  /** The word's place by frequency, from 0. */
  rank: number
  /** Whether it may be given as a neighbour. */
  offered: boolean
}

/** The rank and priority of a word that WordNet has but the training text lacks. */
const UNSEEN_RANK = 400_000
const UNSEEN_PRIORITY = 50_000
/** When there is not room for all, a dictionary word counts as this many times more frequent than a name. */
const ORDINARY_ADVANTAGE = 4
/** A phrase is taken to be this many times rarer than its rarest word. */
const PHRASE_RARITY = 40

type Training = Omit<Ingredients, 'corpus'>

interface Candidate {
  word: string
  rank: number
  /** The lowest are kept. */
  priority: number
  /** Its row in the trained embeddings. */
  row?: number
}

interface Lemma {
  isName: boolean
  uses: number
}

/** WordNet's lemmas as keys, with spaces between words. */
function lemmasIn(wordnet?: WordNetDatabase): Map<string, Lemma> {
  const lemmas = new Map<string, Lemma>()
  for (const { lemmas: written, uses } of wordnet?.synsets ?? []) {
    written.forEach((lemma, place) => {
      const key = lemma.toLowerCase().replaceAll('_', ' ')
      const { isName = true, uses: earlier = 0 } = lemmas.get(key) ?? {}
      lemmas.set(key, { isName: isName && lemma !== lemma.toLowerCase(), uses: earlier + uses[place] })
    })
  }
  return lemmas
}

/** A corpus word that is not among the learned standard words is a typo or a variant, and stays out of the model. */
export function trainedWords({ embeddings, startWords, learned }: Training): { word: string; row: number }[] {
  const started = new Set(startWords)
  const isRight = (word: string) => !learned || learned.words.has(word) || started.has(word)
  return embeddings.words.flatMap((word, row) => (isRight(word) ? { word, row } : []))
}

const partsOf = (key: string) => key.split(/[ -]/)

function trainedCandidates(ingredients: Training, lemmas: Map<string, Lemma>, lists: WordLists): Candidate[] {
  const { wordnet, startWords } = ingredients
  const started = new Set(startWords)
  const isDerivable = (word: string) =>
    (wordnet && sensesOf(wordnet, word).length > 0) || started.has(stemOfClitic(word))
  return trainedWords(ingredients).flatMap(({ word, row }) => {
    const isLemma = lemmas.has(word)
    // A typo must have no vector, so that it resolves to the word that was meant.
    if (!partsOf(word).every(isWord) || (!isLemma && lists.mayBeTypo(word, row))) return []
    // A word that the start vectors lack was trained on few sentences, so WordNet or its stem places it better.
    if (started.size > 0 && !started.has(word) && isDerivable(word)) return []
    const rank = Math.min(row, lists.spokenRankOf(word))
    return { word, rank, row, priority: isLemma || lists.isOrdinary(word) ? rank / ORDINARY_ADVANTAGE : rank }
  })
}

/** WordNet's other words, names aside, and its phrases of common words. */
function untrainedCandidates(trained: Candidate[], lemmas: Map<string, Lemma>, lists: WordLists): Candidate[] {
  const ranks = new Map(trained.map(({ word, rank }) => [word, rank]))
  return [...lemmas].flatMap(([word, { isName, uses }]) => {
    if (ranks.has(word)) return []
    if (isWord(word)) {
      const rank = Math.min(UNSEEN_RANK, lists.spokenRankOf(word))
      return isName ? [] : { word, rank, priority: Math.min(rank / ORDINARY_ADVANTAGE, UNSEEN_PRIORITY) }
    }
    const rarest = Math.max(...partsOf(word).map((part) => ranks.get(part) ?? Infinity))
    const rank = Math.max(rarest, (PHRASE_RARITY * rarest) / (1 + uses))
    // Text has nearly every hyphenated word that is in use, so one that it lacks needs a tagged use.
    if (uses === 0 && word.includes('-')) return []
    return rank < UNSEEN_RANK ? { word, rank, priority: rank } : []
  })
}

/** Commonest first, each with a copy of its trained vector. */
export function chooseTerms(ingredients: Training, lists: WordLists, maxWords: number): Term[] {
  const { embeddings } = ingredients
  const lemmas = lemmasIn(ingredients.wordnet)
  const trained = trainedCandidates(ingredients, lemmas, lists)
  const chosen = [...trained, ...untrainedCandidates(trained, lemmas, lists)]
    .sort((a, b) => a.priority - b.priority)
    .slice(0, maxWords)
    .sort((a, b) => a.rank - b.rank)
  const vectors = zeroRows(chosen.length, embeddings.dimensions)
  return chosen.map(({ word, rank, row }, id) => {
    if (row !== undefined) vectors[id].set(rowOf(embeddings, row))
    const offered = isWord(word) && lists.isFamiliar(word, rank) && !lists.isWithheld(word)
    return { word, rank, offered, vector: vectors[id] }
  })
}
