import { Command } from 'commander'

export interface ReleaseOptions {
  config?: string
  env?: string
  remote?: boolean
  json?: boolean
}

/** A command that works on a Worker project. */
export const projectCommand = (name: string) =>
  new Command(name)
    .option('-c, --config <file>', 'the wrangler configuration (default: the nearest wrangler.toml)')
    .option('-e, --env <name>', 'a named environment in it')
    .option('--json', 'print the result as JSON')

/** A command that works on the project's KV. */
export const storeCommand = (name: string) =>
  projectCommand(name).option('--remote', "use Cloudflare's KV, not the local one")

export const placeOf = ({ remote }: ReleaseOptions) => (remote ? "Cloudflare's KV" : 'local KV')
