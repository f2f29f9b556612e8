/**
 * Context networks alone, with a plain keyboard channel and no ranker: `node test/accuracy/network.ts REQUESTS...
 * --network FILE...`. It puts one slip into each held-out line of the request files, and then tries the public slips.
 */
import { readFileSync } from 'node:fs'
import { basename } from 'node:path'
import { parseArgs } from 'node:util'
import { loadKernels, openModel } from '../../build/artifacts/read.ts'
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
  RARE,
  symbolOfGap,
  symbolOfToken,
  UNKNOWN,
} from '../../functions/engine/network/symbols.ts'
import { loadCorrector } from '../../functions/engine/spelling/load.ts'
import { NOT_FOUND } from '../../functions/engine/structures/string-table.ts'
import { tokenize } from '../../functions/engine/text/tokenize.ts'
import { evalLines, needEvalSets } from '../bench/measure.ts'
import { readSet, rounded } from './sets.ts'

const FALSE_ALARMS = 0.005
const PERPLEXITY_TEXTS = 1000
const SHORTEST_WORD = 3
/** A right word without a row is at most as common as the last with one, which in `en` is this share of all such words. */
const LOG_SHARE_OF_RARE = -10
const KEYBOARD = ['qwertyuiop', 'asdfghjkl', 'zxcvbnm']
const LETTERS = KEYBOARD.join('')
/** In nats. */
const COSTS = { omitted: 0, swapped: 1, nearKey: 1.3, strayNearKey: 1.8, vowel: 2, other: 5 }

const places = new Map(KEYBOARD.flatMap((keys, row) => [...keys].map((key, column) => [key, [row, column + row / 2]])))
const isNear = (a, b) =>
  places.has(a) && places.has(b) && places.get(a).every((at, axis) => Math.abs(at - places.get(b)[axis]) <= 1)
const areVowels = (a, b) => 'aeiou'.includes(a) && 'aeiou'.includes(b)

function memoised(compute) {
  const known = new Map()
  return (key) => known.get(key) ?? known.set(key, compute(key)).get(key)
}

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

/** The dictionary words that a word may be typed as, with their costs. Endings are grammar, not slips. */
const realWordSlipsOf = memoised((word) => {
  const isInflection = (longer, stem) => longer === `${stem}s` || longer === `${stem}d`
  const slips = word.length < SHORTEST_WORD || word.includes("'") ? [] : Array.from(slipsOf(word))
  const real = slips.filter(([slip]) => corrector.knows(slip) && !isInflection(slip, word) && !isInflection(word, slip))
  // Of two ways to one slip, the cheaper comes last and stays.
  return new Map(real.sort((a, b) => b[1] - a[1]))
})

/** Gives the rows that a word may be a slip for. */
const candidateFinder = (words) =>
  memoised((typed) =>
    [...new Map(slipsOf(typed)).keys()].flatMap((word) => {
      const row = words.idOf(word)
      const cost = row >= FIRST_WORD ? realWordSlipsOf(word).get(typed) : undefined
      return cost === undefined ? [] : { word, row, cost }
    }),
  )

/** A text's symbols, and the word tokens at their places. */
function symbolsOf(text, words) {
  const rowOf = (key) => Math.max(words.idOf(key), corrector.knows(key) ? RARE : UNKNOWN)
  const rows = [EDGE]
  const tokens = []
  let end = 0
  for (const token of tokenize(text)) {
    const mark = symbolOfGap(text, end, token.start)
    if (mark !== NOT_FOUND) rows.push(mark)
    if (token.kind === 'word') tokens[rows.length] = token
    rows.push(token.kind === 'word' ? rowOf(token.key) : symbolOfToken(text, token))
    end = token.end
  }
  return { rows: [...rows.slice(0, MAX_SYMBOLS - 1), EDGE], tokens }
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
  const gaps = texts.flatMap((text) =>
    mapGaps(network, symbolsOf(text, network.words).rows, (row) => {
      network.logProbs(all, 0, all.length, scores)
      const logTotal = Math.log(scores.reduce((total, score) => total + Math.exp(score), 0))
      return { loss: logTotal - scores[row], drift: Math.abs(logTotal) }
    }),
  )
  const mean = (name) => sum(gaps.map((gap) => gap[name])) / gaps.length
  return { perplexity: rounded(Math.exp(mean('loss'))), 'mean |log Z|': Number(mean('drift').toFixed(2)) }
}

/** The share of `slips` that are mended at the threshold where 0.5% of the `right` texts get an edit. */
function measureSlips(network, right, slips) {
  const candidatesOf = candidateFinder(network.words)
  function bestEdits(text) {
    const { rows, tokens } = symbolsOf(text, network.words)
    return mapGaps(network, rows, (typed, place) => {
      if (typed < RARE) return []
      const { key, start } = tokens[place]
      // The network sees no case, and a capital inside a message marks a name.
      if (place > 1 && text[start] !== key[0]) return []
      const asTyped = network.logProb(typed) + (typed === RARE ? LOG_SHARE_OF_RARE : 0)
      return candidatesOf(key).map(({ word, row, cost }) => ({
        start,
        word,
        gain: network.logProb(row) - cost - asTyped,
      }))
    }).sort((a, b) => b.gain - a.gain)
  }
  const alarms = right.map((text) => bestEdits(text)[0]?.gain ?? 0).sort((a, b) => b - a)
  const threshold = alarms[Math.floor(right.length * FALSE_ALARMS)]
  const mended = slips.filter(({ text, edits: [{ start, replacement }] }) => {
    const edit = bestEdits(text).find((other) => other.start === start)
    return edit?.word === replacement.toLowerCase() && edit.gain > threshold
  })
  return `${rounded((100 * mended.length) / slips.length)}% of ${slips.length} at ${rounded(threshold)} nats`
}

/** One slip in each text that allows any, as likely as the channel says. */
function addSlips(texts) {
  const random = new Random(1)
  return texts.flatMap((text) => {
    const choices = tokenize(text).flatMap((token) =>
      Array.from(realWordSlipsOf(token.key), ([typed, cost]) => [{ ...token, typed }, Math.exp(-cost)]),
    )
    if (choices.length === 0) return []
    const { start, end, key, typed } = random.weighted(choices)
    return { text: text.slice(0, start) + typed + text.slice(end), edits: [{ start, replacement: key }] }
  })
}

needEvalSets()
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { network: { type: 'string', multiple: true } },
})
const lines = (await Promise.all(positionals.map((path) => readText(path)))).flatMap((text) => text.match(/.+/g))
const requests = new Random(1).shuffle(lines.filter(isHeldOut))
const corrector = await (await openModel('en')).part(loadCorrector)
const heldOutSlips = addSlips(requests)
const publicSlips = await readSet('slips.jsonl')

const table = {}
for (const file of values.network) {
  const network = new ContextNetwork(networkFormat.decode(readFileSync(file)), loadKernels().network)
  table[basename(file)] = {
    ...measureLoss(network, requests.slice(0, PERPLEXITY_TEXTS)),
    'held-out slips': measureSlips(network, requests, heldOutSlips),
    'public slips': measureSlips(network, evalLines('slips-absent.txt'), publicSlips),
  }
}
console.table(table)
