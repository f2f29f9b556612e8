/** The bundled Worker under Miniflare, where requests really are apart and nothing may be evaluated from a string. */
import { afterAll, expect, inject, test } from 'vitest'
import { startWorker } from '../build/release/local-worker.ts'
import { publish } from '../build/release/publish.ts'
import { PROBED, probe, REQUESTS, send } from './support/requests.ts'

const worker = await startWorker({ ...PROBED, open: true, state: false, vars: { KV_DELAY_MS: '30' } })
afterAll(worker.stop)

const shardsRead = async () =>
  (await probe(worker)).reads.map(({ key }) => key).filter((key) => key.startsWith('shard/'))

test('it turns healthy once en is published, though the request that began the load has ended', async () => {
  expect((await fetch(`${worker.url}/health`)).status).toBe(503)
  const { version } = await publish(worker.store, 'en', { artifacts: inject('artifacts') })

  await fetch(`${worker.url}/health`, { headers: { 'Abandon-At': 'shard/' } })
  const replies = await Promise.all(Array.from({ length: 8 }, () => send(worker, ['/health'])))
  expect(replies).toEqual(Array(8).fill({ text: '{"status":"ok"}', version }))
  const keys = await shardsRead()
  expect(keys).not.toEqual([])
  expect(keys).toEqual([...new Set(keys)])
})

test('every route answers, concurrent cold requests read each shard once, and warm ones read none', async () => {
  const askAll = () => Promise.all(Object.values(REQUESTS).map((request) => send(worker, request)))
  const [first, second] = await Promise.all([askAll(), askAll()])
  expect(second).toEqual(first)
  const keys = await shardsRead()
  expect(keys).toEqual([...new Set(keys)])
  expect(await askAll()).toEqual(first)
  expect(await shardsRead()).toEqual([])
})

test('/v1/models describes what is published', async () => {
  const { models } = JSON.parse((await send(worker, ['/v1/models'])).text)
  expect(models).toMatchObject([
    { name: 'en', language: 'en', features: expect.arrayContaining(['spelling', 'wordnet']) },
  ])
})

test('a port that is taken is named', async () => {
  const port = Number(new URL(worker.url).port)
  await expect(startWorker({ port, state: false })).rejects.toThrow(`Port ${port} is in use`)
})
