import { env } from 'cloudflare:workers'
import { createApp, modelsIn } from './edge.ts'
import { createEntrypoint } from './operations/rpc.ts'

const models = modelsIn(env.MODELS, { preloadHint: env.NEARWORD_PRELOAD })

export const Nearword = createEntrypoint(models)
export default createApp(models)
