/** What correction gains a chatbot: the accuracy of an ordinary intent classifier on mistyped questions. */
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { loadEngine } from '../../build/runtime/node.ts'
import { Random } from '../../build/support/random.ts'
import { Keyboard, QWERTY } from '../../functions/engine/spelling/channel/keyboard.ts'
import { evalLines, needEvalSets, needPython, runPython } from '../bench/measure.ts'
import { peersFolder } from '../bench/peers/correctors.ts'
import { SYMSPELL_WAYS, symSpellCorrections } from '../bench/peers/symspell.ts'
import { rounded } from './sets.ts'

/** The share of words, of those with three letters or more, that get a typo. */
const TYPO_RATES = [0, 0.1, 0.25]
/** Each question is mistyped this many times, which steadies the figures. */
const DRAWS = 3

const random = new Random(1)
const keyboard = new Keyboard(QWERTY)
const nearKey = (letter) => random.pick(keyboard.near(letter.toLowerCase()))
const splice = (word, at, length, letters = '') => word.slice(0, at) + letters + word.slice(at + length)

/** Each takes a word with any space after it, and a place in the word. They are equally likely. */
const TYPOS = {
  nearKey: (word, at) => splice(word, at, 1, nearKey(word[at])),
  strayKey: (word, at) => splice(word, at, 0, nearKey(word[at])),
  omitted: (word, at) => splice(word, at, 1),
  doubled: (word, at) => splice(word, at, 0, word[at]),
  swapped: (word, at) => (at === 0 ? word : splice(word, at - 1, 2, word[at] + word[at - 1])),
  wrongVowel: (word, at) => (/[aeiou]/.test(word[at]) ? splice(word, at, 1, random.pick('aeiou')) : word),
  missingSpace: (word) => word.trimEnd(),
}

function mistype(word) {
  const typed = random.pick(Object.values(TYPOS))(word, random.below(word.trimEnd().length))
  return typed === word ? mistype(word) : typed
}
const withTypos = (text, rate) => text.replace(/[a-z]{3,} ?/gi, (word) => (random.chance(rate) ? mistype(word) : word))

needEvalSets()
needPython('sklearn')
mkdirSync(peersFolder, { recursive: true })
const rows = evalLines('intents.jsonl').map(JSON.parse)
const examples = rows.filter((row) => row.example).map(({ example, intent }) => [example, intent])
const questions = rows.filter((row) => row.query)
const noisy = TYPO_RATES.map((rate) =>
  questions.flatMap(({ query, intent }) =>
    Array.from({ length: rate === 0 ? 1 : DRAWS }, () => [withTypos(query, rate), intent]),
  ),
)

const nearword = await loadEngine()
const symspell = await symSpellCorrections(noisy.flat().map(([text]) => text))
const correctors = {
  'no correction': (text) => text,
  ...Object.fromEntries(SYMSPELL_WAYS.map((way) => [`SymSpell, ${way}`, (text) => symspell.get(text)[way]])),
  nearword: async (text) => (await nearword.correct({ text })).corrected,
}

const tests = {}
for (const [name, correct] of Object.entries(correctors)) {
  for (const [at, rate] of TYPO_RATES.entries()) {
    const corrected = []
    for (const [text, intent] of noisy[at]) corrected.push([await correct(text), intent])
    tests[`${name} ${rate}`] = corrected
  }
}
const work = join(peersFolder, 'intents.json')
writeFileSync(work, JSON.stringify({ examples, tests }))

for (const [features, accuracy] of Object.entries(runPython('sklearn_intents.py', work))) {
  const byRate = (name) =>
    Object.fromEntries(
      TYPO_RATES.map((rate) => [`${100 * rate}% mistyped`, rounded(100 * accuracy[`${name} ${rate}`])]),
    )
  console.log(`Intent accuracy in %, from ${features}: ${examples.length} examples, ${questions.length} questions`)
  console.table(Object.fromEntries(Object.keys(correctors).map((name) => [name, byRate(name)])))
}
