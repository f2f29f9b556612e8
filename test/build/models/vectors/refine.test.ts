import { expect, test } from 'vitest'
import { findCounterparts } from '../../../../build/models/vectors/counterparts.ts'
import { refine } from '../../../../build/models/vectors/refine.ts'
import { readRecipeWordNet } from '../../../../build/models/wordnet/build.ts'
import { createContext } from '../../../../build/pipeline.ts'
import { loadRecipe } from '../../../../build/sources/recipe.ts'
import { blend, dot } from '../../../../functions/engine/vectors/arithmetic.ts'
import { randomVectors } from '../../../support/vectors.ts'

const DIMENSIONS = 200
const wordnet = await readRecipeWordNet(await createContext(await loadRecipe('test/fixtures/model/recipe.json')))

const words = [
  'truck',
  'lorry',
  'car',
  'cars',
  'auto',
  'goose',
  'geese',
  'good',
  'bad',
  'dog',
  'puppy',
  'zentrovia',
  'bike',
  'bicycle',
]
const trained = Object.fromEntries(randomVectors(words.length, DIMENSIONS, 1).map((vector, at) => [words[at], vector]))
trained.bad = blend([
  [trained.good, 1],
  [trained.bad, 0.5],
])
trained.geese = blend([
  [trained.goose, 0.3],
  [trained.geese, 1],
])
trained.cars = blend([
  [trained.car, -0.3],
  [trained.cars, 1],
])
trained.lorry = new Float32Array(DIMENSIONS)

const terms = words.map((word) => ({ word, vector: trained[word].slice(), rank: word === 'bike' ? 0 : 5000 }))
refine(terms, wordnet, 2.5, () => {})
const refined = Object.fromEntries(terms.map(({ word, vector }) => [word, vector]))
const similarity = (a, b) => dot(refined[a], refined[b])

test('synonyms and inflections become alike, more than a word and its kind, and those more than strangers', () => {
  expect(similarity('car', 'auto')).toBeGreaterThan(0.7)
  expect(similarity('goose', 'geese')).toBeGreaterThan(0.7)
  expect(similarity('car', 'auto')).toBeGreaterThan(similarity('dog', 'puppy'))
  expect(similarity('dog', 'puppy')).toBeGreaterThan(similarity('dog', 'car') + 0.2)
})

test('a word that no text has is placed by WordNet alone', () => {
  expect(similarity('lorry', 'truck')).toBeGreaterThan(0.8)
})

test('opposites that training made alike are pushed apart', () => {
  expect(dot(trained.good, trained.bad)).toBeGreaterThan(0.85)
  expect(similarity('good', 'bad')).toBeLessThan(0.35)
})

test('a word stays where it was if WordNet lacks it, or knows it as far rarer than it is', () => {
  expect(dot(refined.zentrovia, trained.zentrovia)).toBeCloseTo(1)
  expect(dot(refined.bike, trained.bike)).toBeGreaterThan(0.99)
})

test('a word is not taken for the inflection of one that training found unrelated', () => {
  expect(dot(refined.cars, trained.cars)).toBeCloseTo(1)
})

test('antonyms that all differ in one direction are counterparts, and lose their pointers', () => {
  const [gender, ...topics] = randomVectors(12, DIMENSIONS, 2)
  const vectors = topics.slice(0, 5).flatMap((topic) => [
    topic,
    blend([
      [topic, 1],
      [gender, 0.4],
    ]),
  ])
  vectors.push(topics[5], topics[6])
  const synsets = vectors.map((_, id) => ({
    pos: 'n',
    lemmas: [`w${id}`],
    pointers: [{ relation: 'antonyms', target: id ^ 1, lemmas: [0, 0] }],
  }))
  const found = findCounterparts(vectors, new Map(vectors.map((_, id) => [`w${id}`, id])), { synsets })
  expect(Math.abs(dot(found.direction, gender))).toBeGreaterThan(0.95)
  expect(found.wordnet.synsets.map(({ pointers }) => pointers.length)).toEqual([...Array(10).fill(0), 1, 1])
})
