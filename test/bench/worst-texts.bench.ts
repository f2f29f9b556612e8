/** The slowest known texts for the ranked corrector, in each built language, in CPU time. None may take a second. */
import { builtNames, openModel } from '../../build/artifacts/read.ts'
import { Random } from '../../build/support/random.ts'
import { Budget } from '../../functions/engine/spelling/budget.ts'
import { loadCorrector } from '../../functions/engine/spelling/load.ts'
import { LIMITS } from '../../functions/operations/limits.ts'
import { report } from './measure.ts'

const BUDGET_MS = 1000

const random = new Random(1)
const joined = (count, parts) => Array.from({ length: count }, () => random.pick(parts)).join('')
function fill(makePart) {
  let text = ''
  while (text.length < LIMITS.characters) text += `${makePart()} `
  return text.slice(0, LIMITS.characters)
}

/** Short words that have many near neighbours, common letters, and nouns that compound. */
const LANGUAGES = {
  en: ['a an at to in it is on or of no so he we then than form from', 'etaoinsrhl', 'house land time hand work'],
  es: ['el esta si mas que como tu mi se de aun solo', 'eaosrnliáé', 'casa tierra tiempo mano dar'],
  pt: ['e a as esta nos por so ja ate tem da de', 'aeosrinãéç', 'casa terra tempo mao dar'],
  fr: ["a ou la du sur des l'a d'un qu'il ete mene", 'eaéàsnrltu', 'maison terre temps main porte'],
  de: ['das dass den denn ein in im schon wurde konnte', 'enirstahäü', 'arbeit haus land bahn stadt zeit spiel'],
  it: ["e e' la da si ne citta' l'a po' se li", 'eaionlrtàè', 'casa terra tempo mano dare'],
}

function millisFor(corrector, text) {
  const before = process.cpuUsage()
  let isRefused = false
  try {
    corrector.correct(text, {}, Budget.ofRequest())
  } catch (error) {
    if (error.code !== 'limit_exceeded') throw error
    isRefused = true
  }
  const { user, system } = process.cpuUsage(before)
  return { millis: (user + system) / 1000, isRefused }
}

for (const name of (await builtNames()).filter((name) => name in LANGUAGES)) {
  const [shortWords, letters, nouns] = LANGUAGES[name]
  const short = () => random.pick(shortWords.split(' '))
  const corrector = await (await openModel(name)).part(loadCorrector)
  // A real word beside each unknown one keeps the text from being taken for another language.
  for (const [kind, makePart] of Object.entries({
    'short words': short,
    'short mash': () => `${short()} ${joined(5, letters)} ${joined(6, letters)}`,
    'long mash': () => `${short()} ${joined(28, letters)} ${short()}`,
    'short words run together': () => `${short()} ${joined(22, shortWords.split(' ')).slice(0, 60)}`,
    'a slip in a compound': () => `${short()} ${joined(3, nouns.split(' '))}q`,
    'a slip in the longest compound': () => `${short()} ${joined(16, nouns.split(' ')).slice(0, 62)}q`,
  })) {
    millisFor(corrector, fill(makePart))
    const { millis, isRefused } = millisFor(corrector, fill(makePart))
    report(`${name}: ${kind}${isRefused ? ' (refused)' : ''}`, millis, 'ms')
    if (millis > BUDGET_MS) process.exitCode = 1
  }
}
