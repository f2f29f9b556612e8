import type { Context } from 'hono'
import { auth as basicCredentials } from 'hono/utils/basic-auth'
import { expandIPv6 } from 'hono/utils/ipaddr'
import { NearwordError } from '../engine/error.ts'
import { log } from '../store/log.ts'
import { type Bindings, bindingsOf, itemsOf } from './bindings.ts'
import { RETRY_SECONDS } from './problem.ts'

/** Decides who may call. */
export interface Access {
  /** Throws unless the caller may be answered now. `key` is for protocols that carry theirs outside the headers. */
  admit(c: Context, key?: string): Promise<void> | void
  /** The same for what needs no key. */
  admitAnyone(c: Context): Promise<void> | void
  /** Whether a shared cache may give a reply to other callers. */
  isPublic(c: Context): boolean
}

const NOT_CONFIGURED =
  'This Worker has no API key and is not public. Set a key with "npx wrangler secret put NEARWORD_API_KEYS", ' +
  'or put NEARWORD_PUBLIC = "true" under [vars] in wrangler.toml.'

const isPublic = ({ NEARWORD_PUBLIC }: Bindings) => NEARWORD_PUBLIC === 'true' || NEARWORD_PUBLIC === true

function keysOf(bindings: Bindings): string[] {
  const keys = itemsOf(bindings.NEARWORD_API_KEYS)
  if (keys.length === 0 && !isPublic(bindings)) throw new NearwordError('access_not_configured', NOT_CONFIGURED)
  return keys
}

/** Some editor plug-ins have no setting for a key, but send the password of a URL such as `https://any:KEY@host`. */
const keyInHeaders = (c: Context) =>
  /^Bearer +(.+)/i.exec(c.req.header('Authorization') ?? '')?.[1] ??
  c.req.header('X-API-Key') ??
  basicCredentials(c.req.raw)?.password

/** Takes a time that depends only on the length of `given`. Hono's hashes both sides, which doubles a request's cost. */
function equalInConstantTime(given: string, key: string): boolean {
  let difference = given.length ^ key.length
  for (let at = 0; at < given.length; at++) difference |= given.charCodeAt(at) ^ key.charCodeAt(at % key.length)
  return difference === 0
}

/** Compares with every key, so that the time does not tell which one matched. */
const indexAmong = (keys: string[], given: string) => keys.map((key) => equalInConstantTime(given, key)).indexOf(true)

/** One IPv6 subscriber has a whole /64, and could send each request from a new address in it. */
function addressOf(c: Context): string | undefined {
  const address = c.req.header('CF-Connecting-IP')
  return address && /^[\da-f:]+$/i.test(address) ? expandIPv6(address).split(':', 4).join(':') : address
}

const tooManyRequests = () => new NearwordError('rate_limited', 'Too many requests. Wait as long as Retry-After says.')

/** Counts a request. A limiter that is down lets it through, so that it does not take the service with it. */
async function isOverLimit({ RATE_LIMITER }: Bindings, counter: string): Promise<boolean> {
  try {
    return RATE_LIMITER !== undefined && !(await RATE_LIMITER.limit({ key: counter })).success
  } catch {
    log('warn', 'rate_limiter_unavailable', {})
    return false
  }
}

/** A key is counted by its index, which keeps the secret out of the limiter. A caller without one is counted by address. */
async function limitRate(c: Context, keyIndex = -1) {
  const counter = keyIndex >= 0 ? `key ${keyIndex}` : `address ${addressOf(c)}`
  if (await isOverLimit(bindingsOf(c), counter)) throw tooManyRequests()
}

/** Keeps each list of addresses under a megabyte. A full one is emptied, and fills again from the next requests. */
const MAX_ADDRESSES = 10_000

/**
 * Addresses that have sent too many wrong keys. They are refused even with a right one, or else a guesser could go on at
 * full speed and watch for the one reply that differs. An address may be shared, so one that has shown a key is spared.
 */
class Lockouts {
  readonly #endTimes = new Map<string | undefined, number>()
  readonly #trusted = new Set<string | undefined>()

  lockOut(address?: string) {
    if (this.#endTimes.size >= MAX_ADDRESSES) this.#endTimes.clear()
    this.#endTimes.set(address, Date.now() + RETRY_SECONDS * 1000)
  }

  /** For an address that has just shown a right key. */
  admits(address?: string): boolean {
    if (this.#trusted.has(address)) return true
    if (Date.now() < (this.#endTimes.get(address) ?? 0)) return false
    if (this.#trusted.size >= MAX_ADDRESSES) this.#trusted.clear()
    this.#trusted.add(address)
    return true
  }
}

/** Keys, the declaration that a Worker is public, and the rate limiter, all from the environment. */
export function accessByBindings(): Access {
  const lockouts = new Lockouts()

  async function refuse(c: Context, given?: string): Promise<never> {
    if (given && (await isOverLimit(bindingsOf(c), `wrong key from ${addressOf(c)}`))) {
      lockouts.lockOut(addressOf(c))
      throw tooManyRequests()
    }
    const fault = given ? 'The API key is not valid' : 'An API key is required'
    throw new NearwordError('unauthorized', `${fault}. Send a key as "Authorization: Bearer KEY".`)
  }

  return {
    admit(c, key) {
      const bindings = bindingsOf(c)
      const keys = keysOf(bindings)
      const given = keys.length > 0 ? (key ?? keyInHeaders(c)) : undefined
      const index = given ? indexAmong(keys, given) : -1
      if (index < 0) return isPublic(bindings) ? limitRate(c) : refuse(c, given)
      if (!lockouts.admits(addressOf(c))) throw tooManyRequests()
      return limitRate(c, index)
    },
    admitAnyone(c) {
      // It throws if the Worker is neither keyed nor public.
      keysOf(bindingsOf(c))
      return limitRate(c)
    },
    isPublic: (c) => isPublic(bindingsOf(c)),
  }
}

/** The host app checks its callers itself. Its replies may be private, so shared caches keep none. */
export const accessByHost: Access = { admit() {}, admitAnyone() {}, isPublic: () => false }
