/** A KV namespace as the release commands need it: wrangler's local one, or Cloudflare's. */
export interface Store {
  get(key: string): Promise<Uint8Array | undefined>
  put(key: string, value: Uint8Array | string, options?: { expirationTtl?: number }): Promise<void>
  delete(key: string): Promise<void>
  /** Every key with this prefix. */
  list(prefix: string): Promise<string[]>
}

/** Reads and writes under way at once: enough to hide each call's latency, with at most 100 MB of shards in memory. */
export const CONCURRENCY = 4

export async function readText(store: Store, key: string): Promise<string | undefined> {
  const bytes = await store.get(key)
  return bytes && new TextDecoder().decode(bytes)
}

/** What follows the prefix in each key that has it. */
export const namesUnder = async (store: Store, prefix: string) =>
  (await store.list(prefix)).map((key) => key.slice(prefix.length))
