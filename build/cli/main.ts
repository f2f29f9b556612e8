#!/usr/bin/env node
import { readFileSync } from 'node:fs'
import { Command } from 'commander'
import { NearwordError } from '../../functions/engine/error.ts'
import { InputError } from '../support/error.ts'
import { packagePath } from '../support/paths.ts'
import { buildCommand } from './build.ts'
import { correctCommand } from './correct.ts'
import { countNgramsCommand } from './count-ngrams.ts'
import { countUsageCommand } from './count-usage.ts'
import { deployCommand } from './deploy.ts'
import { distilCommand } from './distil.ts'
import { evalCommand } from './eval.ts'
import { exportCommand } from './export.ts'
import { fitCommand } from './fit.ts'
import { initCommand } from './init.ts'
import { inspectCommand } from './inspect.ts'
import { addCommand, packCommand } from './model-file.ts'
import { pruneCommand } from './prune.ts'
import { publishCommand } from './publish.ts'
import { rollbackCommand } from './rollback.ts'
import { devCommand, serveCommand } from './serve.ts'
import { trainCommand } from './train.ts'
import { trainDetectorCommand } from './train-detector.ts'
import { trainNetworkCommand } from './train-network.ts'
import { unpublishCommand } from './unpublish.ts'

const { description, version } = JSON.parse(readFileSync(packagePath('package.json'), 'utf8'))
const program = new Command('nearword').description(description).version(version).enablePositionalOptions()

const commandGroups = {
  'Use models:': [correctCommand, serveCommand, inspectCommand, packCommand, addCommand, exportCommand],
  'Build models:': [
    buildCommand,
    trainCommand,
    trainNetworkCommand,
    trainDetectorCommand,
    distilCommand,
    countNgramsCommand,
    countUsageCommand,
    evalCommand,
    fitCommand,
  ],
  'Run on Cloudflare Workers:': [
    initCommand,
    devCommand,
    deployCommand,
    publishCommand,
    rollbackCommand,
    unpublishCommand,
    pruneCommand,
  ],
}
for (const [heading, commands] of Object.entries(commandGroups)) {
  for (const command of commands) program.addCommand(command.helpGroup(heading))
}
program.addHelpText(
  'after',
  `
Environment:
  NEARWORD_ARTIFACTS  the folder of your models, searched before the package (default: ./artifacts)
  NEARWORD_CACHE      the folder of downloaded sources (default: ~/.cache/nearword)`,
)

// A reader such as `head` may close the pipe before we are done.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error
  process.exit()
})

try {
  await program.parseAsync()
} catch (error) {
  // Anything else is a bug in nearword, and keeps its stack.
  const isExplained =
    error instanceof InputError || error instanceof NearwordError || (error instanceof Error && 'syscall' in error)
  if (!isExplained) throw error
  program.error(`error: ${error.message.replace(/\s*\n\s*/g, ' ')}`)
}
