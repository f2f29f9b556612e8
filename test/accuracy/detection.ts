/**
 * The language detector on short messages, and the routing of the sets with real errors.
 *
 *     node test/accuracy/detection.ts CORPUS [PEERS]
 *
 * CORPUS is the detector's training text, whose held-out lines are measured. PEERS is a folder where the packages of
 * `../bench/peers/detectors.ts` are installed.
 */
import { join } from 'node:path'
import { globSync } from 'tinyglobby'
import { slipsAt } from '../../build/models/language/typed-words.ts'
import { isHeldOut } from '../../build/models/network/held-out.ts'
import { loadDetector } from '../../build/runtime/detector.ts'
import { forEachLine } from '../../build/sources/text-file.ts'
import { Random } from '../../build/support/random.ts'
import { withoutAccents } from '../../functions/engine/text/letters.ts'
import { evalLines, needEvalSets } from '../bench/measure.ts'
import { peerDetectors } from '../bench/peers/detectors.ts'

const LANGUAGES = ['en', 'es', 'pt', 'fr', 'de', 'it']
const MESSAGES = 1000
const [corpus, peers] = process.argv.slice(2)
const detector = loadDetector()
const random = new Random(1)

const percent = (part, whole) => ((100 * part) / whole).toFixed(1)
const share = (items, test) => percent(items.filter(test).length, items.length)
const wordCount = (text) => text.split(/\s+/).filter((chunk) => /\p{L}/u.test(chunk)).length
const isShort = (text) => wordCount(text) >= 2 && wordCount(text) <= 5

async function shortMessages(language) {
  const lines = new Set()
  for (const file of globSync('*', { cwd: join(corpus, language), absolute: true }).sort())
    await forEachLine(file, (line) => line.length < 60 && isHeldOut(line) && isShort(line) && lines.add(line))
  return random.shuffle([...lines]).slice(0, MESSAGES)
}

/** No capitals, accents or punctuation, and one slip. */
function carelessly(text) {
  const bare = withoutAccents(text.toLowerCase()).replace(/[^\p{L}\s'-]/gu, '')
  return random.pick(slipsAt(bare, random.below(bare.length)))
}

needEvalSets()
const rowsOf = (language) =>
  evalLines(...(language === 'en' ? ['spelling', 'web.jsonl'] : ['languages', `${language}.jsonl`])).map(JSON.parse)
const sets = { written: {}, careless: {}, real: {} }
for (const language of LANGUAGES) {
  sets.written[language] = await shortMessages(language)
  sets.careless[language] = sets.written[language].map(carelessly)
  sets.real[language] = rowsOf(language)
    .map(({ text }) => text)
    .filter(isShort)
}

const detectors = { nearword: (text) => detector.detect(text) }
if (peers) for (const [name, load] of Object.entries(peerDetectors(peers))) detectors[name] = await load()

console.log('Messages of two to five words: % right (% wrong), as the mean of six languages. The rest get no answer.')
const table = {}
for (const [name, detect] of Object.entries(detectors)) {
  table[name] = {}
  for (const [kind, byLanguage] of Object.entries(sets)) {
    let [right, wrong] = [0, 0]
    for (const [language, texts] of Object.entries(byLanguage)) {
      for (const text of texts) {
        const found = await detect(text)
        if (found === language) right += 1 / texts.length
        else if (found) wrong += 1 / texts.length
      }
    }
    const count = Object.values(byLanguage).flat().length
    table[name][`${kind}, ${count}`] = `${percent(right, LANGUAGES.length)} (${percent(wrong, LANGUAGES.length)})`
  }
}
console.table(table)

console.log('Routing with all six models published, in %. A guess goes to "en", which applies only sure edits.')
const routing = LANGUAGES.map((language) => {
  const rows = rowsOf(language).map(({ text, edits }) => {
    const found = detector.detect(text)
    const isGuess = found === null && detector.mayBeIn(text, 'en')
    return { edits, isRight: found === language, isGuess, isWrong: found !== language && LANGUAGES.includes(found) }
  })
  const edits = rows.flatMap((row) => row.edits.map(() => row))
  return {
    language,
    texts: rows.length,
    'to own model': share(rows, ({ isRight }) => isRight),
    guessed: share(rows, ({ isGuess }) => isGuess),
    'to another': share(rows, ({ isWrong }) => isWrong),
    'edits to own model': share(edits, ({ isRight }) => isRight),
    'edits guessed': share(edits, ({ isGuess }) => isGuess),
  }
})
console.table(routing)
