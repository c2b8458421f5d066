// Builds everything, or only the parts named: node scripts/build.ts [kernels] [node] [preload] [renderer] [notices]
import { resolve } from 'node:path'
import react from '@vitejs/plugin-react'
import { build, type Rolldown } from 'vite'
import { buildKernels } from './build-kernels.ts'
import { writeNotices } from './notices.ts'

/** The modules that `entry` loads before it runs. */
function staticImports(entry: string, graph: Rolldown.ChunkingContext): Set<string> {
  const ids = new Set([resolve(entry)])
  for (const id of ids) for (const imported of graph.getModuleInfo(id)?.importedIds ?? []) ids.add(imported)
  return ids
}

/** Node takes about half a millisecond to load a file, so what every run of `entry` needs goes in one. */
function buildForNode(entry: string, input: Record<string, string>, isFirst: boolean): Promise<unknown> {
  let atStart: Set<string> | undefined
  const groups: Rolldown.CodeSplittingGroup[] = [
    // The command line starts its thread with this alone.
    { name: 'entry', test: /threads.entry\.ts$/ },
    {
      debugName: 'start',
      name: (id, graph) =>
        (atStart ??= staticImports(entry, graph)).has(id) && id !== resolve(entry) ? 'start' : null,
    },
  ]
  return build({
    configFile: false,
    logLevel: 'warn',
    publicDir: false,
    // One bundle starts several times faster than loose modules. These stay outside: they load files of their own.
    ssr: { noExternal: true, external: ['better-sqlite3', 'gdal3.js', 'electron', 'cbor-extract', '@napi-rs/canvas'] },
    build: {
      ssr: true,
      target: 'node24',
      outDir: 'dist/node',
      emptyOutDir: isFirst,
      license: isFirst && { fileName: 'NOTICES.md' },
      rolldownOptions: {
        input,
        checks: { ineffectiveDynamicImport: false },
        // Flat, so that a thread's entry lies beside whichever chunk starts it.
        output: { chunkFileNames: '[name]-[hash].js', codeSplitting: { groups } },
      },
    },
  })
}

async function buildNode(): Promise<void> {
  const program = 'src/cli/program.ts'
  const poolThread = 'src/threads/pool-thread.ts'
  await buildForNode(
    program,
    { program, desktop: 'electron/main.ts', 'call-thread': 'src/server/call-thread.ts', cli: 'src/cli/main.ts' },
    true,
  )
  // Apart, so that a pool's thread loads no command table.
  await buildForNode(poolThread, { 'pool-thread': poolThread }, false)
}

/** A sandboxed preload script must be one CommonJS file. */
function buildPreload(): Promise<unknown> {
  return build({
    configFile: false,
    logLevel: 'warn',
    publicDir: false,
    build: {
      outDir: 'dist/preload',
      lib: { entry: 'electron/preload.ts', formats: ['cjs'], fileName: 'preload' },
      rolldownOptions: { external: ['electron'] },
    },
  })
}

function buildRenderer(): Promise<unknown> {
  return build({
    configFile: false,
    logLevel: 'warn',
    root: 'renderer',
    base: './',
    plugins: [react()],
    worker: { format: 'es' },
    build: {
      outDir: '../dist/renderer',
      emptyOutDir: true,
      target: 'es2024',
      license: { fileName: 'NOTICES.md' },
      reportCompressedSize: false,
      // The files come from the local disk, where a large chunk costs little.
      chunkSizeWarningLimit: 4000,
      // What start-up needs goes in one file instead of dozens.
      rolldownOptions: { output: { codeSplitting: { groups: [{ name: 'start', tags: ['$initial'] }] } } },
    },
  })
}

const parts: Record<string, () => Promise<unknown>> = {
  kernels: buildKernels,
  node: buildNode,
  preload: buildPreload,
  renderer: buildRenderer,
  notices: writeNotices,
}

const wanted: string[] = process.argv.slice(2)
for (const [name, buildPart] of Object.entries(parts)) {
  if (wanted.length === 0 || wanted.includes(name)) await buildPart()
}
