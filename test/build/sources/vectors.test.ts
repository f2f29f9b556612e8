import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { readVectors, writeVectors } from '../../../build/sources/vectors/file.ts'
import { folderWith } from '../../support/folder.ts'
import { saved } from './saved.ts'

const fixture = (name) => join(import.meta.dirname, '../../fixtures/vectors', name)
const embeddingsOf = (rows) => ({
  words: rows.map(([word]) => word),
  dimensions: rows[0].length - 1,
  values: Float32Array.from(rows.flatMap((row) => row.slice(1))),
})

test.each(['gensim.bin', 'gensim.txt'])('reads %s, as gensim 4.4 wrote it', async (name) => {
  expect(await readVectors(fixture(name))).toEqual(
    embeddingsOf([
      ['the', 0.1, -2.5, 3e-7],
      ['café', 1, 0, 10],
      ['__proto__', -0.25, 0.5, 123456.78],
    ]),
  )
})

test('writes the binary file that gensim writes', async () => {
  const path = join(folderWith(), 'ours.bin')
  await writeVectors(path, await readVectors(fixture('gensim.bin')))
  expect(readFileSync(path)).toEqual(readFileSync(fixture('gensim.bin')))
})

test.each([
  ['glove.txt', '1999 0.5 -1\nroute 66 2 3e-2\n. . . 4 5\n'],
  ['fasttext.vec', '3 2\n1999 0.5 -1 \nroute 66 2 3e-2 \n. . . 4 5 \n'],
  ['windows.tsv', '\uFEFF\r\n1999\t0.5\t-1\r\nroute 66\t2\t3e-2\r\n\r\n. . .\t4\t5'],
  [
    'wink.json',
    '{"dimensions":2,"words":["1999","route 66",". . ."],"vectors":{"route 66":[2,0.03,2,1],"1999":[0.5,-1,1.1,0],". . .":[4,5,6.4,2]},"unkVector":[0,0,0,-1]}',
  ],
])('%s may have numbers and spaces in its keys', async (name, content) => {
  expect(await readVectors(saved(name, content))).toEqual(
    embeddingsOf([
      ['1999', 0.5, -1],
      ['route 66', 2, 0.03],
      ['. . .', 4, 5],
    ]),
  )
})

test.each(['v.bin', 'v.vec', 'v.bin.gz', 'v.txt.gz'])('%s brings every float back unchanged', async (name) => {
  const value = fc.float({ noNaN: true, noDefaultInfinity: true }).map((x) => x + 0)
  const row = fc.tuple(fc.constantFrom('a', 'é', '😡', '7', 'new york'), value, value, value)
  const folder = folderWith()
  const property = fc.asyncProperty(fc.array(row, { minLength: 1 }), async (rows) => {
    const embeddings = embeddingsOf(rows)
    await writeVectors(join(folder, name), embeddings)
    const words = embeddings.words.map((word) => word.replace(' ', '_'))
    expect(await readVectors(join(folder, name))).toEqual({ ...embeddings, words })
  })
  await fc.assert(property, { numRuns: 15 })
  expect(readdirSync(folder)).toEqual([name])
})

test('without a header, the first key may end in a number', async () => {
  const { words, dimensions } = await readVectors(saved('glove.txt', 'area 51 0.5 -1\nzone 2 3'))
  expect({ words, dimensions }).toEqual({ words: ['area 51', 'zone'], dimensions: 2 })
})

test.each([
  ['v.txt', '1 2\n'],
  ['v.bin', Buffer.from(Float32Array.of(1, 2).buffer)],
])('%s may have a few keys that are not UTF-8, which are left out', async (name, values) => {
  const fileOf = (keys) =>
    saved(
      name,
      Buffer.concat(
        [`${keys.length} 2\n`, ...keys.flatMap((key) => [key, ' ', values])].map((part) => Buffer.from(part)),
      ),
    )
  const cut = Buffer.from('né').subarray(0, -1)
  expect(await readVectors(fileOf([cut, 'é']))).toEqual(embeddingsOf([['é', 1, 2]]))
  await expect(readVectors(fileOf(Array(9).fill(cut)))).rejects.toThrow('9 of its 9 words are not UTF-8')
})

test('rows that straddle chunks stay whole', async () => {
  const rows = Array.from({ length: 30_000 }, (_, rank) => [`é${rank}`, rank, -rank, 0.5, 32])
  const vectors = Object.fromEntries(rows.map(([word, ...values], rank) => [word, [...values, 1, rank]]))
  const wink = { dimensions: 4, words: Object.keys(vectors), vectors, unkVector: [] }
  const embeddings = await readVectors(saved('wink.json', JSON.stringify(wink)))
  const binary = join(folderWith(), 'v.bin')
  await writeVectors(binary, embeddings)
  const { words, values } = await readVectors(binary)
  expect([words.join(), values.join()]).toEqual([wink.words.join(), embeddingsOf(rows).values.join()])
})

test.each([
  ['v.txt', 'a 1 2\nb 1\n', 'line 2: expected a word and 2 values, but found 1'],
  ['v.txt', 'a 1 2\nb 0.1 0.2 0.3\n', 'line 2: expected a word and 2 values, but found 3'],
  ['v.txt', 'a 1 2\nb 1 nan\n', 'line 2: "nan" is not a finite number'],
  ['v.txt', 'a 0,5 0,25\n', 'line 1: expected a word and its values'],
  ['v.txt', '3 2\na 1 2\n', 'promises 3 vectors, but holds 1'],
  ['v.txt', '\n', 'holds no vectors'],
  ['v.bin', readFileSync(fixture('gensim.bin')).subarray(0, -5), 'promises 3 vectors, but holds 2'],
  ['v.bin', Buffer.from('ba164f2f0c000000', 'hex'), 'For fastText, give the .vec file'],
  ['v.json', '{"a":[1,2]}', 'not a file of wink-nlp embeddings'],
])('a faulty %s is refused (%#)', async (name, content, message) => {
  await expect(readVectors(saved(name, content))).rejects.toThrow(message)
})
