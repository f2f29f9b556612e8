// Only what this Worker takes from workerd, so that its globals stay out of the code that also runs in Node.
declare module 'cloudflare:workers' {
  export const env: { MODELS: import('./store/kv-reader.ts').Namespace; NEARWORD_PRELOAD?: string }
  export const {
    waitUntil,
    WorkerEntrypoint,
  }: typeof import('@cloudflare/workers-types/index.ts').CloudflareWorkersModule
}

declare module '*.wasm' {
  const module: WebAssembly.Module
  export default module
}

declare module '*.bin' {
  const bytes: ArrayBuffer
  export default bytes
}
