import { readdirSync, readFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { describe, expect, test } from 'vitest'
import { buildWordNet, readRecipeWordNet } from '../../../build/models/wordnet/build.ts'
import { parseRecipe } from '../../../build/sources/recipe.ts'
import { silentStage } from '../../../build/support/progress.ts'
import { MEASURES } from '../../../functions/engine/wordnet/similarity.ts'
import { WordNet } from '../../../functions/engine/wordnet/wordnet.ts'
import { folderWith } from '../../support/folder.ts'
import { modelOf } from '../../support/shard-model.ts'

const DATABASE = 'test/fixtures/model/wordnet'
const files = Object.fromEntries(
  readdirSync(DATABASE).map((file) => [file, readFileSync(join(DATABASE, file), 'utf8')]),
)

async function shardsOf(section = {}, ingredients = {}) {
  const recipe = parseRecipe({ name: 'test', wordnet: { database: DATABASE, ...section } }, 'recipe')
  const context = { recipe, locate: resolve, stage: silentStage }
  const wordnet = await readRecipeWordNet(context)
  return buildWordNet(context, { wordnet, startWords: [], corpus: { words: [] }, ...ingredients })
}
const build = async (section, ingredients) => new WordNet(modelOf(await shardsOf(section, ingredients)))
const namesOf = async (wordnet, word, options) => (await wordnet.synsetsOf(word, options)).map(({ name }) => name)
const whole = await build()

test.each([
  ['synsetsOf', 'better'],
  ['synset', 'car.n.01'],
  ['hypernymPaths', 'dog.n.01'],
  ['similarity', 'geese', 'dog.n.01'],
])('%s takes two rounds of reads, and then none', async (query, ...terms) => {
  const model = modelOf(await shardsOf())
  const wordnet = new WordNet(model)
  await wordnet[query](...terms)
  await wordnet[query](...terms)
  expect(model.rounds).toHaveLength(2)
})

describe('a subset', () => {
  test('by part of speech', async () => {
    expect(await namesOf(await build({ subset: { pos: ['v'] } }), 'dogs')).toEqual(['chase.v.01'])
  })

  test('under a synset keeps its ancestors, and no relation leads out of it', async () => {
    const wordnet = await build({ subset: { under: 'dog.n.01' } })
    expect((await wordnet.synset('dog.n.01')).relations).toEqual({
      hypernyms: ['carnivore.n.01', 'pet.n.01'],
      hyponyms: ['puppy.n.01'],
      instanceHyponyms: ['lassie.n.01'],
    })
    expect(await wordnet.hypernymPaths('puppy.n.01')).toEqual(await whole.hypernymPaths('puppy.n.01'))
    expect(await namesOf(wordnet, 'cat')).toEqual([])
  })

  test('keeps the numbers of senses when earlier ones are left out', async () => {
    const wordnet = await build({ subset: { under: 'car.n.02' } })
    expect((await wordnet.synset('car.n.02')).lemmas).toContain('railcar')
    await expect(wordnet.synset('car.n.01')).rejects.toMatchObject({ code: 'synset_not_found' })
  })

  test("by words takes the commonest, in any inflection, with the whole's similarities", async () => {
    const words = ['geese', 'cars', 'ran', 'want']
    const ingredients = { corpus: { words: [...words, 'puppy'] } }
    const wordnet = await build({ subset: { words: words.length } }, ingredients)
    expect(await namesOf(wordnet, 'puppy')).toEqual([])
    expect(await namesOf(await build({ subset: { words: 'vocabulary' } }, ingredients), 'puppy')).toHaveLength(1)

    const names = (await Promise.all(words.map((word) => namesOf(whole, word)))).flat()
    for (const [a, b, measure] of names.flatMap((a) =>
      names.flatMap((b) => MEASURES.map((measure) => [a, b, measure])),
    )) {
      expect(await wordnet.similarity(a, b, { measure })).toEqual(await whole.similarity(a, b, { measure }))
    }
  })

  test('without glosses', async () => {
    const [cat] = await (await build({ subset: { glosses: false } })).synsetsOf('cat')
    expect(cat).toEqual({ name: 'cat.n.01', pos: 'n', definition: '', examples: [], lemmas: ['cat', 'true_cat'] })
  })

  test('that names no synset, or keeps none, is refused', async () => {
    await expect(build({ subset: { under: 'dog' } })).rejects.toThrow('no synset is named "dog"')
    await expect(build({ subset: { under: 'dog.n.01', pos: ['v'] } })).rejects.toThrow('no synset passes')
  })
})

describe('another language', () => {
  const keyOf = (lemma) => `${files['data.noun'].match(new RegExp(`^(\\d+) 00 n \\d+ ${lemma} `, 'm'))[1]}-n`
  const malay = [
    '# A test\tzsm\t\tMIT',
    `${keyOf('dog')}\tzsm:lemma\tanjing`,
    `${keyOf('cat')}\tzsm:lemma\tkucing`,
    `${keyOf('cat')}\tzsm:def\t0\thaiwan kecil yang berbulu`,
    `${keyOf('ice_cream')}\tlemma\tAis krim`,
    `${keyOf('tail')}\tzsm:lemma\tGAP!`,
  ]
  const withMalay = (rows) => build({ languages: { zsm: join(folderWith({ 'ms.tab': rows.join('\r\n') }), 'ms.tab') } })

  test('adds its lemmas, and its glosses where it has them', async () => {
    const wordnet = await withMalay(malay)
    const lang = 'ms'
    expect(await wordnet.synsetsOf('kucing', { lang })).toMatchObject([
      { name: 'cat.n.01', lemmas: ['kucing'], definition: 'haiwan kecil yang berbulu' },
    ])
    expect(await wordnet.synset('dog.n.01', { lang })).toEqual({
      ...(await whole.synset('dog.n.01')),
      lemmas: ['anjing'],
    })
    expect(await wordnet.synset('tail.n.01', { lang })).toEqual({ ...(await whole.synset('tail.n.01')), lemmas: [] })
    expect(await namesOf(wordnet, 'ais-krim', { lang })).toEqual(['ice_cream.n.01'])
    expect(await wordnet.similarity('anjing', 'kucing', { lang })).toEqual(await whole.similarity('dog', 'cat'))
    expect(await namesOf(wordnet, 'kucing')).toEqual([])
    expect(await namesOf(wordnet, 'kucings', { lang })).toEqual([])
  })

  test('with a bad row, or made for another database, is refused', async () => {
    await expect(withMalay([...malay, 'anjing,dog'])).rejects.toThrow('ms.tab, line 7: expected a synset')
    await expect(withMalay(['02084071-n\tzsm:lemma\tanjing'])).rejects.toThrow('1 of 1 rows name a synset that')
  })
})

describe('a database folder', () => {
  const edited = (file, from, to) => ({ database: folderWith({ ...files, [file]: files[file].replace(from, to) }) })

  test('saved on Windows gives the same shards', async () => {
    const saved = Object.entries(files).map(([file, text]) => [file, `\ufeff${text.replaceAll('\n', '\r\n')}`])
    expect(await shardsOf({ database: folderWith(Object.fromEntries(saved)) })).toEqual(await shardsOf())
  })

  test('may have one part of speech, and suffix rules of its own', async () => {
    const database = folderWith({
      'data.noun': '00000000 00 n 01 Hund 0 000 | ein Haustier',
      'index.noun': 'hund n 1 0 1 0 00000000',
    })
    const wordnet = await build({ database, language: 'deu', suffixes: { n: [['e', '']] } })
    expect(await namesOf(wordnet, 'Hunde', { lang: 'de' })).toEqual(['hund.n.01'])
    expect(await namesOf(wordnet, 'hunds')).toEqual([])
  })

  test('gives the use counts of senses', async () => {
    const recipe = parseRecipe({ name: 'test', wordnet: { database: DATABASE } }, 'recipe')
    const { synsets } = await readRecipeWordNet({ recipe, locate: resolve, stage: silentStage })
    expect(synsets.find(({ name }) => name === 'fool.n.01')).toMatchObject({ lemmas: ['fool', 'goose'], uses: [0, 2] })
  })

  test.each([
    ['data.noun', ' entity 0 ', ' entity ', /data\.noun, line 2: /],
    ['data.noun', '~', '?', /line 2: "\?" is not one of WordNet's pointer symbols/],
    ['data.verb', /^\d+ 00 v 01 walk.*\n/m, '', /data\.verb: one of the hyponyms of synset \d+ is not in the database/],
    ['index.noun', /^entity .*\n/m, '', /index\.noun does not list synset \d+ under "entity"/],
  ])('with a fault in %s names it', async (file, from, to, message) => {
    await expect(build(edited(file, from, to))).rejects.toThrow(message)
  })

  test('without a database is refused', async () => {
    await expect(build({ database: folderWith() })).rejects.toThrow('No WordNet in')
  })
})
