import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { text } from 'node:stream/consumers'
import { InputError } from '../support/error.ts'
import type { Project } from './project.ts'

interface Run {
  /** Gives back standard output. Otherwise it goes to our standard error, which keeps `--json` clean. */
  capture?: boolean
  variables?: Record<string, string>
}

/** Runs the project's wrangler, which may ask the user questions. */
export async function runWrangler(project: Project, args: string[], { capture, variables }: Run = {}): Promise<string> {
  const bin = join(dirname(createRequire(import.meta.url).resolve('wrangler/package.json')), 'bin', 'wrangler.js')
  const where = ['--config', project.configPath, ...(project.env ? ['--env', project.env] : [])]
  const child = spawn(process.execPath, [bin, ...args, ...where], {
    cwd: dirname(project.configPath),
    env: { ...process.env, ...variables },
    stdio: ['inherit', capture ? 'pipe' : process.stderr, 'inherit'],
  })
  const [output, [status]] = await Promise.all([child.stdout ? text(child.stdout) : '', once(child, 'close')])
  if (status !== 0) throw new InputError(`"wrangler ${args[0]}" failed. Its message is above.`)
  return output
}
