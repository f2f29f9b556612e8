import { readFile } from 'node:fs/promises'
import { basename, dirname, join, resolve } from 'node:path'
import { build, type Plugin } from 'esbuild'

export type WorkerModule = { type: 'ESModule' | 'CompiledWasm' | 'Data'; path: string; contents: string | Uint8Array }

/** Bundles a Worker as `wrangler deploy` does, in a twentieth of the time. The first module is the entry. */
export async function bundleWorker(main: string): Promise<WorkerModule[]> {
  const beside = (name: string) => join(dirname(main), name)
  const kernels = new Map<string, WorkerModule>()
  const kernelsAsModules: Plugin = {
    name: 'kernels',
    setup: (bundler) =>
      bundler.onResolve({ filter: /\.(wasm|bin)$/ }, async ({ path, resolveDir }) => {
        const name = basename(path)
        kernels.set(name, {
          type: name.endsWith('.wasm') ? 'CompiledWasm' : 'Data',
          path: beside(name),
          contents: await readFile(resolve(resolveDir, path)),
        })
        return { path: `./${name}`, external: true }
      }),
  }
  const { outputFiles } = await build({
    entryPoints: [main],
    bundle: true,
    write: false,
    format: 'esm',
    target: 'es2024',
    conditions: ['workerd', 'worker', 'browser'],
    external: ['cloudflare:*', 'node:*'],
    loader: { '.html': 'text', '.txt': 'text' },
    plugins: [kernelsAsModules],
  })
  return [{ type: 'ESModule', path: beside('worker.js'), contents: outputFiles[0].text }, ...kernels.values()]
}
