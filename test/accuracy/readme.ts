/** Checks the README's table of corrections against a server that has the real models. The argument is its address. */
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { createClient } from '../../functions/client/index.ts'

const rows = Array.from(readFileSync('README.md', 'utf8').matchAll(/^\| `(.+?)` \| `(.+?)` \|/gm))
assert(rows.length > 0, 'The README has no table of corrections.')
const nearword = createClient({ url: process.argv[2], model: 'auto' })
const { results } = await nearword.correct({ texts: rows.map(([, typed]) => typed) })
assert.deepEqual(
  results.map(({ corrected }) => corrected),
  rows.map(([, , wanted]) => wanted),
)
console.log(`The README's ${rows.length} corrections hold.`)
