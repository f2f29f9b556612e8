/** Checks of a command's flags, made before a long job rather than after it. */
import { accessSync, constants } from 'node:fs'
import { dirname } from 'node:path'
import * as v from 'valibot'
import { InputError } from '../support/error.ts'

/** The schema has a field for each flag. A fault names its flag. */
export function parseFlags<Schema extends v.GenericSchema>(schema: Schema, flags: object): v.InferOutput<Schema> {
  const { success, output, issues } = v.safeParse(schema, flags)
  if (success) return output
  const field = String(issues[0].path?.[0].key)
  throw new InputError(`--${field.replace(/[A-Z]/g, '-$&').toLowerCase()}: ${issues[0].message}`)
}

export function checkWritable(file: string) {
  try {
    accessSync(dirname(file), constants.W_OK)
  } catch (cause) {
    throw new InputError(`Cannot write ${file}: its folder is missing or read-only.`, { cause })
  }
}
