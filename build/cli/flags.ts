import * as v from 'valibot'
import { InputError } from '../support/error.ts'

/** Checks a command's flags by a schema that has a field for each. A fault names its flag. */
export function parseFlags<Schema extends v.GenericSchema>(schema: Schema, flags: object): v.InferOutput<Schema> {
  const { success, output, issues } = v.safeParse(schema, flags)
  if (success) return output
  const field = String(issues[0].path?.[0].key)
  throw new InputError(`--${field.replace(/[A-Z]/g, '-$&').toLowerCase()}: ${issues[0].message}`)
}
