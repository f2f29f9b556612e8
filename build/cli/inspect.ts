import { Command } from 'commander'
import { type Manifest, totalBytes } from '../../functions/engine/artifact/manifest.ts'
import { DEFAULT_MODEL } from '../../functions/store/models.ts'
import { featureSizes, megabytes } from '../artifacts/sizes.ts'
import { printJson } from './output.ts'

const sizeRow = (label: string, bytes: number, shards: number) =>
  `${label.padEnd(12)}${megabytes(bytes).padStart(9)} in ${shards} ${shards === 1 ? 'shard' : 'shards'}`

function describe(manifest: Manifest): string[] {
  const { name, version, language, extends: base, shards, sources } = manifest
  return [
    `${name}, version ${version}, language ${language}${base ? `, extends ${base.name} ${base.version}` : ''}`,
    '',
    ...featureSizes(manifest).map((size) => sizeRow(size.feature, size.bytes, size.shards)),
    sizeRow('total', totalBytes(manifest), Object.keys(shards).length),
    ...sources.flatMap(({ name, licence, notice }) => ['', `${name} (${licence})`, ...(notice ? [`  ${notice}`] : [])]),
  ]
}

export const inspectCommand = new Command('inspect')
  .description("show a model's sizes, sources and licences")
  .argument('[name]', 'a built model', DEFAULT_MODEL)
  .option('--json', "print the model's manifest, which lists every shard")
  .action(async (name: string, { json }: { json?: boolean }) => {
    const { readManifest } = await import('../artifacts/read.ts')
    const manifest = await readManifest(name)
    if (json) printJson(manifest)
    else console.log(describe(manifest).join('\n'))
  })
