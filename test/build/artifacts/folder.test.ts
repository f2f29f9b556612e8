import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { globSync } from 'tinyglobby'
import { afterEach, describe, expect, inject, test, vi } from 'vitest'
import { installModel } from '../../../build/artifacts/install.ts'
import { linkShards } from '../../../build/artifacts/links.ts'
import { builtNames, openModel, readManifest, shardPath, shardsOf } from '../../../build/artifacts/read.ts'
import { buildModel } from '../../../build/pipeline.ts'
import { publish } from '../../../build/release/publish.ts'
import { loadEngine, modelsIn } from '../../../build/runtime/node.ts'
import { parseRecipe } from '../../../build/sources/recipe.ts'
import { MemoryKv, readLabels, toyRelease } from '../../store/toy-models.ts'
import { folderWith } from '../../support/folder.ts'

// Code that runs from source has no packaged models, so a folder stands in for them.
const packaged = vi.hoisted(() => [])
vi.mock('../../../build/support/paths.ts', async (original) => ({
  ...(await original()),
  modelFolders: (project) => [project, ...packaged],
}))
afterEach(() => packaged.splice(0))

const [v1, v2] = await Promise.all(['v1', 'v2'].map((version) => toyRelease(version)))

function install({ manifest, shards }, folder, licences = '') {
  const byName = Object.entries(manifest.shards).map(([name, { hash }]) => [name, shards.get(hash)])
  return installModel({ manifest, shards: Object.fromEntries(byName), licences }, folder)
}
const shardFiles = (folder) => readdirSync(join(folder, 'shards')).sort()
const filesOf = (...toys) => [...new Set(toys.flatMap(({ shards }) => [...shards.keys()]))].map((hash) => `${hash}.bin`)

describe('a rebuild', () => {
  test("removes the last build's shards, licences and half-written files, and nothing else", async () => {
    const folder = folderWith({ 'shards/notes.txt': 'mine', [`shards/${'0'.repeat(64)}.bin.123`]: 'half' })
    await install(v1, folder, 'Notice of v1')
    await install(v2, folder)
    expect(shardFiles(folder)).toEqual([...filesOf(v2), 'notes.txt'].sort())
    expect(readdirSync(folder).sort()).toEqual(['en.json', 'shards'])
  })

  test('keeps the shards of a model that extends the old one, even if its manifest cannot be read', async () => {
    const folder = folderWith()
    const bank = await toyRelease('bank', { name: 'bank', parts: ['b'], base: v1 })
    await install(v1, folder)
    await install(bank, folder)
    await install(v2, folder)
    expect(await readLabels(await openModel('bank', folder))).toEqual(['v1 a', 'bank b'])
    writeFileSync(join(folder, 'bank.json'), `<<<<<<< ours\n${JSON.stringify(bank.manifest)}`)
    await install(v2, folder)
    expect(shardFiles(folder)).toHaveLength(4)
  })

  test('leaves a running server on its version, with the shards that it has not read yet', async () => {
    const folder = folderWith()
    await install(v1, folder)
    const models = modelsIn(folder)
    await models.open('en')
    await install(v2, folder)
    expect(shardFiles(folder)).toEqual(filesOf(v2).sort())
    expect(await readLabels(await models.open('en'))).toEqual(['v1 a', 'v1 b'])
  })

  test('mends a damaged shard', async () => {
    const folder = folderWith({ [`shards/${filesOf(v1)[0]}`]: 'damaged' })
    await install(v1, folder)
    expect(await readLabels(await openModel('en', folder))).toEqual(['v1 a', 'v1 b'])
  })

  test('takes no shard from builds that run beside it', async () => {
    const folder = folderWith()
    const parts = (count) => Array.from({ length: count }, (_, part) => `p${part}`)
    const toys = await Promise.all(
      [1, 6, 20].map((size) => toyRelease(`s${size}`, { name: `m${size}`, parts: parts(size) })),
    )
    await Promise.all(toys.map((toy) => install(toy, folder)))
    expect(shardFiles(folder)).toEqual(filesOf(...toys).sort())
  })

  test("waits for another's lock, until that is plainly abandoned", async () => {
    const folder = folderWith()
    mkdirSync(join(folder, '.lock'))
    const installing = install(v1, folder)
    await setTimeout(150)
    expect(await builtNames(folder)).toEqual([])
    utimesSync(join(folder, '.lock'), 0, 0)
    await installing
    expect(await builtNames(folder)).toEqual(['en'])
  })
})

describe("the package's models", () => {
  /** A package whose `en` has one of its shards beside its recipe. */
  async function installPackage() {
    const root = folderWith({ 'recipe/list.txt': 'no shard' })
    const models = join(root, 'models')
    cpSync(inject('artifacts'), models, { recursive: true })
    const shard = shardPath(models, (await readManifest('en', models)).shards['spelling/words'].hash)
    cpSync(shard, join(root, 'recipe', 'words.bin'))
    await linkShards(models, join(root, 'recipe'))
    expect(existsSync(shard)).toBe(false)
    packaged.push(models)
    return root
  }
  const contentsOf = (cwd) =>
    globSync('**', { cwd, dot: true })
      .map((file) => [file, readFileSync(join(cwd, file), 'base64')])
      .sort()
  const correct = async (options) =>
    (await (await loadEngine(options)).correct({ text: 'cancel my subscripton' })).corrected

  test('answer, and are published, from a project that has none', async () => {
    await installPackage()
    const artifacts = folderWith()
    for (const model of ['en', 'auto']) expect(await correct({ artifacts, model })).toBe('cancel my subscription')
    const { uploadedShards } = await publish(new MemoryKv().store, 'en', { artifacts })
    expect(uploadedShards).toBe(shardFiles(inject('artifacts')).length)
    expect(readdirSync(artifacts)).toEqual([])
  })

  test("come after the project's own", async () => {
    await installPackage()
    const artifacts = folderWith()
    await install(v1, artifacts)
    await install(await toyRelease('b1', { name: 'bank' }), artifacts)
    expect(await builtNames(artifacts)).toEqual(['bank', 'en'])
    expect((await readManifest('en', artifacts)).version).toBe('v1')
  })

  test('do not answer for a folder whose path is mistyped', async () => {
    await installPackage()
    await expect(loadEngine({ artifacts: join(folderWith(), 'modles') })).rejects.toThrow(/no folder .*modles/)
  })

  test('are not written to by a model that extends one, which outlives them', async () => {
    const root = await installPackage()
    const before = contentsOf(root)
    const artifacts = folderWith()
    const recipe = parseRecipe({ name: 'mine', extends: 'en', corpus: { files: ['corpus.txt'] } }, 'test')
    await buildModel({ recipe, folder: 'test/fixtures/model' }, { artifacts })
    expect(contentsOf(root)).toEqual(before)
    rmSync(root, { recursive: true })
    expect(await correct({ artifacts, model: 'mine' })).toBe('cancel my subscription')
    expect(Object.keys(await shardsOf(await openModel('mine', artifacts)))).toContain('wordnet/hierarchy')
  })
})
