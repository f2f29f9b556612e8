import { readFileSync } from 'node:fs'
import { gzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { readConfusions } from '../../../build/sources/confusions.ts'
import { formatEdits, readEdits } from '../../../build/sources/edits.ts'
import { readLabelled } from '../../../build/sources/labelled.ts'
import { readMisspellings } from '../../../build/sources/misspellings.ts'
import { readSphinx } from '../../../build/sources/ngrams/sphinx.ts'
import { readPronunciations } from '../../../build/sources/pronunciations.ts'
import { readObscenities, readWordList } from '../../../build/sources/word-list.ts'
import { folderWith } from '../../support/folder.ts'
import { saved } from './saved.ts'

test.each([
  ['list.txt', '\ufeff# shops\r\nAcme\t120\tnoun\r\n\r\ncafé bar 7\r\n'],
  ['list.txt.gz', gzipSync('Acme\ncafé\nbar')],
  ['list.txt', 'Acme, café, bar'],
  ['row.csv', 'Acme,café,bar\n'],
  ['counts.txt', 'Acme,120,noun\ncafé,80,noun\nbar,7,verb'],
  ['ranks.txt', '1\tAcme\n2\tcafé\n3\tbar'],
  ['headed.csv', 'Our terms\nowner;Word;note\nAnn;Acme;shop\nBo;"café bar";"two\nlines"'],
  ['stock.csv', 'sku,artikel,preis\nA-1,Acme,3.50\nA-2,café bar,12'],
  ['bare.csv', 'Acme,shop\ncafé bar,place'],
  ['list.json', '["Acme", "café bar", "3M"]'],
])('reads the word list %s', async (name, content) => {
  expect(await readWordList(saved(name, content))).toEqual(['Acme', 'café', 'bar'])
})

test('expands a Hunspell dictionary', async () => {
  const folder = folderWith({
    'words.aff': 'SET UTF-8\r\nSFX S Y 2\r\nSFX S y ies y\r\nSFX S 0 s [^y]\r\nPFX U Y 1\r\nPFX U 0 un .\r\n',
    'words.dic': '3\r\ntry/S\r\nlock/SU\r\nParis\tpo:noun\r\n',
  })
  const words = await readWordList(`${folder}/words.dic`)
  expect(words.sort()).toEqual(['Paris', 'lock', 'locks', 'tries', 'try', 'unlock', 'unlocks'])
  await expect(readWordList(saved('alone.dic', '1\nword'))).rejects.toThrow(/alone\.aff/)
})

test('reads data modules without running them', async () => {
  const ratings = "throw new Error()\nexport const cuss = {\n  mild: 1,\n  Vile: 2,\n  'very vile': 2\n}"
  expect(await readObscenities(saved('cuss.js', ratings))).toEqual(['vile', 'very vile'])
  const module = 'export const dictionary = {\n  "it\'s(1)": "IH1 T S",\n}'
  for (const path of [saved('cmu.js', module), saved('cmu.txt', ";;; comment\nIT'S(1)  IH1 T S")]) {
    expect(await readPronunciations(path)).toEqual([["it's", ['IH', 'T', 'S']]])
  }
})

test.each([
  ['pairs.tsv', 'Teh\tthe\t12\nalot\ta lot\n'],
  ['pairs.csv', '"teh";"the"\r\nalot,a lot'],
  ['pairs.txt', 'Our list\nteh -> the\nalot -> a lot'],
  ['reversed.csv', 'correct,typo\nthe,teh\na lot,alot'],
  ['numbered.csv', 'id,typo,correct\n1,teh,the\n2,alot,a lot'],
  ['numbered.csv', '1,teh,the\n2,alot,a lot'],
  ['numbered.csv', 'no,salah,benar\n1,teh,the\n2,alot,a lot'],
  ['titled.csv', 'sep=;\nTypos, by month;;\n;;\nWrong word;Note;Right word\nteh;"a; b";the\nalot;;a lot'],
  ['pairs.xlsx', readFileSync('test/fixtures/tables/pairs.xlsx')],
  ['pairs.json', '{"dictionaryDefinitions": [{"suggestWords": ["teh->the", "alot->a lot"]}]}'],
])('reads the misspellings in %s', async (name, content) => {
  expect(await readMisspellings(saved(name, content))).toEqual([
    ['teh', 'the'],
    ['alot', 'a lot'],
  ])
})

test("a spreadsheet's header is no misspelling", async () => {
  expect(await readMisspellings(saved('pairs.csv', 'Typo;Correct\r\nteh;the\r\n'))).toEqual([['teh', 'the']])
})

test('a pair is no header, though its word could head a column', async () => {
  expect(await readMisspellings(saved('pairs.csv', 'corect,correct\ntpyo,typo\nfrom,form'))).toHaveLength(3)
})

test('reads back the edits that it writes', async () => {
  const edits = new Map([
    ['\te', 0.000012],
    ['ph\tf', 0.25],
  ])
  expect(new Map(await readEdits(saved('edits.txt', formatEdits(edits))))).toEqual(edits)
})

test.each([
  [readMisspellings, 'teh\tthe\nrecieve', /line 2: expected a misspelling/],
  [readMisspellings, 'correct,salah\nthe,teh', /line 1: cannot tell which column/],
  [readMisspellings, 'teh,12\nalot,7', /pairs words with numbers/],
  [readConfusions, "their there 3 they're", /line 1: expected a word/],
  [readEdits, 'ph f 0.2', /line 1: expected an edit/],
  [readLabelled, '{"text": "a", "edits": []}\n{"text": "a"', /line 2: not a labelled text/],
  [readLabelled, '{"text": "a", "edits": [{"start": 0, "end": 2, "to": "b"}]}', /line 1: .*outside the text/],
  [readLabelled, '{"text": "a", "edits": [{"start": 0, "end": 1}]}', /line 1: edits\.0\.to/],
  [readLabelled, '\n', /has no labelled texts/],
  [readSphinx, '\\data\\', /not a Sphinx trie/],
  [readSphinx, 'Trie Language Model\x03\x01', /cut short/],
])('names the fault in a file (%#)', async (read, content, message) => {
  await expect(read(saved('faulty.txt', content))).rejects.toThrow(message)
})

test('reads a Sphinx trie', async () => {
  const floats = (values) => Buffer.from(Float32Array.from(values).buffer)
  const counts = (values) => Buffer.from(Uint32Array.from(values).buffer)
  const inBase = (log10) => log10 / Math.log10(1.0001)
  const table = (log10) => floats(Array.from({ length: 1 << 16 }, (_, index) => (index === 1 ? inBase(log10) : 0)))
  function packed(widths, records) {
    const bits = records.flatMap((record) =>
      record.flatMap((value, at) => Array.from({ length: widths[at] }, (_, bit) => (value >> bit) & 1)),
    )
    const bytes = Buffer.alloc(Math.ceil(bits.length / 8) + 8)
    for (const [at, bit] of bits.entries()) bytes[at >> 3] |= bit << (at & 7)
    return bytes
  }
  const unigram = (log10, firstBigram) => [floats([inBase(log10), inBase(-0.5)]), counts([firstBigram])]
  const trie = Buffer.concat([
    Buffer.from('Trie Language Model\x03'),
    counts([2, 1, 1, 0]),
    ...[-3, -0.25, -4].map(table),
    ...[unigram(-1, 0), unigram(-2, 0), unigram(0, 1)].flat(),
    packed(
      [2, 16, 16, 1],
      [
        [0, 1, 1, 0],
        [0, 0, 0, 1],
      ],
    ),
    packed(
      [2, 16],
      [
        [1, 1],
        [0, 0],
      ],
    ),
    counts([4]),
    Buffer.from('a\0b\0'),
  ])
  const { words, orders } = await readSphinx(saved('model.lm.bin', trie))
  const plain = orders.map((order) =>
    Object.values(order).map((values) => Array.from(values, (value) => +value.toFixed(3))),
  )
  expect(words).toEqual(['a', 'b'])
  expect(plain).toEqual([
    [
      [0, 1],
      [-1, -2],
      [-0.5, -0.5],
    ],
    [[0, 1], [-3], [-0.25]],
    [[1, 0, 1], [-4], []],
  ])
})
