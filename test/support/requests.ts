import { join } from 'node:path'

/** Options for `startWorker` that add the instruments. */
export const PROBED = { main: join(import.meta.dirname, 'probe.worker.ts') }

const MESSAGE = 'I wnt to cancel my subscripton before the next payment'
const documents = ['the cats sat on the mat', 'where is my parcel', 'I want a refund for my order']

/** An ordinary request to each route: a path, and for a POST its body. */
export const REQUESTS = {
  correct: ['/v1/correct', { text: MESSAGE }],
  'correct by vote': ['/v1/correct', { text: MESSAGE, method: 'embedding-vote' }],
  'correct by GET': ['/v1/correct?text=cancel+my+subscripton'],
  complete: ['/v1/complete?text=cancel+my+subs'],
  suggest: ['/v1/suggest?word=recieve'],
  similarity: ['/v1/similarity?a=car&b=bicycle'],
  neighbors: ['/v1/neighbors?word=parcel'],
  synonyms: ['/v1/synonyms?word=parcel'],
  analogy: ['/v1/analogy?a=man&b=king&c=woman'],
  vector: ['/v1/vector?word=unfriendable'],
  rank: ['/v1/rank', { query: MESSAGE, candidates: documents }],
  'wordnet/words': ['/v1/wordnet/words/geese'],
  'wordnet/synsets': ['/v1/wordnet/synsets/car.n.01'],
  'wordnet/paths': ['/v1/wordnet/synsets/dog.n.01/paths'],
  'wordnet/similarity': ['/v1/wordnet/similarity?a=dog&b=cat'],
  'one-hot': ['/v1/one-hot', { text: MESSAGE }],
  tfidf: ['/v1/tfidf', { documents }],
  keywords: ['/v1/keywords', { text: MESSAGE }],
  cooccurrence: ['/v1/cooccurrence', { documents }],
  collocations: ['/v1/collocations?word=strong'],
}

export async function send({ url }, [path, body]) {
  const response = await fetch(url + path, body && { method: 'POST', body: JSON.stringify(body) })
  const text = await response.text()
  if (!response.ok) throw new Error(`${path}: ${text}`)
  return { text, version: response.headers.get('Nearword-Version') }
}

export const probe = async (worker) => JSON.parse((await send(worker, ['/probe'])).text)
