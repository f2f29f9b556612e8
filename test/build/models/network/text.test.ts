import { expect, test } from 'vitest'
import { isHeldOut } from '../../../../build/models/network/held-out.ts'
import { TextCollector } from '../../../../build/models/network/text.ts'
import { MAX_SYMBOLS } from '../../../../functions/engine/network/network.ts'
import { FIRST_WORD } from '../../../../functions/engine/network/symbols.ts'

function collect(lines, options) {
  const collector = new TextCollector()
  for (const line of lines) collector.add(...[line].flat())
  const text = collector.finish({ minCount: 1, ...options })
  const passages = text.weights.map((_, passage) =>
    Array.from(text.symbols.subarray(text.starts[passage], text.starts[passage + 1]), (row) => text.words[row]).join(
      ' ',
    ),
  )
  return { ...text, passages }
}

const madeUpWords = Array.from({ length: 5000 }, (_, id) =>
  id.toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[digit]),
)

test('about one line in 25 is held out, whatever its case, numbers and punctuation', () => {
  const heldOut = madeUpWords.filter((word) => isHeldOut(`où est ${word}`))
  expect(heldOut.length / madeUpWords.length).toBeCloseTo(0.04, 2)
  expect(madeUpWords.filter((word) => isHeldOut(`OÙ est, 12 «${word}»?`))).toEqual(heldOut)
})

test('a held-out line gives no word a row or a count', () => {
  const { words, weights, counts } = collect(madeUpWords)
  expect(words.slice(FIRST_WORD)).toEqual(madeUpWords.filter((word) => !isHeldOut(word)))
  expect(weights).toEqual(madeUpWords.map((word) => (isHeldOut(word) ? 0 : 1)))
  expect(counts.slice(0, FIRST_WORD).some(Boolean)).toBe(false)
})

test('wrong words are unknown, right ones without a row are rare, and a lost apostrophe is put back', () => {
  const lines = ["Tea isn't tea, it isn't 2 teas!", 'Tea isnt taa\n\n']
  const { passages } = collect(lines, { minCount: 2, knows: (word) => !['isnt', 'taa'].includes(word) })
  expect(passages).toEqual(["tea isn't tea , <rare> isn't <number> <rare> !", "tea isn't <unknown>"])
})

test('a weight decides which words get the rows, but lifts none over the minimum count', () => {
  const { words } = collect(['pear pear pear', ['plum plum', 2], ['fig', 9]], {
    minCount: 2,
    vocabulary: FIRST_WORD + 1,
  })
  expect(words.slice(FIRST_WORD)).toEqual(['plum'])
})

test('a long line is cut into passages that the edge could read, at the ends of sentences if it has any', () => {
  const endless = collect(['on, and '.repeat(500)])
  expect(endless.symbols).toHaveLength(1500)
  expect(Math.max(...endless.passages.map((passage) => passage.split(' ').length))).toBeLessThan(MAX_SYMBOLS)
  const { passages } = collect(['It rains all day here. '.repeat(100)])
  expect(passages.length).toBeGreaterThan(5)
  expect(passages.filter((passage) => !passage.endsWith('.'))).toEqual([])
})
