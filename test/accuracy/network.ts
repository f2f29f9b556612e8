/**
 * Context networks alone, with a plain keyboard channel and no ranker: `node test/accuracy/network.ts REQUESTS...
 * --network FILE...`. It puts one slip into each held-out line of the request files, and then tries the public slips.
 */
import { readFileSync } from 'node:fs'
import { basename } from 'node:path'
import { parseArgs } from 'node:util'
import { loadKernels } from '../../build/artifacts/read.ts'
import { isHeldOut } from '../../build/models/network/held-out.ts'
import { readText } from '../../build/sources/text-file.ts'
import { sum } from '../../build/support/arithmetic.ts'
import { Random } from '../../build/support/random.ts'
import { networkFormat } from '../../functions/engine/network/format.ts'
import { ContextNetwork, MAX_SYMBOLS } from '../../functions/engine/network/network.ts'
import {
  EDGE,
  FIRST_PREDICTED,
  FIRST_WORD,
  symbolOfGap,
  symbolOfToken,
  UNKNOWN,
} from '../../functions/engine/network/symbols.ts'
import { NOT_FOUND } from '../../functions/engine/structures/string-table.ts'
import { tokenize } from '../../functions/engine/text/tokenize.ts'
import { evalLines, needEvalSets } from '../bench/measure.ts'
import { readSet, rounded } from './sets.ts'

const FALSE_ALARMS = 0.005
const PERPLEXITY_TEXTS = 1000
const SHORTEST_WORD = 3
const KEYBOARD = ['qwertyuiop', 'asdfghjkl', 'zxcvbnm']
const LETTERS = KEYBOARD.join('')
/** In nats. */
const COSTS = { omitted: 0, swapped: 1, nearKey: 1.3, strayNearKey: 1.8, vowel: 2, other: 5 }

const places = new Map(KEYBOARD.flatMap((keys, row) => [...keys].map((key, column) => [key, [row, column + row / 2]])))
const isNear = (a, b) =>
  places.has(a) && places.has(b) && places.get(a).every((at, axis) => Math.abs(at - places.get(b)[axis]) <= 1)
const areVowels = (a, b) => 'aeiou'.includes(a) && 'aeiou'.includes(b)

/** What one keystroke can make of a word, each with its cost. */
function* slipsOf(word) {
  for (let at = 0; at <= word.length; at++) {
    const [head, letter, tail] = [word.slice(0, at), word[at], word.slice(at + 1)]
    for (const key of LETTERS) {
      yield [
        head + key + word.slice(at),
        isNear(key, letter) || isNear(key, word[at - 1]) ? COSTS.strayNearKey : COSTS.other,
      ]
      if (!letter || key === letter) continue
      yield [
        head + key + tail,
        isNear(key, letter) ? COSTS.nearKey : areVowels(key, letter) ? COSTS.vowel : COSTS.other,
      ]
    }
    if (letter) yield [head + tail, COSTS.omitted]
    if (tail && tail[0] !== letter) yield [head + tail[0] + letter + tail.slice(1), COSTS.swapped]
  }
}

/** For each row, the rows that it may be typed as, and those that it may be a slip for. Endings are grammar, not slips. */
function channelOf(words) {
  const [typedAs, meantAs] = [0, 1].map(() => Array.from({ length: words.size }, () => new Map()))
  const isInflection = (longer, word) => longer === `${word}s` || longer === `${word}d`
  for (let row = FIRST_WORD; row < words.size; row++) {
    const word = words.at(row)
    for (const [slip, cost] of word.length < SHORTEST_WORD || word.includes("'") ? [] : slipsOf(word)) {
      const typed = words.idOf(slip)
      if (typed < FIRST_WORD || isInflection(slip, word) || isInflection(word, slip)) continue
      typedAs[row].set(typed, Math.min(cost, typedAs[row].get(typed) ?? cost))
      meantAs[typed].set(row, typedAs[row].get(typed))
    }
  }
  return { typedAs, meantAs }
}

/** A text's symbols, and where each word starts. */
function symbolsOf(text, words) {
  const rows = [EDGE]
  const placesByStart = new Map()
  let end = 0
  for (const token of tokenize(text)) {
    const mark = symbolOfGap(text, end, token.start)
    if (mark !== NOT_FOUND) rows.push(mark)
    placesByStart.set(token.start, rows.length)
    rows.push(token.kind === 'word' ? Math.max(words.idOf(token.key), UNKNOWN) : symbolOfToken(text, token))
    end = token.end
  }
  return { rows: [...rows.slice(0, MAX_SYMBOLS - 1), EDGE], placesByStart }
}

/** Calls `visit` with each place to predict, once the network is focused on it. */
function mapGaps(network, rows, visit) {
  network.read(rows, rows.length)
  return rows.flatMap((row, place) => {
    if (row < FIRST_PREDICTED) return []
    network.focus(place - 1, place + 1)
    return visit(row, place)
  })
}

/** Perplexity by a full softmax, and how far the raw scores are from summing to 1. */
function measureLoss(network, texts) {
  const all = Uint16Array.from({ length: network.words.size }, (_, row) => row)
  const scores = new Float32Array(all.length)
  const gaps = texts.flatMap((rows) =>
    mapGaps(network, rows, (row) => {
      network.logProbs(all, 0, all.length, scores)
      const logTotal = Math.log(scores.reduce((total, score) => total + Math.exp(score), 0))
      return { loss: logTotal - scores[row], drift: Math.abs(logTotal) }
    }),
  )
  const mean = (name) => sum(gaps.map((gap) => gap[name])) / gaps.length
  return { perplexity: rounded(Math.exp(mean('loss'))), 'mean |log Z|': Number(mean('drift').toFixed(2)) }
}

/** The share of `slips` that are mended at the threshold where 0.5% of the `right` texts get an edit. */
function measureSlips(network, { meantAs }, right, slips) {
  const bestEdits = (rows) =>
    mapGaps(network, rows, (typed, place) =>
      Array.from(meantAs[typed], ([row, cost]) => ({
        place,
        row,
        gain: network.logProb(row) - cost - network.logProb(typed),
      })),
    ).sort((a, b) => b.gain - a.gain)
  const alarms = right.map((rows) => bestEdits(rows)[0]?.gain ?? 0).sort((a, b) => b - a)
  const threshold = alarms[Math.floor(right.length * FALSE_ALARMS)]
  const mended = slips.filter(({ rows, place, meant }) => {
    const edit = bestEdits(rows).find((other) => other.place === place)
    return edit?.row === meant && edit.gain > threshold
  })
  return `${rounded((100 * mended.length) / slips.length)}% of ${slips.length} at ${rounded(threshold)} nats`
}

/** One slip in each text that allows any, as likely as the channel says. */
function addSlips(texts, { typedAs }) {
  const random = new Random(1)
  return texts.flatMap((rows) => {
    const choices = rows.flatMap((meant, place) =>
      Array.from(typedAs[meant], ([typed, cost]) => [{ place, typed }, Math.exp(-cost)]),
    )
    if (choices.length === 0) return []
    const { place, typed } = random.weighted(choices)
    return { rows: rows.with(place, typed), place, meant: rows[place] }
  })
}

needEvalSets()
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { network: { type: 'string', multiple: true } },
})
const lines = (await Promise.all(positionals.map((path) => readText(path)))).flatMap((text) => text.match(/.+/g))
const requests = new Random(1).shuffle(lines.filter(isHeldOut))
const publicSlips = await readSet('slips.jsonl')

const table = {}
for (const file of values.network) {
  const network = new ContextNetwork(networkFormat.decode(readFileSync(file)), loadKernels().network)
  const channel = channelOf(network.words)
  const rowsOf = (text) => symbolsOf(text, network.words).rows
  const heldOut = requests.map(rowsOf)
  const labelled = publicSlips.map(({ text, edits: [{ start, replacement }] }) => {
    const { rows, placesByStart } = symbolsOf(text, network.words)
    return { rows, place: placesByStart.get(start), meant: network.words.idOf(replacement.toLowerCase()) }
  })
  table[basename(file)] = {
    ...measureLoss(network, heldOut.slice(0, PERPLEXITY_TEXTS)),
    'held-out slips': measureSlips(network, channel, heldOut, addSlips(heldOut, channel)),
    'public slips': measureSlips(network, channel, evalLines('slips-absent.txt').map(rowsOf), labelled),
  }
}
console.table(table)
