import { gzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { forEachLine, readJson, readText } from '../../../build/sources/text-file.ts'
import { saved } from './saved.ts'

const TEXT = 'café 😡\n\nनमस्ते\n'
const utf16 = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')

test.each([
  ['plain.txt', TEXT],
  ['marked.txt', `\uFEFF${TEXT}`],
  ['windows.txt', TEXT.replaceAll('\n', '\r\n')],
  ['old-mac.txt', TEXT.replaceAll('\n', '\r')],
  ['little-endian.txt', utf16(TEXT.replaceAll('\n', '\r\n'))],
  ['big-endian.txt', utf16(TEXT).swap16()],
  ['packed.txt.gz', gzipSync(TEXT)],
])('%s gives the same text', async (name, content) => {
  expect(await readText(saved(name, content))).toBe(TEXT)
})

test.each([0, 2 ** 18 - 4, 2 ** 18 + 9])(
  'the first accent tells the encoding, after %i other letters',
  async (length) => {
    const text = `${'x'.repeat(length)}café`
    expect(await readText(saved('a.txt', text))).toBe(text)
    expect(await readText(saved('a.txt', Buffer.from(text, 'latin1')))).toBe(text)
    expect(await readText(saved('a.txt', Buffer.from(`${text}\x92s \x805`, 'latin1')))).toBe(`${text}’s €5`)
  },
)

test('characters and line ends that straddle chunks stay whole', async () => {
  const lines = []
  await forEachLine(saved('long.txt', `${'é😡x\r\n'.repeat(300_000).slice(0, -2)}`), (line) => lines.push(line))
  expect(lines.length).toBe(300_000)
  expect(new Set(lines)).toEqual(new Set(['é😡x']))
})

test.each([
  [
    'cyrillic.txt',
    Buffer.from('one\ntwo\n\xef\xf0\xe8\xe2\xe5\xf2', 'latin1'),
    'cyrillic.txt, line 3: this is not valid text',
  ],
  ['mixed.txt', Buffer.concat([Buffer.from('café\n', 'latin1'), Buffer.from('café')]), 'line 2:'],
  ['late.txt', Buffer.concat([Buffer.from('éé\n'.repeat(99_999)), Buffer.of(0xff)]), 'line 100000:'],
  ['cut.txt', Buffer.from('é\né').subarray(0, -1), 'line 2:'],
  ['unmarked.txt', Buffer.from('one\n', 'utf16le'), 'line 1:'],
  ['cut.txt.gz', gzipSync(TEXT).subarray(0, -9), 'not a whole gzip file'],
])('%s is refused', async (name, content, message) => {
  await expect(readText(saved(name, content))).rejects.toThrow(message)
})

test('a missing file and broken JSON are named', async () => {
  await expect(readText('nowhere.txt.gz')).rejects.toThrow('Could not read nowhere.txt.gz: no such file or directory.')
  await expect(readJson(saved('list.json', '["a",'))).rejects.toThrow('list.json is not valid JSON')
})
