/** Catalogues and queries for the search box's figures. All are model-written, and the products' details are not checked. */
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import MiniSearch from 'minisearch'
import { openModel } from '../../build/artifacts/read.ts'
import { Random } from '../../build/support/random.ts'
import { artifacts, buildWith } from '../bench/custom-models.ts'

const linesOf = (file) =>
  readFileSync(join(import.meta.dirname, 'catalogues', file), 'utf8')
    .trim()
    .split('\n')

export const titlesOf = (name) => linesOf(`${name}.txt`)
export const writtenQueriesOf = (name) => linesOf(`${name}.queries.txt`).map((line) => line.split('\t'))

export async function buildShop(name, titles) {
  const file = join(artifacts, `${name}.txt`)
  writeFileSync(file, titles.join('\n'))
  const built = buildWith('--name', name, '--extends', 'en', '--catalogue', file)
  return { ...built, model: await openModel(name, artifacts) }
}

/** MiniSearch's best suggestions. It looks for all the words, each as a prefix too if `prefix` says so. */
export function miniSearchOf(titles) {
  const index = new MiniSearch({ fields: ['title'] })
  index.addAll(titles.map((title, id) => ({ id, title })))
  return (text, options) => index.autoSuggest(text, { fuzzy: 0.2, ...options })
}

const wordsIn = (title) => title.toLowerCase().replaceAll(',', '').split(' ')
const isPlain = (word) => /^[a-z]+$/.test(word)

/** One plain random edit, which owes nothing to the errors that the corrector was fitted on. */
export function mistype(word, random) {
  const [letters, at, letter] = [[...word], random.below(word.length), random.pick('abcdefghijklmnopqrstuvwxyz')]
  const typed = random
    .pick([
      letters.toSpliced(at, 1),
      letters.toSpliced(at, 0, random.chance(0.5) ? word[at] : letter),
      letters.with(at, letter),
      letters.toSpliced(at, 2, word[at + 1] ?? '', word[at]),
    ])
    .join('')
  return typed === word ? mistype(word, random) : typed
}

/** One to three words of a title, in order. A third of the time they are not neighbours there. */
function drawQuery(titles, random) {
  const words = wordsIn(random.pick(titles))
  const length = random.pick([1, 2, 2, 2, 3, 3])
  const start = random.below(Math.max(1, words.length - length + 1))
  const places = random.chance(1 / 3) ? random.shuffle([...words.keys()]) : [...words.keys()].slice(start)
  return places
    .slice(0, length)
    .sort((a, b) => a - b)
    .map((at) => words[at])
}

/** Pairs of a typed query and the one meant. A word of four letters or more has an edit, and one long word in six has two. */
export function misspeltQueries(titles, count) {
  const random = new Random(1)
  const queries = []
  while (queries.length < count) {
    const words = drawQuery(titles, random)
    const at = random.below(words.length)
    if (!isPlain(words[at]) || words[at].length < 4) continue
    const once = mistype(words[at], random)
    const typed = words[at].length >= 7 && random.chance(1 / 6) ? mistype(once, random) : once
    if (typed !== words[at]) queries.push([words.with(at, typed).join(' '), words.join(' ')])
  }
  return queries
}

/** Pairs of a text that ends in four to six letters of a word, a quarter of them mistyped, and that word. */
export function prefixes(titles, count) {
  const random = new Random(2)
  const pairs = []
  while (pairs.length < count) {
    const words = drawQuery(titles, random)
    const [word, length] = [words.pop(), 4 + random.below(3)]
    if (!isPlain(word) || word.length <= length) continue
    const prefix = pairs.length % 4 === 0 ? mistype(word.slice(0, length), random) : word.slice(0, length)
    pairs.push([[...words, prefix].join(' '), word])
  }
  return pairs
}

/** Many products from a few: each takes a made-up brand, another product's last words, and a code of its own. */
export function multiply(titles, count) {
  const random = new Random(3)
  const syllable = () =>
    random.pick('bcdfghklmnprstvz') + random.pick('aeiou') + random.pick(['', '', 'n', 'r', 'x', 'l'])
  const name = () =>
    (syllable() + syllable() + (random.chance(0.5) ? syllable() : '')).replace(/^./, (c) => c.toUpperCase())
  const [brands, lines] = [3000, 12_000].map((length) => Array.from({ length }, name))
  const letter = () => random.pick('ABCDEFGHKLMNPRSTVWX')
  const skewed = (items) => items[Math.floor(items.length * random.next() ** 2)]
  return Array.from({ length: count }, (_, at) => {
    if (at < titles.length) return titles[at]
    const [kind, extra] = [random.pick(titles).split(' ').slice(2), random.pick(titles).split(' ').slice(-2)]
    const code = `${letter()}${letter()}-${100 + random.below(9900)}${random.chance(0.5) ? letter() : ''}`
    return `${skewed(brands)} ${skewed(lines)} ${code} ${kind.join(' ')}, ${extra.join(' ')}`
  })
}
