import { exec } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { promisify } from 'node:util'
import { afterAll, expect, inject, test } from 'vitest'
import { createApp, modelsIn } from '../build/runtime/node.ts'
import { folderWith } from './support/folder.ts'
import { listen } from './support/loopback.ts'

const readme = readFileSync('README.md', 'utf8')
const blocks = (language) =>
  Array.from(readme.matchAll(new RegExp(`\`\`\`${language}\n([^]*?)\n\`\`\``, 'g')), ([, code]) => code)

const server = await listen(createApp(modelsIn(inject('artifacts')), { access: 'open' }))
afterAll(server.close)

async function run(command, { cwd, artifacts = inject('artifacts') } = {}) {
  const local = command
    .replace('http://127.0.0.1:8787', server.url)
    .replace('npx nearword', `node "${resolve('build/cli/main.ts')}"`)
  const env = { ...process.env, NEARWORD_ARTIFACTS: artifacts, no_proxy: '127.0.0.1' }
  return (await promisify(exec)(local, { cwd, env })).stdout.trim()
}

/** The tests' small model makes the same edits as the real one, with other confidences. */
const comparable = (output) =>
  output.startsWith('{') ? JSON.parse(output, (key, value) => (key === 'confidence' ? typeof value : value)) : output

test.each(blocks('console').map((block) => block.match(/^\$ (.*?)\n(.*)/s).slice(1)))('%s', async (command, output) => {
  expect(comparable(await run(command))).toEqual(comparable(output))
})

test.each(blocks('js'))('a program prints what its comment says', async (code) => {
  const folder = folderWith({
    'example.mjs': code.replace("'nearword'", `'${pathToFileURL('build/runtime/node.ts')}'`),
  })
  expect(await run(`node "${join(folder, 'example.mjs')}"`)).toBe(code.match(/\/\/ (.*)$/)[1])
})

test.each(readme.match(/npx nearword build [^`]+/g))('%s', async (command) => {
  const corpus = readFileSync('test/fixtures/model/corpus.txt', 'utf8')
  const rows = corpus.split('\n').map((line, id) => `${id},"${line.replaceAll('"', '""')}"`)
  const cwd = folderWith({
    'tweets.txt': corpus,
    'products.csv': 'title\nOrvia Cast Iron Skillet\n',
    'tickets.csv': ['id,message', ...rows].join('\r\n'),
  })
  await run(`cp -r "${inject('artifacts')}" artifacts`, { cwd })
  expect(await run(command, { cwd, artifacts: 'artifacts' })).toMatch(/^Built \w+, version/)
})
