import { spawnSync } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { trainVectors } from '../../../build/cli/train-vectors.ts'
import { readVectors } from '../../../build/sources/vectors/file.ts'
import { packagePath } from '../../../build/support/paths.ts'
import { folderWith } from '../../support/folder.ts'

const text = readFileSync(packagePath('test/fixtures/model/corpus.txt'), 'utf8')

test('a table on standard input gives the same bytes as its text in a file', async () => {
  const folder = folderWith({ 'chat.txt': text })
  const train = (args, input) => {
    const command = [packagePath('build/cli/main.ts'), 'train', ...args, '--threads=1', '--dimensions=8', '--json']
    return JSON.parse(spawnSync(process.execPath, command, { cwd: folder, input }).stdout)
  }
  const table = `Message;Rating\r\n${text.trim().replaceAll('\n', ';5\r\n')};5`

  const summary = train(['--corpus', 'chat.txt', '--out', 'text.vec'])
  train(['--corpus', '-', '--format=csv', '--column=message', '--out', 'table.vec'], table)

  expect(readFileSync(join(folder, 'table.vec'), 'utf8')).toBe(readFileSync(join(folder, 'text.vec'), 'utf8'))
  const { words, dimensions } = await readVectors(join(folder, 'text.vec'))
  expect(summary).toMatchObject({ words: words.length, dimensions })
  expect([words[0], dimensions]).toEqual(['the', 8])
})

test.each([
  ['chat.txt', {}, 'is the corpus'],
  ['missing/v.bin', {}, 'its folder is missing'],
  ['.', {}, 'Name a .bin, .vec or .txt file'],
  ['v.json', {}, 'Name a .bin, .vec or .txt file'],
  ['v.bin', { learningRate: Number('fast') }, '--learning-rate: '],
  ['v.bin', { minCount: 0 }, '--min-count: '],
])('writing %s with %j is refused before any work', async (output, options, message) => {
  const folder = folderWith({ 'chat.txt': text })
  const training = trainVectors({ corpus: [join(folder, 'chat.txt')], out: join(folder, output), ...options })
  await expect(training).rejects.toThrow(message)
  expect(readdirSync(folder)).toEqual(['chat.txt'])
})
