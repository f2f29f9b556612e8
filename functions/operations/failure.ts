import { hasCode, isModelFault, NearwordError } from '../engine/error.ts'
import { log } from '../store/log.ts'

/** An unforeseen error's message may quote the user's text, so only its kind and its stack frames are logged. */
function framesOf(error: unknown): string {
  if (!(error instanceof Error)) return typeof error
  const frames = (error.stack ?? '').replace(error.message, '').split('\n')
  return [error.name, ...frames.filter((line) => /^\s+at /.test(line))].join('\n')
}

const isServiceFault = (error: NearwordError) =>
  isModelFault(error) || hasCode(error, 'access_not_configured', 'unhealthy', 'internal_error')

/** What a remote caller is told of an error. The service's own faults are logged, with `route` to say where. */
export function reportFailure(error: unknown, route: string): NearwordError {
  const foreseen = error instanceof NearwordError
  // A new error, so that the cause of the old one stays in the service.
  const failure = foreseen
    ? new NearwordError(error.code, error.message)
    : new NearwordError('internal_error', "Something went wrong in the service. The Worker's log says where.")
  if (isServiceFault(failure)) {
    log('error', 'request_failed', { route, code: failure.code, detail: foreseen ? error.message : framesOf(error) })
  }
  return failure
}
