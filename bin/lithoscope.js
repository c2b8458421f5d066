#!/usr/bin/env node
// better-sqlite3 crashes on older versions of Node, so there we restart under the one installed with Lithoscope.
const OLDEST_NODE = 24

/** Unless told otherwise, V8 reserves 8 GB of addresses for each kernel's memory, which `ulimit -v` soon refuses. */
const SMALL_RESERVATIONS = '--disable-wasm-trap-handler'

if (Number.parseInt(process.versions.node) >= OLDEST_NODE) {
  const { existsSync, readFileSync } = process.getBuiltinModule('node:fs')
  const limits = existsSync('/proc/self/limits') ? readFileSync('/proc/self/limits', 'utf8') : ''
  if (/^Max address space +\d/m.test(limits) && !process.execArgv.includes(SMALL_RESERVATIONS)) {
    process.execve?.(
      process.execPath,
      [process.execPath, SMALL_RESERVATIONS, ...process.execArgv, ...process.argv.slice(1)],
      process.env,
    )
  }
  // Threads find the cache through the environment.
  process.env.NODE_COMPILE_CACHE ??= process.getBuiltinModule('node:module').enableCompileCache().directory ?? ''
  await import(new URL('../dist/node/cli.js', import.meta.url).href)
} else {
  await import('./restart.js')
}
