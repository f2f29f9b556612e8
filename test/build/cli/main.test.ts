import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { readdirSync, readFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { describe, expect, inject, onTestFinished, test } from 'vitest'
import { folderWith } from '../../support/folder.ts'

const CLI = resolve('build/cli/main.ts')
const CORPUS = resolve('test/fixtures/model/corpus.txt')
const environment = (artifacts = inject('artifacts')) => ({ ...process.env, NEARWORD_ARTIFACTS: artifacts })

const nearword = (args, { input = '', artifacts, cwd, encoding = 'utf8' } = {}) =>
  new Promise((done) => {
    const finish = (error, stdout, stderr) => done({ code: error?.code ?? 0, stdout, stderr })
    execFile(process.execPath, [CLI, ...args], { env: environment(artifacts), cwd, encoding }, finish).stdin.end(input)
  })

function start(args) {
  const child = spawn(process.execPath, [CLI, ...args], { env: environment() })
  onTestFinished(() => void child.kill())
  child.stdout.setEncoding('utf8')
  return child
}

describe('correct', () => {
  test('keeps the byte-order mark, line ends and fenced code', async () => {
    const text = (word) => `\ufeffcancel my ${word}\r\n\r\n\`\`\`\ncancel my subscripton\n\`\`\`\ncancel my ${word}`
    const result = await nearword(['correct'], { input: text('subscripton') })
    expect(result).toEqual({ code: 0, stdout: text('subscription'), stderr: '' })
  })

  test.each([
    ['Windows-1252', (text) => Buffer.from(text, 'latin1')],
    ['UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
  ])('answers %s in the same encoding, and keeps code between tildes', async (_, encode) => {
    const text = (word) => encode(`£5\n~~~\ncancel my subscripton\n~~~\ncancel my ${word}\n`)
    const { stdout } = await nearword(['correct'], { input: text('subscripton'), encoding: 'buffer' })
    expect(stdout).toEqual(text('subscription'))
  })

  test('answers each line before the input ends', async () => {
    const child = start(['correct', '--json'])
    child.stdin.write('cancel my subscripton\n')
    const [line] = await once(child.stdout, 'data')
    expect(JSON.parse(line).corrections).toMatchObject([{ original: 'subscripton', replacement: 'subscription' }])
  })

  test('leaves the words of a vocabulary file alone', async () => {
    const cwd = folderWith({ 'words.txt': 'Acme\r\nsubscripton\r\n', 'chat.txt': 'cancel my subscripton\n' })
    const { stdout } = await nearword(['correct', 'chat.txt', '--vocabulary', 'words.txt'], { cwd })
    expect(stdout).toBe('cancel my subscripton\n')
  })
})

test('serve answers at the address that it prints', async () => {
  const [announcement] = await once(start(['serve', '--port', '0']).stdout, 'data')
  const [url] = announcement.match(/http:\S+/)
  const reply = await fetch(`${url}/v1/correct`, { method: 'POST', body: '{"text":"cancel my subscripton"}' })
  expect((await reply.json()).corrected).toBe('cancel my subscription')
})

test('build makes a model of a corpus, which inspect then describes', async () => {
  const artifacts = folderWith()
  const built = await nearword(['build', '--name', 'mine', '--corpus', CORPUS, '--min-count', '2', '--json'], {
    artifacts,
  })
  const { version } = JSON.parse(built.stdout)
  expect(built.stderr).not.toContain('\r')
  expect((await nearword(['inspect', 'mine'], { artifacts })).stdout).toMatch(
    new RegExp(`^mine, version ${version}[^]*spelling`),
  )
})

test('with --replace, a corpus takes the name of a shipped model, and the build says so', async () => {
  const { code, stderr } = await nearword(['build', '--name', 'en', '--corpus', CORPUS, '--replace'], {
    artifacts: folderWith(),
  })
  expect({ code, stderr }).toEqual({ code: 0, stderr: expect.stringContaining('replaces the "en" that ships') })
})

test.each([
  [['correct', 'absent.txt'], /absent\.txt: no such file/],
  [['correct', '--model', 'absent'], /No model named "absent"/],
  [['correct', '--min-confidence', '2'], /from 0 to 1/],
  [['build', '--corpus', 'chat.txt'], /--name NAME/],
  [['build', '--name', 'shop', '--catalogue', 'products.csv'], /--extends en/],
  [['build', '--name', 'shop', '--extends', 'en'], /goes with --corpus, --catalogue or --feedback/],
  [['build', '--name', '../up', '--corpus', 'chat.txt'], /name: must be/],
  [['build', '--name', 'en', '--corpus', 'chat.txt'], /would replace it/],
  [['build', 'unrelated.json'], /would replace it/],
  [['build', 'absent.json'], /absent\.json: no such file/],
  [['build', 'broken.json'], /broken\.json is not valid JSON/],
  [['build', 'misspelt.json'], /misspelt\.json.*corpos/],
  [['fit', '--text', CORPUS, '--out', 'absent/ranker.json'], /Cannot write absent/],
  [['train-detector', '--wordfreq', '.', '--corpus', '.', '--out', 'absent/detector.bin'], /Cannot write absent/],
])('nearword %s fails in one line', async (args, cause) => {
  const cwd = folderWith({
    'unrelated.json': '{"name":"en"}',
    'broken.json': '{"name":',
    'misspelt.json': '{"name":"mine","corpos":{}}',
  })
  const { code, stdout, stderr } = await nearword(args, { cwd })
  expect({ code, stdout }).toEqual({ code: 1, stdout: '' })
  expect(stderr.trimEnd().split('\n')).toEqual([expect.stringMatching(cause)])
})

describe('init', () => {
  test("adds to a folder's package.json and .gitignore", async () => {
    const cwd = folderWith({ 'package.json': '{"name":"bot","scripts":{"start":"node bot.js"}}', '.gitignore': 'logs' })
    const { stdout } = await nearword(['init'], { cwd })
    expect(stdout).toContain('npx nearword dev')
    expect(stdout).not.toContain('npm start')
    const { name, scripts } = JSON.parse(readFileSync(join(cwd, 'package.json'), 'utf8'))
    expect({ name, scripts }).toEqual({ name: 'bot', scripts: { start: 'node bot.js', deploy: 'nearword deploy' } })
    expect(readFileSync(join(cwd, '.gitignore'), 'utf8').split('\n')).toEqual(
      expect.arrayContaining(['logs', '.dev.vars']),
    )
  })

  test('writes nothing over another Worker', async () => {
    const cwd = folderWith({ 'wrangler.jsonc': '{}' })
    expect((await nearword(['init'], { cwd })).stderr).toMatch(/wrangler\.jsonc exists already/)
    expect(readdirSync(cwd)).toEqual(['wrangler.jsonc'])
  })
})
