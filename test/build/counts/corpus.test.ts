import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import fc from 'fast-check'
import * as v from 'valibot'
import { describe, expect, test } from 'vitest'
import { ChunkCache } from '../../../build/counts/chunk-cache.ts'
import { BREAK, DOCUMENT_END, DROPPED, readCorpus } from '../../../build/counts/corpus.ts'
import { corpusSection } from '../../../build/recipes/sections/corpus.ts'
import { silentStage } from '../../../build/support/progress.ts'
import { tokenize } from '../../../functions/engine/text/tokenize.ts'
import { folderWith } from '../../support/folder.ts'

function corpusOf(files, settings = {}) {
  const folder = folderWith(files)
  const corpus = v.parse(corpusSection, { files: ['.'], minCount: 1, ...settings })
  return readCorpus({
    recipe: { corpus },
    locate: (path) => join(folder, path),
    stage: silentStage,
  })
}

const MARKS = { [BREAK]: '.', [DROPPED]: '_', [DOCUMENT_END]: '¶' }
const spelt = (corpus) =>
  [...corpus.blocks()].flatMap((block) => Array.from(block, (id) => MARKS[id] ?? corpus.words[id]))
const textOf = async (files, settings) => spelt(await corpusOf(files, settings)).join(' ')

test('rare words, links, addresses, handles and numbers are kept out', async () => {
  const chat = 'My card, my CARD! Mail ann@example.com or @ann my card 4111\n\nsee https://example.com/my my card'
  const corpus = await corpusOf({ 'chat.txt': chat }, { minCount: 2 })
  expect(spelt(corpus).join(' ')).toBe('my card my card . _ _ _ _ my card _ . ¶ _ _ my card . ¶')
  expect(corpus).toMatchObject({ words: ['my', 'card'], counts: Float64Array.of(4, 4), tokens: 11 })
  expect([...corpus.rare.keys()]).toEqual(['mail', 'or', 'see'])
})

describe('files as people save them', () => {
  const CLEAN = 'where is my café order . ¶ say hi please . thanks . ¶'
  const csv = 'id,text\n1,Where is my café order?\n2,"Say ""hi"", please\nthanks"\n'
  const records = [{ text: 'Where is my café order?' }, { text: null }, { text: 'Say "hi", please\nthanks' }]
  const lines = (values) => values.map((value) => JSON.stringify(value)).join('\n')

  test.each([
    ['plain.txt', 'Where is my café order?\n\nSay "hi", please. Thanks'],
    ['clean.csv', csv],
    ['windows.CSV', `\uFEFF${csv.replaceAll('\n', '\r\n')}`],
    ['unicode.csv', Buffer.from(`\uFEFF${csv}`, 'utf16le')],
    ['packed.csv.gz', gzipSync(csv)],
    ['semicolons.csv', 'sep=;\nid;text;\n1;Where is my café order?;\n;;\n\n2;"Say ""hi"", please\nthanks"'],
    ['titled.csv', `Text\nExported today, by "me\n\n${csv.replace('id,text', '"ID", TEXT ')}`],
    ['one-column.csv', 'Text\nWhere is my café order?\nSay "hi", please. Thanks\n'],
    ['raw.tsv', 'text\tid\nWhere is my café order?\t1\nSay "hi", please. Thanks\t2\n'],
    ['records.jsonl', `${lines(records)}\n\n`],
    ['strings.ndjson', lines(records.map(({ text }) => text ?? ''))],
    ['list.json', JSON.stringify(records, null, 2)],
    ['excel.csv', Buffer.from(csv.replaceAll('""', '\x94'), 'latin1')],
    ['sheets.xlsx', readFileSync('test/fixtures/tables/chats.xlsx')],
    ['stray-marks.tsv', 'id\ttext\n1\t"Where is my café order?\n2\tSay hi, please. Thanks"\n'],
    ['quoted.tsv', 'id\t"text"\n1\tWhere is my café order?\n2\t"Say ""hi"", please\nthanks"'],
    ['short-rows.csv', 'id,text,note\n1,Where is my café order?\n2,"Say hi, please. Thanks"\n3,\n'],
    ['no-header.csv', '1,Where is my café order?,2024-01-05\n2,"Say hi, please. Thanks",2024-01-06'],
    ['bare.csv', 'Where is my café order?\n"Say hi, please. Thanks"\n'],
    ['events.jsonl', lines([{ joined: 'Ann' }, ...records, { photo: 'a.png', tags: ['holiday'] }])],
    ['export.json', JSON.stringify({ people: ['Ann'], messages: records })],
    ['reply.json', JSON.stringify({ page: 1, results: records })],
    ['parts.json', JSON.stringify([records[0], { text: ['Say', { type: 'bold', text: 'hi' }, 'please. Thanks'] }])],
    ['transcripts.jsonl', lines([{ messages: records.map(({ text }) => ({ role: 'user', content: text })) }])],
  ])('%s', async (name, content) => {
    expect(await textOf({ [name]: content })).toBe(CLEAN)
  })

  test('a column by its number, even where a cell holds that number', async () => {
    const table = '2,Where is my café order?,Ann\n1,"Say hi, please. Thanks",Bo'
    expect(await textOf({ 'a.csv': table }, { column: '2' })).toBe(CLEAN)
    expect(await textOf({ 'a.csv': `0,1,2\n${table}` }, { column: '1' })).toBe(CLEAN)
  })

  test('a TSV whose quoted cells straddle chunks', async () => {
    const corpus = await corpusOf({ 'a.tsv': `id\ttext\n${'1\t"one ""two""\nthree"\n2\t"four\n'.repeat(20_000)}` })
    expect([...corpus.counts]).toEqual(Array(4).fill(20_000))
  })

  test('records with no text are counted', async () => {
    const titles = []
    const stage = async (title, work) => titles.push(title) && work(() => {})
    const folder = folderWith({ 'a.jsonl': lines([{ id: 1 }, ...records]) })
    const corpus = v.parse(corpusSection, { files: [folder], minCount: 1 })
    await readCorpus({ recipe: { corpus }, locate: (path) => path, stage })
    expect(titles).toContain('Skip 2 records with no text')
  })

  test.each([
    ['feb.csv.bak', { column: 'text' }],
    ['notes.txt', { column: 'text' }],
    ['notes.txt', { authorColumn: 'id' }],
    ['feb.csv~', {}],
  ])('a stray %s beside tables is refused, given %j', async (name, settings) => {
    await expect(corpusOf({ 'jan.csv': csv, [name]: csv }, settings)).rejects.toThrow(name)
  })

  test('a nested field, in a file whose name hides its format', async () => {
    const log = lines(records.map((record) => ({ Message: record })))
    expect(await textOf({ 'chat.log': log }, { format: 'jsonl', column: 'message.text' })).toBe(CLEAN)
  })

  test('one huge line, in blocks of whole sentences', async () => {
    const corpus = await corpusOf({ 'huge.txt': 'Alphabetical order matters. '.repeat(90_000) })
    expect(corpus.words).toEqual(['alphabetical', 'order', 'matters'])
    expect([...corpus.counts]).toEqual([90_000, 90_000, 90_000])
    const blocks = [...corpus.blocks()]
    expect([BREAK, DOCUMENT_END]).toEqual(expect.arrayContaining(blocks.map((block) => block.at(-1))))
    expect(spelt(corpus).filter((word) => word === '.').length).toBe(90_000)
  })
})

test('folders and globs give each file once, in order, without hidden ones', async () => {
  const files = { 'b/two.txt': 'two', 'a (copy)/one.txt': 'one', 'b/deep/three.md': 'three', 'b/.DS_Store': '\0' }
  expect(await textOf(files, { files: ['a (copy)', '*/*.txt', 'b'] })).toBe('one . ¶ two . ¶ three . ¶')
})

test.each([
  ['a.csv', 'Report\nid,body\n1,hi', {}, 'a.csv has no column "text". Its line 2 reads: id,body'],
  ['a.csv', 'text,Text\na,b', {}, 'line 1: two columns are named "text"'],
  ['a.csv', 'id,text\n1,"two\nlines"\n\n2,hello, world', {}, 'line 5: the header has 2 cells, but this row has 3'],
  ['a.csv', 'id,text,stars\n1,broken\nline,5', {}, 'line 3: the header has 3 cells, but this row has 2'],
  ['a.csv', 'id,text\n1,fine\n2,"open\n3,more\n', {}, 'line 3: a quotation mark opens a cell'],
  ['a.csv', 'Ann,hello\nBo,hi', {}, 'or by its number'],
  ['a.xlsx', 'id,text', {}, 'as an .xlsx workbook'],
  ['a.jsonl', '{"text":"hi"}\n{"text":', {}, 'line 2: this is not one JSON record'],
  [
    'a.jsonl',
    '{"id":1,"body":"hi"}',
    { column: 'constructor' },
    'line 1: there is no field "constructor", only: id, body',
  ],
  ['a.json', '[{"text":{"body":"hi"}}]', {}, 'record 1: "text" holds an object'],
  ['a.txt', 'id,body\n1,hi', { column: 'body' }, 'a.txt would be read as plain text'],
  ['a.txt', '1 2 3', {}, 'holds no words'],
  ['a.txt', 'too few words', { minCount: 2 }, "None of the corpus's words comes from 2 different messages"],
  ['a.txt', 'hi', { files: ['*.csv'] }, 'Found no corpus file at'],
])('%s holding %j is refused', async (name, content, settings, message) => {
  await expect(corpusOf({ [name]: content }, settings)).rejects.toThrow(message)
})

describe('the chunk cache', () => {
  const ids = new Map()
  const encode = (text) =>
    tokenize(text).map(({ kind, key }) => ids.get(kind + key) ?? ids.set(kind + key, ids.size).size - 1)
  let emitted = []
  const cache = new ChunkCache(encode, (id) => emitted.push(id))
  const read = (text) => {
    emitted = []
    cache.read(text)
    return emitted
  }

  test('gives what the tokenizer gives', () => {
    const pieces = [
      ' ',
      ' ',
      '\n',
      '\t',
      '\u00a0',
      '.',
      ',',
      '`',
      '"',
      "'",
      '@',
      '7',
      'a',
      'Mr',
      'cat',
      'é',
      'नमस्ते',
      '😡',
      'x'.repeat(40),
    ]
    const anyText = fc.string({ unit: fc.constantFrom(...pieces), maxLength: 30, size: 'max' })
    fc.assert(
      fc.property(anyText, (text) => void expect(read(text)).toEqual(encode(text))),
      { numRuns: 1000 },
    )
  })

  test('stays right when it fills up', () => {
    const text = Array.from({ length: 300_000 }, (_, index) => `${index} ${index % 2 ? 'odd' : 'even'}`).join(' ')
    expect(read(text).join()).toBe(encode(text).join())
  })
})
