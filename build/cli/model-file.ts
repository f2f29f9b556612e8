import { mkdir } from 'node:fs/promises'
import { dirname } from 'node:path'
import { Command, InvalidArgumentError } from 'commander'
import * as v from 'valibot'
import { type Manifest, modelName, totalBytes } from '../../functions/engine/artifact/manifest.ts'
import { DEFAULT_MODEL } from '../../functions/store/models.ts'
import { megabytes } from '../artifacts/sizes.ts'
import { InputError } from '../support/error.ts'
import { artifactsFolder } from '../support/paths.ts'
import { printJson } from './output.ts'

export const packCommand = new Command('pack')
  .description('write a model and its licences as one file, for "nearword add"')
  .argument('[name]', 'a built model', DEFAULT_MODEL)
  .option('--out <file>', 'the file to write (default: NAME.nearword.tgz)')
  .option('--json', 'print the name, version, file and size')
  .action(async (name: string, { out = `${name}.nearword.tgz`, json }: { out?: string; json?: boolean }) => {
    const { default: writeFileAtomic } = await import('write-file-atomic')
    const { encodeModelFile } = await import('../artifacts/model-file.ts')
    const { openModel, readLicences, shardsOf } = await import('../artifacts/read.ts')
    const { buildIfMissing } = await import('./default-model.ts')
    await buildIfMissing(name)
    const model = await openModel(name)
    const { manifest } = model
    const [licences, shards] = await Promise.all([readLicences(name), shardsOf(model)])
    // A manifest that was renamed by hand is packed under the name that it was asked for by.
    const file = encodeModelFile({ manifest: { ...manifest, name }, shards, licences })
    await mkdir(dirname(out), { recursive: true })
    await writeFileAtomic(out, file)
    if (json) printJson({ name, version: manifest.version, file: out, bytes: file.length })
    else console.log(`Packed ${name}, version ${manifest.version}, in ${out} (${megabytes(file.length)}).`)
  })

interface AddOptions {
  name?: string
  replace?: boolean
  json?: boolean
}

function parseName(value: string): string {
  const name = v.safeParse(modelName, value)
  if (name.success) return name.output
  throw new InvalidArgumentError(`It ${name.issues[0].message}.`)
}

/** Requests for a shipped model's name expect its language. */
async function checkLanguage({ name, language }: Manifest) {
  const { isShipped, loadRecipe } = await import('../sources/recipe.ts')
  if (!isShipped(name) || (await loadRecipe(name)).recipe.language === language) return
  const fault = `"${name}" is a model that ships with nearword, and this one is in another language`
  throw new InputError(`${fault}. Give it another --name, or pass --replace.`)
}

export const addCommand = new Command('add')
  .description('verify a file from "nearword pack", and put its model among yours, in place of any of that name')
  .argument('<file>', 'the packed model')
  .option('--name <name>', 'add it under another name', parseName)
  .option('--replace', 'let a model in another language take the name of one that ships')
  .option('--json', "print the model's manifest")
  .action(async (file: string, options: AddOptions) => {
    const { installModel } = await import('../artifacts/install.ts')
    const { readModelFile } = await import('../artifacts/model-file.ts')
    const { readManifest } = await import('../artifacts/read.ts')
    const model = await readModelFile(file)
    const manifest = { ...model.manifest, name: options.name ?? model.manifest.name }
    const { name, version } = manifest
    if (!options.replace) await checkLanguage(manifest)
    const earlier = await readManifest(name).catch(() => undefined)
    await installModel({ ...model, manifest }, artifactsFolder())
    if (earlier && earlier.version !== version) console.error(`This replaces ${name} ${earlier.version}.`)
    if (options.json) printJson(manifest)
    else console.log(`Added ${name}, version ${version}, ${megabytes(totalBytes(manifest))}.`)
  })
