// Packs the app around a placeholder for Electron, then runs the packed code, which finds only what was packed.
import { execFileSync } from 'node:child_process'
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { scratchFile } from '../support/scratch.ts'

const root = join(import.meta.dirname, '../..')

function pack() {
  const placeholder = dirname(scratchFile('electron', ''))
  mkdirSync(join(placeholder, 'resources'))
  const output = scratchFile('release')
  const config = scratchFile('builder.json')
  // Fuses are bytes in the real binary.
  const changes = { electronDist: placeholder, electronFuses: null, directories: { output } }
  writeFileSync(config, JSON.stringify({ extends: join(root, 'electron-builder.yml'), ...changes }))
  const builder = join(root, 'node_modules/electron-builder/cli.js')
  const env = { ...process.env, NO_UPDATE_NOTIFIER: '1' }
  execFileSync(process.execPath, [builder, '--linux', 'dir', '--config', config], { cwd: root, env })
  return join(
    output,
    readdirSync(output).find((name) => name.endsWith('unpacked'))!,
    'resources/app',
  )
}

test('the packed app holds its window, threads, WebAssembly, SQLite and GDAL', () => {
  const app = pack()
  const { main } = JSON.parse(readFileSync(join(app, 'package.json'), 'utf8'))
  const needed = [main, 'dist/preload/preload.cjs', 'dist/renderer/index.html', 'resources/icon.png']
  const notices = ['LICENSE', 'dist/NOTICES.md', 'node_modules/gdal3.js/LICENSE']
  const threads = ['dist/node/call-thread.js', 'dist/node/pool-thread.js']
  expect([...needed, ...threads, ...notices].filter((path) => !existsSync(join(app, path)))).toEqual([])
  expect(
    readdirSync(join(app, 'node_modules')).filter((name) => /^(node|electron)(-linux.*|-bin.*)?$/.test(name)),
  ).toEqual([])

  const project = scratchFile('site.litho')
  const packed = (...args: string[]) =>
    execFileSync(process.execPath, [join(app, 'dist/node/cli.js'), ...args], { cwd: dirname(project), stdio: 'pipe' })
  packed('example', project, '--holes', '30')
  packed('model', project, '--trees', '4', '--cell', '50,50,5', '--no-validate', '--threads', '2')
  packed('export', project, 'collars', 'holes.gpkg')
  expect(readFileSync(join(dirname(project), 'holes.gpkg'), 'latin1')).toContain('gpkg_contents')
})
