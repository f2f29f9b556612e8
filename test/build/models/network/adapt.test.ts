import fc from 'fast-check'
import { expect, test } from 'vitest'
import { readManifest } from '../../../../build/artifacts/read.ts'
import { BREAK } from '../../../../build/counts/corpus.ts'
import { sharedPhrases } from '../../../../build/counts/shared-phrases.ts'
import { WordCounter } from '../../../../build/counts/word-counter.ts'
import { TextCollector } from '../../../../build/models/network/text.ts'
import { trainNetwork } from '../../../../build/models/network/train.ts'
import { networkFormat } from '../../../../functions/engine/network/format.ts'
import { SHARDS } from '../../../../functions/engine/spelling/formats.ts'
import { artifacts, extend } from '../../../support/extend.ts'

test('the shared phrases are the longest that a scan finds in enough messages', () => {
  const message = fc.array(fc.constantFrom('a', 'b', 'c'), { minLength: 1, maxLength: 6 })
  fc.assert(
    fc.property(fc.array(message, { minLength: 1, maxLength: 12 }), (messages) => {
      const counter = new WordCounter(1)
      for (const words of messages) counter.add(words.join(' '))
      const corpus = counter.finish()
      const found = sharedPhrases({ ...corpus, sources: { ...corpus.sources, minCount: 3 } }, Infinity)

      const texts = messages.map((words) => `|${words.join('')}|`)
      const isShared = (phrase) => texts.filter((text) => text.includes(phrase)).length >= 3
      const scanned = texts.flatMap((text) =>
        [...text].flatMap((_, start) => {
          let end = start
          while (end < text.length && isShared(text.slice(start, end + 1))) end++
          return end - start > 1 && !(start > 0 && isShared(text.slice(start - 1, end))) ? text.slice(start, end) : []
        }),
      )
      expect(found.map((ids) => ids.map((id) => (id === BREAK ? '|' : corpus.words[id])).join(''))).toEqual(scanned)
    }),
  )
})

test("an extending model gets a network of its own, which one message's words do not change", async () => {
  const collector = new TextCollector()
  collector.add('please send the red parcel to my friend')
  const sizes = { embeddingSize: 32, stateSize: 32, hiddenSize: 32, epochs: 1, threads: 1 }
  const { network } = await trainNetwork(collector.finish({ minCount: 1 }), sizes)
  await extend('networked', { 'n.bin': networkFormat.encode(network) }, { spelling: { network: 'n.bin' } })

  const [verbs, colours, things] = ['send track find', 'red blue green', 'parcel table ball'].map((list) =>
    list.split(' '),
  )
  const common = Array.from(
    { length: 540 },
    (_, at) => `${verbs[at % 3]} ${colours[(at >> 2) % 3]} ${things[(at >> 4) % 3]} please`,
  )
  async function networkAfter(messages) {
    const fields = { extends: 'networked', corpus: { files: ['t.txt'] }, training: { threads: 1, epochs: 1 } }
    // A word of its own keeps each message from counting as a repeat.
    const lines = [
      ...common.map((line, at) => `${line} ${String.fromCharCode(97 + (at % 26), 97 + at / 26)}qz`),
      ...messages,
    ]
    await extend('adapted', { 't.txt': lines.join('\n') }, fields)
    return (await readManifest('adapted', artifacts)).shards[SHARDS.domainNetwork].hash
  }
  expect(await networkAfter(['ball red', 'table blue'])).toBe(await networkAfter(['ball blue', 'table red']))
})
