/** A large catalogue beside MiniSearch, and the costliest requests that an owner's words allow. Times are of the CPU. */

import { openModel } from '../../build/artifacts/read.ts'
import { Random } from '../../build/support/random.ts'
import { CATALOGUE_SHARD } from '../../functions/engine/catalogue/format.ts'
import { loadCompleter } from '../../functions/engine/completion/completer.ts'
import { Budget } from '../../functions/engine/spelling/budget.ts'
import { loadCorrector } from '../../functions/engine/spelling/load.ts'
import { LIMITS } from '../../functions/operations/limits.ts'
import { buildShop, miniSearchOf, misspeltQueries, mistype, multiply, prefixes, titlesOf } from '../accuracy/shop.ts'
import { evalLines, median, report } from './measure.ts'

function cpuMicros(work) {
  const before = process.cpuUsage()
  work()
  const { user, system } = process.cpuUsage(before)
  return user + system
}
/** The median of several passes, after one to warm up. */
const each = (items, work, passes = 5) =>
  median(
    Array.from(
      { length: passes + 1 },
      () => cpuMicros(() => items.forEach((item) => void work(item))) / items.length,
    ).slice(1),
  )

const titles = multiply(titlesOf('department-store'), 100_000)
const { model, manifest, seconds } = await buildShop('shop', titles)
report('100,000 products: build, by the clock', seconds, 's')
report('100,000 products: shard', manifest.shards[CATALOGUE_SHARD].bytes / 1e6, 'MB')

const [corrector, completer] = [await model.part(loadCorrector), await model.part(loadCompleter)]
const english = await openModel('en')
const [general, generalCompleter] = [await english.part(loadCorrector), await english.part(loadCompleter)]
const begun = prefixes(titles, 400).map(([text]) => text)
const queries = misspeltQueries(titles, 400).map(([text]) => text)
const messages = evalLines('clean.txt').slice(0, 400)
const own = each(begun, (text) => completer.complete(text, 5, new Budget()), 9)
report(
  '100,000 products: did you mean',
  each(queries, (text) => corrector.correct(text), 9),
  'µs',
)
report(
  '100,000 products: a message',
  each(messages, (text) => corrector.correct(text)),
  'µs',
)
report(
  'en: a message',
  each(messages, (text) => general.correct(text)),
  'µs',
)
report(
  'en: a completion',
  each(begun, (text) => generalCompleter.complete(text, 5, new Budget())),
  'µs',
)

const random = new Random(1)
const letters = (length) => Array.from({ length }, () => random.pick('abcdefghijklmnopqrstuvwxyz')).join('')
const filled = (make) => {
  let text = ''
  while (text.length < LIMITS.characters) text += `${make()} `
  return text.slice(0, LIMITS.characters)
}
const alike = Array.from({ length: LIMITS.entries }, () => `Zorvex ${letters(2)}ta Pl${letters(1)}s`)
const deep = Array.from({ length: 100 }, (_, at) => [`${'a '.repeat(at + 20)}b`, 'c'])
const costliest = {
  '10,000 look-alike names': [
    general,
    filled(() => mistype(random.pick(alike).toLowerCase(), random)),
    { vocabulary: alike },
  ],
  'names of ordinary words': [general, filled(() => 'my blue door'), { vocabulary: ['BlueDoor', 'My Blue'] }],
  'rewrites that nearly match': [general, filled(() => 'a'), { rewrites: Object.fromEntries(deep) }],
  'a rewrite of every word': [general, filled(() => 'a'), { rewrites: { a: 'b '.repeat(127) } }],
  'misspelt queries': [corrector, filled(() => random.pick(queries)), {}],
  'long unknown words': [corrector, filled(() => `pro${letters(12)}`), {}],
  'short words': [corrector, filled(() => letters(3)), {}],
}
for (const [name, [used, text, options]] of Object.entries(costliest)) {
  let outcome = 'answered'
  const micros = cpuMicros(() => {
    try {
      used.correct(text, options, Budget.ofRequest())
    } catch (error) {
      outcome = error.code ?? error
    }
  })
  report(`At the limits, ${name}: ${outcome}`, micros / 1000, 'ms')
}

// Its index comes last, so that collecting it slows nothing else.
const autoSuggest = miniSearchOf(titles)
report('100,000 products: a completion', own, 'µs', {
  name: 'MiniSearch',
  value: each(begun, (text) => autoSuggest(text), 1),
})
