/** Bundles the package's entry points into `dist/`, as JavaScript that Node 20 runs. */
import { rm } from 'node:fs/promises'
import { build, type Plugin } from 'esbuild'
import { glob } from 'tinyglobby'
import { packagePath } from '../support/paths.ts'

const ENTRY_POINTS = {
  cli: 'build/cli/main.ts',
  node: 'build/runtime/node.ts',
  client: 'functions/client/index.ts',
  hook: 'functions/client/hook.ts',
  edge: 'functions/edge.ts',
  'edge-worker': 'functions/index.ts',
  // The trainers start their threads from these files, beside themselves.
  worker: 'build/models/word2vec/worker.ts',
  'network-worker': 'build/models/network/network-worker.ts',
}

/** The user's wrangler turns these imports into modules: compiled kernels, and the detector's bytes. */
const keepKernels: Plugin = {
  name: 'keep-kernels',
  setup: (bundler) => bundler.onResolve({ filter: /\.(wasm|bin)$/ }, ({ path }) => ({ path, external: true })),
}

for (const stale of await glob(['*.js', '!playground.js'], { cwd: packagePath('dist'), absolute: true }))
  await rm(stale)
await build({
  absWorkingDir: packagePath(),
  entryPoints: ENTRY_POINTS,
  outdir: 'dist',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  packages: 'external',
  plugins: [keepKernels],
})
