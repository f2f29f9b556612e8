import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { BREAK } from '../../../../build/counts/marks.ts'
import { adaptVectors } from '../../../../build/models/word2vec/adapt.ts'
import { trainWord2Vec } from '../../../../build/models/word2vec/train.ts'
import { rowOf } from '../../../../build/sources/vectors/embeddings.ts'
import { blend, dot, normalize } from '../../../../functions/engine/vectors/arithmetic.ts'
import { randomVectors } from '../../../support/vectors.ts'

const TOPICS = [
  ['cat', 'dog', 'horse', 'cow', 'sheep'],
  ['car', 'truck', 'bus', 'van', 'tram'],
  ['apple', 'pear', 'plum', 'fig', 'lime'],
  ['red', 'blue', 'green', 'pink', 'grey'],
]
const words = TOPICS.flat()
const topicOf = (word) => TOPICS.findIndex((topic) => topic.includes(word))

/** Each sentence is five random words of one topic. They make one block, longer than the kernel's. */
const picks = fc.sample(fc.noBias(fc.array(fc.nat(4), { minLength: 5, maxLength: 5 })), 4000)
const ids = Int32Array.from(picks.flatMap((places, index) => [...places.map((at) => (index % 4) * 5 + at), BREAK]))
const text = { words, counts: new Float64Array(words.length).fill(1000), blocks: () => [ids] }
const QUICK = { dimensions: 20, epochs: 2, subsample: 0, threads: 1 }

const vectorOf = (embeddings, word) => rowOf(embeddings, embeddings.words.indexOf(word))
function nearest(embeddings, word, among = words) {
  const unit = (key) => normalize(vectorOf(embeddings, key).slice())
  const others = among.filter((other) => other !== word)
  return others.sort((a, b) => dot(unit(b), unit(word)) - dot(unit(a), unit(word)))[0]
}

test.each([
  { algorithm: 'skipgram', subwords: false, threads: 1 },
  { algorithm: 'skipgram', subwords: true, threads: 3 },
  { algorithm: 'skipgram', subwords: false, learningRate: 0.15 },
  { algorithm: 'cbow', subwords: false, threads: 2 },
  { algorithm: 'cbow', subwords: true, threads: 1 },
])('words that share contexts come together: %o', async (options) => {
  const trained = await trainWord2Vec(text, { ...QUICK, ...options })
  expect(words.map((word) => topicOf(nearest(trained, word)))).toEqual(words.map(topicOf))
})

test('one thread gives the same bytes for the same seed, and others for another', async () => {
  const [first, again, other] = await Promise.all([7, 7, 8].map((seed) => trainWord2Vec(text, { ...QUICK, seed })))
  expect(again.values).toEqual(first.values)
  expect(other.values).not.toEqual(first.values)
})

test('the share done, by which the learning rate falls, rises through the whole run', async () => {
  const shares = []
  await trainWord2Vec(text, { ...QUICK, epochs: 10 }, { advance: (share) => shares.push(share) })
  expect(new Set(shares).size).toBe(shares.length)
  expect(shares.at(-1)).toBeGreaterThan(0.9)
})

test('a learning rate that makes training diverge is refused', async () => {
  const wild = { ...QUICK, learningRate: 1, negative: 100 }
  await expect(trainWord2Vec(text, wild)).rejects.toThrow('Lower the learning rate')
})

test('a fault in reading the text stops the threads and is passed on', async () => {
  function* blocks() {
    yield* Array(20).fill(ids)
    throw new Error('disk fault')
  }
  await expect(trainWord2Vec({ ...text, blocks }, { ...QUICK, threads: 2 })).rejects.toThrow('disk fault')
})

describe('from start vectors', () => {
  const NEW = ['dog', 'tram']
  const startWords = ['unseen', ...words.filter((word) => !NEW.includes(word))]
  const centres = randomVectors(TOPICS.length + 1, QUICK.dimensions, 1)
  const vectors = randomVectors(startWords.length, QUICK.dimensions, 2).map((noise, row) =>
    blend([
      [centres.at(topicOf(startWords[row])), 1],
      [noise, 0.4],
    ]),
  )
  const start = {
    words: startWords,
    dimensions: QUICK.dimensions,
    values: Float32Array.from(vectors.flatMap((v) => [...v])),
  }

  test.each([0, 0.5])('new words land among their kind, at plasticity %s', async (plasticity) => {
    const adapted = await adaptVectors(text, { ...QUICK, plasticity }, start)
    expect(adapted.words.toSorted()).toEqual([...words, 'unseen'].sort())
    expect(adapted.words.slice(0, 3)).toEqual(['unseen', 'cat', 'dog'])
    for (const word of NEW) expect(topicOf(nearest(adapted, word, adapted.words))).toBe(topicOf(word))

    const moved = startWords.filter((word) => vectorOf(adapted, word).some((x, at) => x !== vectorOf(start, word)[at]))
    expect(moved).toEqual(plasticity === 0 ? [] : startWords.slice(1))
  })

  test('with few start words, the others are trained beside them and stay distinct', async () => {
    const few = { ...start, words: startWords.slice(0, 2) }
    const adapted = await adaptVectors(text, { ...QUICK, plasticity: 0 }, few)
    expect(vectorOf(adapted, 'cat')).toEqual(vectorOf(start, 'cat'))
    expect(topicOf(nearest(adapted, 'plum'))).toBe(topicOf('plum'))
  })

  test('other dimensions are refused', async () => {
    await expect(adaptVectors(text, { dimensions: 50 }, start)).rejects.toThrow('have 20 dimensions')
  })
})
