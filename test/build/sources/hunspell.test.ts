import { expect, test } from 'vitest'
import { isListable, openHunspell, readHunspell } from '../../../build/sources/hunspell.ts'
import { encodeWordUsage, readWordUsage } from '../../../build/sources/word-usage.ts'
import { folderWith } from '../../support/folder.ts'
import { saved } from './saved.ts'

const dictionary = (aff, dic) => `${folderWith({ 'a.aff': aff, 'a.dic': dic })}/a.dic`

test.each([
  ['Latin-1', (text) => Buffer.from(`SET ISO8859-1\n${text}`, 'latin1'), (text) => Buffer.from(text, 'latin1')],
  [
    'UTF-8 from Windows',
    (text) => `\ufeffSET UTF-8\r\nFLAG UTF-8\r\n${text}`,
    (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`,
  ],
])('Hunspell judges by a dictionary in %s, with flags beyond ASCII', async (_, aff, dic) => {
  const path = dictionary(aff('SFX é Y 1\nSFX é 0 s .\nSFX è Y 1\nSFX è 0 x .\n'), dic('3\ncafé/é\nchou/è\nthé \n'))
  const hunspell = await openHunspell(path)
  expect(['cafés', 'choux', 'thé', 'caféx', 'cafes'].map((word) => hunspell.testSpelling(word))).toEqual([
    true,
    true,
    true,
    false,
    false,
  ])
  hunspell.dispose()
})

test('a dictionary that forms compounds gives only its stems', async () => {
  const path = dictionary('SET UTF-8\nCOMPOUNDFLAG C\nSFX S Y 1\nSFX S 0 s .\n', '2\n\ta comment\nAuto/CS\ntür\n')
  expect(await isListable(path)).toBe(false)
  expect(await readHunspell(path)).toEqual(['Auto', 'tür'])
})

test('a file that is no dictionary, or is in an unknown encoding, is refused', async () => {
  await expect(openHunspell(dictionary('SET UTF-8\n', 'word\n'))).rejects.toThrow(/first line must be its number/)
  await expect(openHunspell(dictionary('SET EBCDIC\n', '1\nword\n'))).rejects.toThrow(/encoding EBCDIC/)
})

test('a list of usage is read as it was written', async () => {
  const words = new Map([
    ['casa', { logProb: -7, foreignLogProb: -19, capitalShare: 0 }],
    ['casaría', { logProb: -15.25, foreignLogProb: -12, capitalShare: undefined }],
    ['𐐨𐐩', { logProb: -18, foreignLogProb: -19, capitalShare: 1 }],
    ['𐐨𐐪', { logProb: -17, foreignLogProb: -19, capitalShare: 1 }],
  ])
  const usage = { words, hyphens: new Map([['casa-cuna', -0.7]]) }
  const bytes = encodeWordUsage(usage, 'a command')
  expect(await readWordUsage(saved('a.usage.gz', bytes))).toEqual(usage)
  await expect(readWordUsage(saved('b.usage.gz', bytes.subarray(0, 40)))).rejects.toThrow(/b\.usage\.gz/)
})
