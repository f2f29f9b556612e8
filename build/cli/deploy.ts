import { DEFAULT_MODEL } from '../../functions/store/models.ts'
import { printJson } from './output.ts'
import { describePublished } from './publish.ts'
import { placeOf, projectCommand, type ReleaseOptions } from './release-options.ts'

export const deployCommand = projectCommand('deploy')
  .description('deploy the Worker to Cloudflare, give it a key if it has none, and publish models to it')
  .argument('[names...]', 'the built models to publish', [DEFAULT_MODEL])
  .action(async (names: string[], options: ReleaseOptions) => {
    const { shownStage } = await import('../support/progress.ts')
    const { deploy } = await import('../release/deploy.ts')
    const { buildIfMissing } = await import('./default-model.ts')
    for (const name of names) await buildIfMissing(name)
    const onKey = (key: string) => console.error(`Your API key, which is shown only this once: ${key}`)
    const result = await deploy(names, { ...options, stage: shownStage, onKey })
    if (options.json) return printJson(result)

    for (const model of result.models) console.log(describePublished(model, placeOf({ remote: true })))
    const url = result.targets.find((target) => target.startsWith('https://'))
    console.log(`The Worker answers at ${result.targets.join(', ') || 'no route yet'}.`)
    if (!url) return
    const body = JSON.stringify({ model: names[0], text: 'I wnt to cancel my subscripton' })
    console.log(`  curl ${url}/v1/correct -H "Authorization: Bearer ${result.key ?? '$KEY'}" -d '${body}'`)
  })
