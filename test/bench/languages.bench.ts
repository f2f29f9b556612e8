/** The languages that ship: each one's build, its speed beside Hunspell's, and all of them with `en` in one isolate. */
import { once } from 'node:events'
import { builtNames, openModel } from '../../build/artifacts/read.ts'
import { buildModel, createContext } from '../../build/pipeline.ts'
import { publish } from '../../build/release/publish.ts'
import { openHunspell } from '../../build/sources/hunspell.ts'
import { loadRecipe } from '../../build/sources/recipe.ts'
import { totalBytes } from '../../functions/engine/artifact/manifest.ts'
import { loadCorrector } from '../../functions/engine/spelling/load.ts'
import { tokenize } from '../../functions/engine/text/tokenize.ts'
import { PROBED, probe, send } from '../support/requests.ts'
import { evalLines, needEvalSets, report, skipUnless } from './measure.ts'
import { startPublished } from './workers.ts'

needEvalSets()
skipUnless((await builtNames()).includes('en'), 'build the English model first.')

const LANGUAGES = ['es', 'pt', 'fr', 'de', 'it']
/** Hunspell is slow enough that a sample must do. */
const SAMPLED_MESSAGES = 200

/** The processor's time, in seconds, which other programs do not disturb. */
async function cpuSeconds(work) {
  const before = process.cpuUsage()
  await work()
  const { user, system } = process.cpuUsage(before)
  return (user + system) / 1e6
}

const messagesIn = (language) => evalLines('languages', `${language}.jsonl`).map((line) => JSON.parse(line).text)

for (const language of LANGUAGES) {
  const located = await loadRecipe(language)
  const { locate } = await createContext(located)
  report(`${language}: build, in CPU time (at most 60)`, await cpuSeconds(() => buildModel(located)), 's')
  const model = await openModel(language)
  report(`${language}: size (at most 10)`, totalBytes(model.manifest) / 1e6, 'MB')

  const corrector = await model.part(loadCorrector)
  const hunspell = await openHunspell(locate(located.recipe.spelling.dictionaries[0][0]))
  function checkAndSuggest(text) {
    for (const { kind, start, end } of tokenize(text)) {
      const word = text.slice(start, end)
      if (kind === 'word' && !hunspell.testSpelling(word)) hunspell.getSpellingSuggestions(word)
    }
  }
  const all = messagesIn(language)
  const isSampled = (_, at) => at % Math.floor(all.length / SAMPLED_MESSAGES) === 0
  const sample = all.filter(isSampled)
  const microsEach = async (work) => (1e6 * (await cpuSeconds(() => sample.map(work)))) / sample.length
  for (const text of all.filter((text, at) => !isSampled(text, at))) corrector.correct(text)
  const own = await microsEach((text) => corrector.correct(text))
  report(`${language}: correct a message`, own, 'µs', { name: 'Hunspell', value: await microsEach(checkAndSuggest) })
  hunspell.dispose()
}

process.env.MINIFLARE_WORKERD_V8_FLAGS = '--expose-gc'
const worker = await startPublished({ ...PROBED, inspector: true })
for (const language of LANGUAGES) await publish(worker.store, language)
const inspector = new WebSocket(new URL('/core:user:nearword', await worker.miniflare.getInspectorURL()))
await once(inspector, 'open')

let shardsRead = 0
for (const model of [...LANGUAGES, 'en']) {
  await send(worker, ['/v1/correct', { model, texts: messagesIn(model === 'en' ? 'fr' : model).slice(0, 100) }])
  const read = (await probe(worker)).reads.filter(({ key }) => key.startsWith('shard/')).map(({ key }) => key.slice(6))
  const own = Object.values((await openModel(model)).manifest.shards).map(({ hash }) => hash)
  report(
    `${model}: others' shards among ${read.length} read cold`,
    read.filter((hash) => !own.includes(hash)).length,
    '',
  )
  shardsRead += read.length
}
const { wasmBytes } = await probe(worker)
inspector.send(JSON.stringify({ id: 1, method: 'Runtime.getHeapUsage' }))
const heap = JSON.parse((await once(inspector, 'message'))[0].data).result
const held = heap.usedSize + heap.backingStorageSize + wasmBytes
report(`All six warm, with ${shardsRead} shards (at most 100)`, held / 1e6, 'MB')
inspector.close()
await worker.stop()
