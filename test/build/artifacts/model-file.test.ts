import { execFile } from 'node:child_process'
import { cpSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { promisify } from 'node:util'
import { gunzipSync, gzipSync } from 'node:zlib'
import fc from 'fast-check'
import { create, extract, Header } from 'tar'
import { describe, expect, inject, test } from 'vitest'
import { encodeModelFile, readModelFile } from '../../../build/artifacts/model-file.ts'
import { shardPath, shardsOf } from '../../../build/artifacts/read.ts'
import { versionOf } from '../../../build/artifacts/write.ts'
import { buildModel } from '../../../build/pipeline.ts'
import { loadEngine } from '../../../build/runtime/node.ts'
import { parseRecipe } from '../../../build/sources/recipe.ts'
import { describeShard } from '../../../functions/engine/artifact/manifest.ts'
import { folderWith } from '../../support/folder.ts'
import { testModel } from '../../support/test-model.ts'

const { manifest } = testModel
const whole = { manifest, shards: await shardsOf(testModel), licences: 'Keep this notice.' }
const packed = encodeModelFile(whole)
const words = manifest.shards['spelling/words']

const nearword = (cwd, ...args) =>
  promisify(execFile)(process.execPath, [resolve('build/cli/main.ts'), ...args], {
    cwd,
    env: { ...process.env, NEARWORD_ARTIFACTS: 'artifacts' },
  })
const read = (bytes) => readModelFile(join(folderWith({ file: bytes }), 'file'))

/** The file, unpacked and packed again by a tar tool. */
function repacked(edit = (_folder) => {}) {
  const folder = folderWith()
  extract({ cwd: folder, sync: true }).end(packed)
  edit(folder)
  return create({ cwd: folder, sync: true, gzip: true }, ['.']).read()
}

function withFirstEntry(fields) {
  const header = Buffer.alloc(512)
  new Header({ type: 'File', size: 0, ...fields }).encode(header)
  return gzipSync(Buffer.concat([header, gunzipSync(packed)]))
}

const withManifest = (changes) =>
  repacked((folder) => writeFileSync(join(folder, 'en.json'), JSON.stringify({ ...manifest, ...changes })))

/** A model whose manifest is true to whatever these bytes are. */
async function withWords(bytes, claimed = {}) {
  const shards = { ...manifest.shards, 'spelling/words': { ...(await describeShard(bytes)), ...claimed } }
  const forged = { ...manifest, shards, version: await versionOf(shards) }
  return encodeModelFile({ ...whole, manifest: forged, shards: { ...whole.shards, 'spelling/words': bytes } })
}

describe('pack and add', () => {
  test('carry a model that extends another, with its licences, to a project that has neither', async () => {
    const from = folderWith({ 'artifacts/en.licences.txt': whole.licences })
    const artifacts = join(from, 'artifacts')
    cpSync(inject('artifacts'), artifacts, { recursive: true, force: false })
    const recipe = parseRecipe({ name: 'mine', extends: 'en', corpus: { files: ['corpus.txt'] } }, 'test')
    const mine = await buildModel({ recipe, folder: 'test/fixtures/model' }, { artifacts })
    const to = folderWith()
    await nearword(from, 'pack', 'mine', '--out', join(to, 'new', 'mine.bin'))

    expect(JSON.parse((await nearword(to, 'add', 'new/mine.bin', '--json')).stdout)).toEqual(mine)
    expect(readFileSync(join(to, 'artifacts', 'mine.licences.txt'), 'utf8')).toBe(whole.licences)
    const engine = await loadEngine({ artifacts: join(to, 'artifacts'), model: 'mine' })
    expect((await engine.correct({ text: 'cancel my subscripton' })).corrected).toBe('cancel my subscription')
    expect((await engine.synsetsOf({ word: 'car' })).synsets[0].name).toBe('car.n.01')
  })

  test('add says what it replaces, and `dev` will not take the result for a stale build', async () => {
    const older = JSON.stringify({ ...manifest, version: 'older' })
    const cwd = folderWith({ file: packed, 'artifacts/en.json': older, 'artifacts/en.inputs': 'stale' })
    expect((await nearword(cwd, 'add', 'file')).stderr).toBe('This replaces en older.\n')
    expect(readdirSync(join(cwd, 'artifacts')).sort()).toEqual(['en.json', 'en.licences.txt', 'shards'])
  })

  test("add keeps another language from a shipped model's name, and writes nothing when it refuses", async () => {
    const cwd = folderWith({ file: withManifest({ language: 'nl' }), cut: packed.subarray(0, -1) })
    await expect(nearword(cwd, 'add', 'file')).rejects.toThrow(/another language/)
    await expect(nearword(cwd, 'add', 'cut')).rejects.toThrow(/error: Nothing was added from cut\. It is damaged/)
    expect(readdirSync(cwd).sort()).toEqual(['cut', 'file'])
    expect((await nearword(cwd, 'add', 'file', '--name', 'dutch')).stdout).toMatch(/^Added dutch/)
  })
})

test('a tar tool can open the file, and pack it again', async () => {
  expect(await read(repacked())).toMatchObject({ manifest, licences: whole.licences })
})

test.each([
  ['is empty', () => '', /damaged/],
  ['is no archive', () => gzipSync('x'.repeat(2000)), /not a whole tar/],
  ['ends inside a shard', () => gzipSync(gunzipSync(packed).subarray(0, 20_000)), /not a whole tar/],
  ['is a bomb', () => Buffer.concat(Array(2000).fill(gzipSync(Buffer.alloc(1e6)))), /unpacks to over/],
  ['climbs out of its folder', () => withFirstEntry({ path: '../../escape.json' }), /no part of a model/],
  ['has an absolute path', () => withFirstEntry({ path: '/escape' }), /no part of a model/],
  ['has its manifest twice', () => withFirstEntry({ path: 'en.json' }), /twice/],
  ['has a link', () => repacked((folder) => symlinkSync('..', join(folder, 'up'))), /other than a file/],
  ['names its model by a path', () => withManifest({ name: '../escape' }), /not a model's manifest/],
  ['names a shard by a path', () => withManifest({ shards: { a: { ...words, hash: '../x' } } }), /not a model's/],
  ['claims another version', () => withManifest({ version: 'other' }), /altered/],
  ['is from a newer nearword', () => withManifest({ format: 2 }), /newer nearword/],
  ['lacks a shard', () => repacked((folder) => rmSync(shardPath(folder, words.hash))), /words" is missing/],
  ['lacks its licences', () => repacked((folder) => rmSync(join(folder, 'en.licences.txt'))), /licences/],
  [
    "gives its bytes another shard's name",
    () => withWords(Buffer.from('x'), { hash: words.hash }),
    /words" is damaged/,
  ],
  ['has a shard that is none', () => withWords(Buffer.from('not a shard')), /not an artifact/],
])('a file that %s is refused', async (_, make, cause) => {
  await expect(read(await make())).rejects.toMatchObject({ name: 'InputError', message: expect.stringMatching(cause) })
})

test("a flipped bit or a cut anywhere after gzip's header is found", async () => {
  const anyPlace = fc.integer({ min: 10, max: packed.length - 1 })
  const property = fc.asyncProperty(anyPlace, fc.boolean(), async (place, isCut) => {
    const damaged = Buffer.from(isCut ? packed.subarray(0, place) : packed)
    if (!isCut) damaged[place] ^= 1
    await expect(read(damaged)).rejects.toThrow(/Nothing was added/)
  })
  await fc.assert(property, { numRuns: 40 })
})
