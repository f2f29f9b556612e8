import { EnvHttpProxyAgent } from 'undici'
import { InputError } from './error.ts'

/** A dispatcher for undici's `fetch` that heeds HTTPS_PROXY, HTTP_PROXY and NO_PROXY, as Node's own `fetch` does not. */
export function proxyFromEnvironment(): EnvHttpProxyAgent {
  // undici 6 prints that this class is experimental. Users can do nothing about that.
  const { emitWarning } = process
  process.emitWarning = () => {}
  try {
    return new EnvHttpProxyAgent()
  } catch (cause) {
    throw new InputError('HTTPS_PROXY and HTTP_PROXY must be URLs, such as http://proxy.example:8080.', { cause })
  } finally {
    process.emitWarning = emitWarning
  }
}
