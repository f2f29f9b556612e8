import { isAbsolute, relative } from 'node:path'

export const printJson = (value: unknown) => console.log(JSON.stringify(value, null, 2))

const quoted = (argument: string) => (/^[\w=./-]+$/.test(argument) ? argument : `'${argument}'`)

/** The command as it could be typed again, with paths from the working folder. Trained files record it. */
export const commandLine = () =>
  ['nearword', ...process.argv.slice(2).map((part) => quoted(isAbsolute(part) ? relative('', part) : part))].join(' ')
