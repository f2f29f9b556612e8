/** For a Worker of your own that mounts the API, or asks the engine directly. */
import { waitUntil } from 'cloudflare:workers'
import detectorBytes from '../dist/kernels/detector.bin'
import network from '../dist/kernels/network.wasm'
import scan from '../dist/kernels/scan.wasm'
import { Detector } from './engine/language/detector.ts'
import { detectorFormat } from './engine/language/format.ts'
import { KvModels, type KvModelsOptions } from './store/kv-models.ts'
import type { Namespace } from './store/kv-reader.ts'
import type { Models } from './store/models.ts'

export { NearwordError } from './engine/error.ts'
export { createApp } from './http/app.ts'
export { createEngine } from './operations/in-process.ts'

type Options = Pick<KvModelsOptions, 'budgetBytes' | 'timeoutMs' | 'preloadHint'>

const detector = new Detector(detectorFormat.decode(new Uint8Array(detectorBytes)))

/** The models published to a KV namespace. Call it once, at the top of a module: it holds what the isolate has loaded. */
export const modelsIn = (namespace: Namespace, options?: Options): Models =>
  new KvModels({ namespace, kernels: { scan, network }, detector, waitUntil, ...options })
