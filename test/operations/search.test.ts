import { describe, expect, test } from 'vitest'
import { createApp, loadEngine, modelsIn } from '../../build/runtime/node.ts'
import { artifacts, extend } from '../support/extend.ts'

const PRODUCTS = `sku,Title,price
1,"BrewMate KT-90XL Gooseneck Kettle, Copper",40
2,Tolvex Glider 17 Folding Scooter,300
3,Tolvex Non-Slip Scooter Mat,12
4,Orvia Wooden Toy Boat,9
5,Orvia Ceramic Boot Tray &amp; Stand,14
6,Crap Golf Trophy,5
7,Golden Picture Frame,7
`
const shop = await extend('shop', { 'products.csv': PRODUCTS }, { catalogue: { files: ['products.csv'] } })
const english = await loadEngine({ artifacts })
const completions = async (engine, text, limit) =>
  (await engine.complete({ text, limit })).completions.map(({ text }) => text)

describe('with a catalogue', () => {
  test.each([
    ['brew mate', 'BrewMate'],
    ['brwemate', 'BrewMate'],
    ['kt90lx', 'KT-90XL'],
    ['tolvex glider17', 'tolvex Glider 17'],
    ['tolvx glidr', 'Tolvex Glider'],
    ['nonslip mat', 'Non-Slip mat'],
    ['wooden toy boot', 'wooden toy Boat'],
    ['ceramic boat', 'ceramic Boot'],
    ['I want to cancle the orvai', 'I want to cancel the Orvia'],
  ])('%j is mended to %j, for good', async (text, expected) => {
    const { corrected } = await shop.didYouMean({ text })
    expect(corrected).toBe(expected)
    expect((await shop.didYouMean({ text: corrected })).corrected).toBe(corrected)
  })

  test.each([
    'brewmate kettle',
    'kt-91xl',
    'two brewmates',
    'non slip mat',
    'The cat sat on the mat',
    'see tolvx.com',
    'boat',
  ])('%j stays', async (text) => expect((await shop.didYouMean({ text })).corrections).toEqual([]))

  test('suggests its names, and knows them', async () => {
    expect((await shop.suggest({ word: 'tolvx' })).suggestions[0].word).toBe('Tolvex')
    expect((await shop.suggest({ word: 'tolvex' })).known).toBe(true)
  })

  test.each([
    ['tolv', 'Tolvex'],
    ['tlov', 'Tolvex'],
    ['brew ma', 'BrewMate'],
    ['kt-9', 'KT-90XL'],
    ['toy bo', 'toy boat'],
    ['cermaic bo', 'Ceramic boot'],
    ['orvia wooden ', 'orvia wooden Toy'],
  ])('%j is first completed as %j', async (text, expected) => {
    expect((await completions(shop, text))[0].toLowerCase()).toBe(expected.toLowerCase())
  })

  test('phrases fill the places that words leave', async () => {
    expect(await completions(shop, 'tolv')).toContain('Tolvex Glider 17 Folding Scooter')
    expect(await completions(shop, 'gol', 2)).toEqual(expect.arrayContaining(['Golf', 'Golden']))
  })

  test('a model that extends it keeps its names', async () => {
    const larger = await extend(
      'larger',
      { 'more.txt': 'Pellam Rain Barrel\n' },
      { extends: 'shop', catalogue: { files: ['more.txt'] } },
    )
    expect((await larger.correct({ texts: ['pelam', 'tolvx'] })).results.map(({ corrected }) => corrected)).toEqual([
      'Pellam',
      'Tolvex',
    ])
  })
})

test.each([
  ['Subscr', 'Subscription'],
  ['cancle my sbusc', 'cancel my subscription'],
  ['I dont', "I don't"],
  ['cancel my subscripton ', 'cancel my subscription'],
])('any model completes %j as %j', async (text, expected) => {
  expect((await completions(english, text))[0]).toBe(expected)
})

test.each([english, shop])('nothing obscene is offered, and nothing for no word', async (engine) => {
  for (const text of ['cra', 'crap', 'crap go', 'crap '])
    expect((await completions(engine, text, 50)).join()).not.toMatch(/crap/i)
  for (const text of ['', '  ', '?!', 'https://a.example/b', 'qzxvkjw'])
    expect(await completions(engine, text)).toEqual([])
})

test('the GET gives the reply of the POST, and caches may keep it', async () => {
  const app = createApp(modelsIn(artifacts), { access: 'open' })
  for (const model of ['shop', 'auto']) {
    const request = {
      model,
      text: 'I want to cancel my subscripton for zorblx',
      minConfidence: 0.3,
      vocabulary: ['Zorblax', 'Orb'],
    }
    const got = await app.request(`/v1/correct?${new URLSearchParams(request)}`)
    const posted = await app.request('/v1/correct', { method: 'POST', body: JSON.stringify(request) })
    expect(await got.json()).toEqual(await posted.json())
    expect(got.headers.get('Cache-Control')).toMatch(/max-age=60/)
  }
  const statusOf = async (query) => (await app.request(`/v1/correct?${query}`)).status
  expect(
    await Promise.all(['', 'text=a&minConfidence=x', 'text=a&kinds=x', `text=${'a'.repeat(257)}`].map(statusOf)),
  ).toEqual([400, 400, 400, 413])
})
