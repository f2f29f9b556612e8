import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { pack } from 'msgpackr'
import { expect, test } from 'vitest'
import { estimateNgrams } from '../../../build/models/ngrams/kneser-ney.ts'
import { sentencesOf } from '../../../build/models/ngrams/sentences.ts'
import { readFrequencies } from '../../../build/sources/frequencies.ts'
import { encodeCompactNgrams, readCompactNgrams } from '../../../build/sources/ngrams/compact.ts'
import { packagePath } from '../../../build/support/paths.ts'
import { UNSEEN_LOG_PROB, usageFormat, usageOf } from '../../../functions/engine/spelling/lexicon/usage.ts'
import { folderWith } from '../../support/folder.ts'
import { saved } from '../sources/saved.ts'

const CORPUS = packagePath('test/fixtures/model/corpus.txt')
const run = (cwd, ...args) =>
  execFileSync(process.execPath, [packagePath('build/cli/main.ts'), ...args], { cwd, stdio: 'pipe' })

const listed = ({ words, orders }, order) =>
  new Map(
    Array.from(orders[order - 1].logProbs, (logProb, row) => [
      Array.from(orders[order - 1].ids.subarray(row * order, (row + 1) * order), (id) => words[id]).join(' '),
      logProb,
    ]),
  )

test('a compact file gives back every n-gram, to the precision that the engine keeps', async () => {
  const model = estimateNgrams(sentencesOf([readFileSync(CORPUS, 'utf8')]))
  const read = await readCompactNgrams(saved('ngrams.msgpack.gz', encodeCompactNgrams(model, '')))
  for (const order of [1, 2, 3]) {
    const [before, after] = [listed(model, order), listed(read, order)]
    expect(after.size).toBe(before.size)
    expect([...before].filter(([ngram, logProb]) => !(Math.abs(after.get(ngram) - logProb) < 0.022))).toEqual([])
  }
  await expect(readCompactNgrams(saved('other.msgpack.gz', gzipSync(pack([1]))))).rejects.toThrow(/count-ngrams/)
})

test('count-ngrams keeps about as many as it is asked for, the telling ones first', async () => {
  const folder = folderWith()
  run(folder, 'count-ngrams', '--corpus', CORPUS, '--min-count=1', '--max-ngrams=600', '--out=ngrams.msgpack.gz')
  const model = await readCompactNgrams(join(folder, 'ngrams.msgpack.gz'))
  expect(listed(model, 2).size + listed(model, 3).size).toBeLessThan(800)
  expect([...listed(model, 2).keys()]).toContain('want to')
})

test('count-usage records frequencies and capitals, and no word that only the corpus has', () => {
  const folder = folderWith({
    'own.csv': 'word,count\nthe,900\nparis,90\nsee,10',
    'other.txt': 'déjà 50\nthe 1',
    'text.txt': ['We see', 'They love', 'You left', 'I know', 'He saw']
      .map((start) => `${start} the old Paris of Zorblat today`)
      .join('\n'),
  })
  run(folder, 'count-usage', '--frequencies=own.csv', '--foreign=other.txt', '--corpus=text.txt', '--out=usage.bin')
  const usage = usageFormat.decode(readFileSync(join(folder, 'usage.bin')))
  expect(usageOf(usage, 'paris')).toEqual({ logProb: -3.25, foreignLogProb: UNSEEN_LOG_PROB, capitalShare: 1 })
  expect(usageOf(usage, 'the').capitalShare).toBe(0)
  expect(usageOf(usage, 'deja').foreignLogProb).toBeGreaterThan(-4)
  expect(usageOf(usage, 'zorblat')).toEqual({ logProb: UNSEEN_LOG_PROB, foreignLogProb: UNSEEN_LOG_PROB })
})

test("wordfreq's files and lists of counts give the same frequencies", async () => {
  const lists = [{ format: 'cB', version: 1 }, ['the'], ...Array(99).fill([]), ['Cat', '00']]
  const fromWordfreq = await readFrequencies(saved('words.msgpack.gz', gzipSync(pack(lists))))
  const fromCounts = await readFrequencies(saved('words.tsv', 'Word\tCount\r\ncat\t10\r\nthe\t100\r\n00\t10\r\n'))
  expect([...fromWordfreq.keys()]).toEqual(['the', 'cat'])
  for (const [word, logProb] of fromCounts) expect(fromWordfreq.get(word)).toBeCloseTo(logProb)
  await expect(readFrequencies(saved('bad.txt', 'cat 1\ndog\n'))).rejects.toThrow(/line 2|:2/)
  await expect(readFrequencies(saved('bad.csv', 'word,count\ncat,n/a\ndog,1\n'))).rejects.toThrow(/line 2/)
  await expect(readFrequencies(saved('bare.csv', 'count\n5\n1\n'))).rejects.toThrow(/no rows of a word/)
})

test("a spreadsheet's row of sums is no word, but the word total is", async () => {
  const rows = 'the,60\ncat,30\ntotal,10\n'
  const clean = await readFrequencies(saved('plain.csv', rows))
  expect([...clean.keys()]).toEqual(['the', 'cat', 'total'])
  for (const label of ['Total', 'Grand Total', 'Summe', ''])
    expect(await readFrequencies(saved('summed.csv', `${rows}${label},100\n`))).toEqual(clean)
})
