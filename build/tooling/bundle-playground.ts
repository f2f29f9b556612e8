/** Writes `dist/playground.js`: the playground as one page, and a security policy that lets nothing else run in it. */
import { createHash } from 'node:crypto'
import { mkdir, readFile } from 'node:fs/promises'
import { build } from 'esbuild'
import writeFileAtomic from 'write-file-atomic'
import { packagePath } from '../support/paths.ts'

const source = (file: string) => packagePath('functions', 'playground', 'browser', file)

async function bundle(file: string) {
  const { outputFiles } = await build({ entryPoints: [source(file)], bundle: true, minify: true, write: false })
  return outputFiles[0].text
}

const hashOf = (inline: string) => `'sha256-${createHash('sha256').update(inline).digest('base64')}'`

const [script, style] = await Promise.all([bundle('main.ts'), bundle('style.css')])
const html = (await readFile(source('index.html'), 'utf8'))
  .replace('<link rel="stylesheet" href="style.css">', () => `<style>${style}</style>`)
  .replace('<script type="module" src="main.ts"></script>', () => `<script type="module">${script}</script>`)

const contentSecurityPolicy = [
  "default-src 'none'",
  `script-src ${hashOf(script)}`,
  `style-src ${hashOf(style)}`,
  "connect-src 'self'",
  'img-src data:',
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
].join('; ')

const exports = Object.entries({ html, contentSecurityPolicy }).map(
  ([name, value]) => `export const ${name} = ${JSON.stringify(value)}\n`,
)
await mkdir(packagePath('dist'), { recursive: true })
await writeFileAtomic(packagePath('dist', 'playground.js'), exports.join(''))
