import { describe, expect, test } from 'vitest'
import { wordnetOperations as operations } from '../../functions/operations/table/wordnet.ts'
import { modelOf } from '../support/shard-model.ts'
import { ask } from '../support/test-model.ts'

const namesOf = async (word, pos) => (await ask(operations.synsetsOf, { word, pos })).synsets.map(({ name }) => name)

describe('words', () => {
  test('a synset has its gloss and its lemmas', async () => {
    expect((await ask(operations.synsetsOf, { word: 'Automobile' })).synsets).toEqual([
      {
        name: 'car.n.01',
        pos: 'n',
        definition: 'a road vehicle with four wheels and seats for a few people',
        examples: ['she drives her car to work'],
        lemmas: ['car', 'auto', 'automobile'],
      },
    ])
  })

  test.each([
    ['car', ['car.n.01', 'car.n.02', 'cable_car.n.01']],
    ['dogs', ['dog.n.01', 'chase.v.01']],
    ['dogged', []],
    ['puppies', ['puppy.n.01']],
    ['geese', ['goose.n.01', 'fool.n.01']],
    ['went', ['travel.v.01']],
    ['driving', ['drive.v.01']],
    ['faster', ['fast.a.01']],
    ['better', ['good.a.01', 'good.s.01', 'well.r.01']],
    ['awful', ['awful.s.01']],
  ])('%s', async (word, names) => expect(await namesOf(word)).toEqual(names))

  test.each([
    [
      ['ice_cream', 'Ice  Cream', ' ice-cream ', 'icecream', 'ice creams', 'ice–creams', 'ice\u00a0créam'],
      'ice_cream.n.01',
    ],
    [['mother-in-law', 'mother in law', 'mothers in law'], 'mother-in-law.n.01'],
    [['attorneys general'], 'attorney_general.n.01'],
    [['called off', 'calling-off'], 'cancel.v.01'],
    [['St. Louis', 'st louis'], 'st._louis.n.01'],
    [['email', 'E mail', 'emails'], 'e-mail.n.01'],
  ])('%j are one lemma', async (spellings, name) => {
    for (const spelling of spellings) expect(await namesOf(spelling), spelling).toEqual([name])
  })

  test.each(['qzx', '', ' ', '---', "we'll", '__car__', '__proto__', 'constructor', '\ud800', 'é'.repeat(256)])(
    '%j has none',
    async (word) => expect(await namesOf(word)).toEqual([]),
  )

  test('pos chooses, and adjectives include satellites', async () => {
    expect(await namesOf('dog', 'v')).toEqual(['chase.v.01'])
    expect(await namesOf('good', 'a')).toEqual(['good.a.01', 'good.s.01'])
    expect(await namesOf('good', 's')).toEqual(['good.s.01'])
  })

  test("the database's language may be named, and one that the model lacks is an error", async () => {
    expect((await ask(operations.synsetsOf, { word: 'cat', lang: 'en-GB' })).synsets).toHaveLength(1)
    await expect(ask(operations.synsetsOf, { word: 'cat', lang: '?' })).rejects.toThrow('lang must be one of: eng')
  })

  test('a model without WordNet says so', async () => {
    await expect(ask(operations.synsetsOf, { word: 'cat' }, modelOf({}))).rejects.toMatchObject({
      code: 'not_in_model',
    })
  })
})

describe('synsets', () => {
  test("relations have NLTK's names", async () => {
    expect((await ask(operations.synset, { name: 'dog.n.01' })).relations).toEqual({
      hypernyms: ['carnivore.n.01', 'pet.n.01'],
      hyponyms: ['puppy.n.01'],
      instanceHyponyms: ['lassie.n.01'],
      memberHolonyms: ['pack.n.01'],
      partMeronyms: ['tail.n.01'],
    })
  })

  test('a relation between words names both words', async () => {
    expect(await ask(operations.synset, { name: 'quickly.r.01' })).toMatchObject({
      relations: { pertainyms: ['fast.a.01'] },
      lemmaRelations: [{ lemma: 'quickly', relation: 'pertainyms', targetSynset: 'fast.a.01', targetLemma: 'quick' }],
    })
    expect((await ask(operations.synset, { name: 'good.a.01' })).relations.antonyms).toEqual(['bad.a.01'])
  })

  test.each([
    ['AUTO.N.1', 'car.n.01'],
    ['car.n.03', 'cable_car.n.01'],
    ['cable car.n.01', 'cable_car.n.01'],
    ['good.a.02', 'good.s.01'],
  ])('%s is %s', async (name, own) => expect((await ask(operations.synset, { name })).name).toBe(own))

  test.each(['car', 'car.n.00', 'car.n.04', 'car.v.01', 'cars.n.01', 'geese.n.01', '.n.01', '__proto__.n.01'])(
    '%s is not found',
    async (name) => {
      const notFound = { code: 'synset_not_found' }
      await expect(ask(operations.synset, { name })).rejects.toMatchObject(notFound)
      await expect(ask(operations.hypernymPaths, { name })).rejects.toMatchObject(notFound)
    },
  )

  test('changing a reply does not change the next', async () => {
    const reply = await ask(operations.synset, { name: 'car.n.01' })
    const before = structuredClone(reply)
    for (const list of [reply.lemmas, reply.examples, reply.relations.hypernyms]) list.pop()
    expect(await ask(operations.synset, { name: 'car.n.01' })).toEqual(before)
  })

  test('paths run from the root, through instances too', async () => {
    const above = ['entity.n.01', 'object.n.01', 'organism.n.01', 'animal.n.01']
    expect((await ask(operations.hypernymPaths, { name: 'lassie.n.01' })).paths).toEqual([
      [...above, 'mammal.n.01', 'carnivore.n.01', 'dog.n.01', 'lassie.n.01'],
      [...above, 'pet.n.01', 'dog.n.01', 'lassie.n.01'],
    ])
  })
})

describe('similarity', () => {
  const compare = (a, b, measure) => ask(operations.synsetSimilarity, { a, b, measure })

  test('the three measures', async () => {
    const pair = { a: 'dog.n.01', b: 'cat.n.01', subsumer: 'carnivore.n.01' }
    expect(await compare(pair.a, pair.b)).toEqual({ similarity: 12 / 14, ...pair })
    expect(await compare(pair.a, pair.b, 'path')).toEqual({ similarity: 1 / 3, ...pair })
    expect((await compare(pair.a, pair.b, 'lch')).similarity).toBeCloseTo(-Math.log(3 / 14))
  })

  test('a word stands for its most similar sense', async () => {
    expect(await compare('geese', 'driver')).toMatchObject({ a: 'fool.n.01', subsumer: 'person.n.01' })
    expect(await compare('geese', 'bird.n.01')).toMatchObject({ a: 'goose.n.01', subsumer: 'bird.n.01' })
    expect(await compare('great', 'excellent')).toMatchObject({ similarity: 1, subsumer: 'great.s.01' })
  })

  test.each([
    ['dog.n.01', 'walk.v.01', 'lch'],
    ['dog', 'qzx', 'wup'],
    ['cat', 'walk', 'wup'],
    ['slow', 'bad', 'path'],
  ])('%s and %s have no %s', async (a, b, measure) => expect((await compare(a, b, measure)).similarity).toBeNull())

  test('an unknown name is not found, even beside another', async () => {
    await expect(compare('dog.n.09', 'cat.n.09')).rejects.toMatchObject({ code: 'synset_not_found' })
  })
})
