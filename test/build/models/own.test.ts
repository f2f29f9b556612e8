import { join } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { readLabelled } from '../../../build/sources/labelled.ts'
import { diffTexts } from '../../../build/sources/text-diff.ts'
import { applyCorrections } from '../../../functions/engine/spelling/correction.ts'
import { extend } from '../../support/extend.ts'
import { folderWith } from '../../support/folder.ts'

const jsonLines = (pairs) => pairs.map(([text, want]) => JSON.stringify({ text, want })).join('\n')
const correctedBy = async (engine, texts, options) =>
  (await engine.correct({ texts, ...options })).results.map(({ corrected }) => corrected)

const FEEDBACK = [
  ['Please close my acct today', 'Please close my account today'],
  ['The cat skidded at the station', 'The car skidded at the station'],
  ['I use the ordr app', 'I use the ordr app'],
  ['send the dd', 'send the direct debit'],
  ['my dd is ill', 'my dad is ill'],
  ['HELLO there', 'hello, there!'],
]
const taught = await extend('taught', { 'f.jsonl': jsonLines(FEEDBACK) }, { feedback: { files: ['f.jsonl'] } })

test('each line of feedback comes out as wanted', async () => {
  expect(
    await correctedBy(
      taught,
      FEEDBACK.map(([text]) => text),
    ),
  ).toEqual(FEEDBACK.map(([, want]) => want))
})

test('so do messages like it, but not others that have one of its right words', async () => {
  const texts = ['Where is my acct?', 'My cat skidded', 'open ordr', 'The cat chased a ball']
  expect(await correctedBy(taught, texts)).toEqual(['Where is my account?', 'My car skidded', 'open ordr', texts[3]])
})

test('replacements of words and phrases always apply, and are inherited with feedback', async () => {
  const files = { 'r.txt': 'red cat -> red car\ndog -> PupPal\nhello, friend -> hello, customer\nb4,before\n' }
  const texts = ['a red cat', 'the dog', 'hello, friend', 'pay b4 Friday', 'my acct']
  const wanted = ['a red car', 'the PupPal', 'hello, customer', 'pay before Friday', 'my account']
  await extend('replacing', files, { extends: 'taught', spelling: { replacements: ['r.txt'] } })
  const heir = await extend('heir', { 'c.txt': 'Pellam\n' }, { extends: 'replacing', catalogue: { files: ['c.txt'] } })
  expect(await correctedBy(heir, texts, { minConfidence: 1 })).toEqual(wanted)
})

test('a wanted text is read as the edits that give it', async () => {
  const folder = folderWith({
    'l.jsonl': jsonLines([['Plese cancle my sub scription!', 'Please cancel my subscription!']]),
  })
  expect((await readLabelled(join(folder, 'l.jsonl')))[0].edits).toEqual([
    { start: 0, end: 5, replacement: 'Please' },
    { start: 6, end: 12, replacement: 'cancel' },
    { start: 16, end: 29, replacement: 'subscription' },
  ])
  const text = fc
    .string({ unit: fc.constantFrom('a', 'B', 'c ', ' ', ',', '.', '\n', '😊'), maxLength: 12 })
    .map((each) => each.trim())
  fc.assert(
    fc.property(text, text, (typed, want) => applyCorrections(typed, diffTexts(typed, want)) === want),
    { numRuns: 2000 },
  )
})

test.each([
  [{ 'f.jsonl': '{"text":"a","wants":"b"}' }, { feedback: { files: ['f.jsonl'] } }, /line 1.*want/],
  [{ 'c.csv': 'a,b\nred,hat\n' }, { catalogue: { files: ['c.csv'] } }, /has no column/],
  [{ 'c.txt': '--\n' }, { catalogue: { files: ['c.txt'] } }, /holds no names/],
  [{}, { catalogue: { files: ['c.txt'] } }, /no catalogue file/],
])('%j is refused', async (files, fields, message) => {
  await expect(extend('faulty', files, fields)).rejects.toThrow(message)
})
