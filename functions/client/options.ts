import { findMisspeltField } from '../operations/misspelt-fields.ts'
import { ClientError } from './error.ts'

/** For options that no server sees. A misspelt `enabled: false` would otherwise send a password off to be corrected. */
export function refuseMisspeltOptions(options: object, names: readonly string[]) {
  const message = findMisspeltField(options, names)
  if (message) throw new ClientError('invalid_request', message)
}
