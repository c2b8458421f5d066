// Builds everything, or only the parts named: node scripts/build.ts [kernels] [node] [preload] [renderer] [notices]
import react from '@vitejs/plugin-react'
import { build } from 'vite'
import { buildKernels } from './build-kernels.ts'
import { writeNotices } from './notices.ts'

function buildNode(): Promise<unknown> {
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
      license: { fileName: 'NOTICES.md' },
      rolldownOptions: {
        input: {
          cli: 'src/cli/main.ts',
          program: 'src/cli/program.ts',
          desktop: 'electron/main.ts',
          'pool-thread': 'src/threads/pool-thread.ts',
          'call-thread': 'src/server/call-thread.ts',
        },
        // Flat, so that a thread's entry lies beside whichever chunk starts it.
        output: { chunkFileNames: '[name]-[hash].js' },
      },
    },
  })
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
