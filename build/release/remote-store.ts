import * as v from 'valibot'
import { InputError } from '../support/error.ts'
import { type Api, getJson } from './cloudflare.ts'
import { MODELS_BINDING, type Project } from './project.ts'
import type { Store } from './store.ts'

const keyPage = v.object({
  result: v.array(v.object({ name: v.string() })),
  result_info: v.nullish(v.object({ cursor: v.nullish(v.string()) })),
})

const workerSettings = v.object({
  result: v.object({ bindings: v.array(v.object({ name: v.string(), namespace_id: v.optional(v.string()) })) }),
})

/** Wrangler makes the namespace on the first deployment, and only the deployed Worker then knows its id. */
export async function findNamespace(account: Api, { namespaceId, workerName }: Project): Promise<string | undefined> {
  if (namespaceId) return namespaceId
  const settings = await getJson(account, `/workers/scripts/${workerName}/settings`, workerSettings)
  return settings?.result.bindings.find(({ name }) => name === MODELS_BINDING)?.namespace_id
}

export async function namespaceOf(account: Api, project: Project): Promise<string> {
  const id = await findNamespace(account, project)
  if (id) return id
  throw new InputError(`Worker ${project.workerName} has no KV namespace on Cloudflare yet. Run "nearword deploy".`)
}

export function remoteStore(account: Api, namespaceId: string): Store {
  const namespace = `/storage/kv/namespaces/${namespaceId}`
  const valuePath = (key: string) => `${namespace}/values/${encodeURIComponent(key)}`
  return {
    get: (key) => account.send('GET', valuePath(key)),
    async put(key, value, { expirationTtl } = {}) {
      await account.send('PUT', valuePath(key) + (expirationTtl ? `?expiration_ttl=${expirationTtl}` : ''), value)
    },
    async delete(key) {
      await account.send('DELETE', valuePath(key))
    },
    async list(prefix) {
      const keys: string[] = []
      let cursor: string | null | undefined
      do {
        const query = new URLSearchParams({ prefix, ...(cursor && { cursor }) })
        const page = await getJson(account, `${namespace}/keys?${query}`, keyPage)
        if (!page)
          throw new InputError(`This account has no KV namespace ${namespaceId}. Check its id in wrangler.toml.`)
        keys.push(...page.result.map(({ name }) => name))
        cursor = page.result_info?.cursor
      } while (cursor)
      return keys
    },
  }
}
