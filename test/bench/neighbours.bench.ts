/** The engine's whole query, word to words, beside gensim's on the same float vectors. Recall is against its answers. */
import { openModel } from '../../build/artifacts/read.ts'
import { packPartitions } from '../../build/models/vectors/pack.ts'
import { readModelEmbeddings } from '../../build/models/vectors/unpack.ts'
import { whiten } from '../../build/models/vectors/whiten.ts'
import { rowOf } from '../../build/sources/vectors/embeddings.ts'
import { blend } from '../../functions/engine/vectors/arithmetic.ts'
import { analogy, neighborsOf, similarities } from '../../functions/engine/vectors/queries.ts'
import { rankCandidates } from '../../functions/engine/vectors/rank.ts'
import { termKey } from '../../functions/engine/vectors/resolution.ts'
import { modelOf } from '../support/shard-model.ts'
import { evalLines, microsPerItem, needEvalSets, needPython, report } from './measure.ts'
import { readAnalogies } from './vectors/analogies.ts'
import { askPeer, firstRows, readGlove } from './vectors/peer.ts'

const QUESTIONS = 200
const SEARCH = { limit: 10 }

needEvalSets()
needPython('gensim')

const spread = (items, count) =>
  Array.from({ length: count }, (_, at) => items[Math.floor(((at + 0.5) * items.length) / count)])

/** GloVe's 341,000 words, whitened as a build does. Further rows are mixtures of two of them. */
async function gloveWith(count) {
  const glove = await readGlove()
  const real = glove.words.flatMap((word, row) => (termKey(word) === word ? { word, vector: rowOf(glove, row) } : []))
  whiten(real.map(({ vector }) => vector))
  const values = new Float32Array(count * glove.dimensions)
  const words = Array.from({ length: count }, (_, row) => {
    const other = (step) => real[(row * step) % real.length].vector
    const { word, vector } = real[row] ?? {
      word: `mixture${row}`,
      vector: blend([
        [other(7919), 1],
        [other(104_729), 0.8],
      ]),
    }
    values.set(vector, row * glove.dimensions)
    return word
  })
  return { words, dimensions: glove.dimensions, values }
}

async function compare(title, embeddings) {
  const { words, dimensions } = embeddings
  const terms = words.map((word, rank) => ({ word, rank, vector: rowOf(embeddings, rank), offered: true }))
  const model = modelOf(packPartitions(terms, dimensions))
  const known = new Set(words)
  const analogies = readAnalogies().flatMap(({ asked }) => (asked.every((word) => known.has(word)) ? [asked] : []))
  const questions = {
    Neighbours: spread(words.slice(0, 100_000), QUESTIONS).map((word) => [word]),
    Analogy: spread(analogies, QUESTIONS),
  }
  const gensim = askPeer('gensim_similar.py', embeddings, questions)

  const ask = (asked) => (asked.length === 1 ? neighborsOf(model, asked[0], SEARCH) : analogy(model, asked, SEARCH))
  for (const [kind, set] of Object.entries(questions)) {
    let shared = 0
    for (const [at, asked] of set.entries()) {
      shared += (await ask(asked)).neighbors.filter(({ word }) => gensim[kind].answers[at].includes(word)).length
    }
    const recall = (shared / set.length / SEARCH.limit).toFixed(3)
    const work = `${kind}, ${words.length.toLocaleString('en')} ${title}, recall@10 ${recall}`
    report(work, await microsPerItem(set, ask, 15), 'µs', { name: 'gensim', value: gensim[kind].micros })
  }
}

const glove = await gloveWith(500_000)
await compare('of GloVe', firstRows(glove, 100_000))
await compare('of GloVe', glove)
const en = await openModel()
await compare('of en', await readModelEmbeddings(en))

const pairs = evalLines('similarity', 'men3000.tsv').map((line) => line.split('\t').slice(0, 2))
report('Similarity of two known words', await microsPerItem(pairs, (pair) => similarities(en, [pair])), 'µs')
const typos = evalLines('words', 'hard.tsv').map((line) => [line.split('\t')[0], 'word'])
report('Similarity with a misspelt word', await microsPerItem(typos, (pair) => similarities(en, [pair])), 'µs')
const messages = evalLines('clean.txt')
for (const count of [100, 1000]) {
  const candidates = spread(messages, count)
  const micros = await microsPerItem(spread(messages, 37), (query) => rankCandidates(en, query, candidates))
  report(`Rank ${count} candidates`, micros, 'µs')
}
