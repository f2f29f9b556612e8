const documents = ['the cat sat on the mat', 'the dog chased the cat']

/** Requests to each operation that the small model can answer, with those that give `null` or nothing among them. */
export const sampleRequests = {
  correct: [
    { text: 'I wnt to cancel my subscripton 😡' },
    { texts: ['somthing wnt wrong', ''], minConfidence: 0.999, vocabulary: ['Zorblax'], before: 'How can I help?' },
    { text: 'cancel my plan', rewrites: { 'my plan': 'my subscription' } },
    { text: 'cancel my subscripton', method: 'embedding-vote' },
  ],
  didYouMean: [{ text: 'cancel my subscripton', minConfidence: 0.4 }],
  complete: [{ text: 'cancle my subs', limit: 3 }, { text: '' }],
  suggest: [{ word: 'subscripton', limit: 3 }],
  similarity: [
    { a: 'cat', b: 'dog' },
    { a: 'a&b=c #', b: 'qzxvkjw' },
  ],
  similarities: [{ pairs: [['cat', 'dog']] }],
  neighbors: [{ word: 'dog', limit: 3, unfiltered: true }, { word: 'qzxvkjw' }],
  analogy: [{ a: 'man', b: 'king', c: 'woman' }],
  vector: [{ word: 'dog' }, { word: 'qzxvkjw' }],
  vectorInContext: [{ word: 'ordr', context: 'cancel my ordr' }, { texts: ['dog', 'cancel my order', ''] }],
  synonyms: [{ word: 'car', pos: 'n', limit: 3 }, { word: 'qzxvkjw' }],
  rank: [{ query: 'cancel my order', candidates: ['track a parcel', 'stop an order'] }],
  synsetsOf: ['dogs', 'motor vehicle', 'and/or?', '100%', '..', ''].map((word) => ({ word })),
  synset: [{ name: 'dog.n.01' }],
  hypernymPaths: [{ name: 'dog.n.01' }],
  synsetSimilarity: [
    { a: 'dog.n.01', b: 'cat', measure: 'path' },
    { a: 'dog', b: 'qzxvkjw' },
  ],
  oneHot: [{ text: documents[0] }],
  tfidf: [{ documents }],
  keywords: [{ text: 'please cancel my subscription' }],
  cooccurrence: [{ documents, window: 2, weighting: 'distance' }],
  collocations: [{ word: 'order' }],
}

export const samples = Object.entries(sampleRequests).flatMap(([operation, requests]) =>
  requests.map((request) => [operation, request]),
)
