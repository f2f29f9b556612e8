import { spawnSync } from 'node:child_process'
import { readdirSync, readFileSync, truncateSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { loadKernels } from '../../../../build/artifacts/read.ts'
import { trainNetworkOnFiles } from '../../../../build/cli/train-network-files.ts'
import { TextCollector } from '../../../../build/models/network/text.ts'
import { trainNetwork } from '../../../../build/models/network/train.ts'
import { packagePath } from '../../../../build/support/paths.ts'
import { networkFormat } from '../../../../functions/engine/network/format.ts'
import { ContextNetwork } from '../../../../functions/engine/network/network.ts'
import { EDGE } from '../../../../functions/engine/network/symbols.ts'
import { folderWith } from '../../../support/folder.ts'
import { DEVANAGARI, madeUpLanguage } from '../../../support/made-up-language.ts'

/** The few steps that a test has time for must be long ones. */
const SMALL = { embeddingSize: 32, stateSize: 32, hiddenSize: 32, learningRate: 0.02, threads: 1 }
const { messages } = madeUpLanguage(DEVANAGARI, 0)

function textOf(lines, start) {
  const collector = new TextCollector()
  for (const line of lines) collector.add(line)
  return collector.finish({ minCount: 2, start })
}

/** The log probability of each row in place of the word at `at`. */
function scoresAt(data, words, at) {
  const network = new ContextNetwork(data, loadKernels().network)
  const rows = [EDGE, ...words.map((word) => network.words.idOf(word)), EDGE]
  network.read(rows, rows.length)
  network.focus(at, at + 2)
  return Object.fromEntries(network.words.toArray().map((word, row) => [word, network.logProb(row)]))
}

const text = textOf(messages)
const trained = await trainNetwork(text, { ...SMALL, epochs: 3 })

test('the edge finds hidden words with what was learned, by scores that are normalised to within a nat', () => {
  expect(trained.heldOutLoss).toBeLessThan(1.5)
  const gaps = messages.slice(0, 40).map((message) => {
    const words = message.split(' ')
    const scores = scoresAt(trained.network, words, 5)
    const total = Object.values(scores).reduce((sum, score) => sum + Math.exp(score), 0)
    return { isFound: scores[words[5]] === Math.max(...Object.values(scores)), drift: Math.abs(Math.log(total)) }
  })
  expect(gaps.filter(({ isFound }) => isFound).length).toBeGreaterThan(28)
  expect(gaps.reduce((sum, { drift }) => sum + drift, 0) / gaps.length).toBeLessThan(1)
})

test('one thread and a seed give the same bytes', async () => {
  const bytesOf = async (seed) =>
    Buffer.from(networkFormat.encode((await trainNetwork(text, { ...SMALL, epochs: 0.1, seed })).network))
  const first = await bytesOf(1)
  expect([first.equals(await bytesOf(1)), first.equals(await bytesOf(2))]).toEqual([true, false])
})

test('training goes on from stored weights, and learns a new word', async () => {
  const start = trained.network
  const words = messages[0].split(' ').with(5, 'नया')
  const more = textOf([...messages.slice(0, 1000), ...Array(60).fill(words.join(' '))], start)
  const { network, heldOutLoss } = await trainNetwork(more, { epochs: 2, learningRate: 0.01, threads: 1 }, { start })
  expect(more.words).toEqual([...text.words, 'नया'])
  expect(heldOutLoss).toBeLessThan(trained.heldOutLoss + 0.3)
  expect(scoresAt(network, words, 5).नया).toBeGreaterThan(Math.log(0.2))
})

test('words start near each other if their vectors do', async () => {
  const words = text.words.slice(-40)
  const values = Float32Array.from({ length: 40 * 48 }, (_, at) =>
    Math.sin((Math.floor(at / 48) % 20) * 7 + (at % 48) ** 2),
  )
  const { network } = await trainNetwork(
    text,
    { ...SMALL, epochs: 0.001, learningRate: 1e-9 },
    { vectors: { words, dimensions: 48, values } },
  )
  const codesOf = (word) => network.embeddings.codes.slice((text.words.length - 40 + word) * 32).slice(0, 32)
  expect(codesOf(3)).toEqual(codesOf(23))
  expect(codesOf(3)).not.toEqual(codesOf(4))
})

test('a stopped training resumes with another number of threads, but not on other text or a damaged file', async () => {
  const checkpoint = join(folderWith(), 'checkpoint')
  const settings = { ...SMALL, epochs: 0.5 }
  const reports = []
  function stopLate(report) {
    reports.push(report)
    if (report.share > 0.8) throw new Error('stopped')
  }
  await expect(trainNetwork(text, settings, { checkpoint, reportSeconds: 0, report: stopLate })).rejects.toThrow(
    'stopped',
  )

  const shares = []
  const resumed = await trainNetwork(
    text,
    { ...settings, threads: 2 },
    { checkpoint, advance: (share) => shares.push(share) },
  )
  expect(shares[0]).toBeGreaterThan(0.8)
  expect(resumed.heldOutLoss).toBeLessThan(reports.at(-1).heldOutLoss)
  await expect(trainNetwork(textOf(messages.slice(9)), settings, { checkpoint })).rejects.toThrow('other text')
  truncateSync(checkpoint, 1000)
  await expect(trainNetwork(text, settings, { checkpoint })).rejects.toThrow('is damaged')
})

test('the command reads a table, reports to a log, records itself and leaves one file', () => {
  const folder = folderWith({
    'chat.csv': `id,message\n${messages
      .slice(0, 300)
      .map((message) => `1,${message}`)
      .join('\n')}`,
  })
  const args =
    'train-network --corpus chat.csv --column message --weights chat=2 --state-size 32 --epochs 1 --checkpoint-seconds 0.001 --out net.bin --json'
  const { stdout, stderr } = spawnSync(process.execPath, [packagePath('build/cli/main.ts'), ...args.split(' ')], {
    cwd: folder,
    encoding: 'utf8',
  })
  expect(stderr).toMatch(/\d+%, .* held-out loss [\d.]+, \d+ min left/)
  expect(JSON.parse(stdout).wordsSeen).toBeGreaterThan(1.8 * 300 * 12)
  expect(networkFormat.decode(readFileSync(join(folder, 'net.bin')))).toMatchObject({
    command: `nearword ${args}`,
    stateSize: 32,
  })
  expect(readdirSync(folder)).toEqual(['chat.csv', 'net.bin'])
})

test.each([
  ['chat.txt', {}, 'is part of the corpus'],
  ['.', {}, 'Name a file'],
  ['missing/net.bin', {}, 'its folder is missing'],
  ['net.bin', { stateSize: 100 }, '--state-size: '],
  ['net.bin', { weights: ['chat'] }, '--weights: "chat" is not'],
  ['net.bin', { weights: ['wiki=2'] }, 'no file of the corpus has "wiki"'],
  ['net.bin', { start: packagePath('package.json') }, 'file, or is damaged'],
  ['net.bin', {}, 'no word often enough'],
])('writing %s with %j is refused', async (out, options, message) => {
  const folder = folderWith({ 'chat.txt': 'too little text' })
  await expect(
    trainNetworkOnFiles({ corpus: [join(folder, 'chat.txt')], out: join(folder, out), ...options }),
  ).rejects.toThrow(message)
  expect(readdirSync(folder)).toEqual(['chat.txt'])
})
