// Compiles each <folder>/assembly/<name>.kernel.ts to <folder>/<name>.wasm.ts, a module that holds its bytes.
import { existsSync, globSync, statSync, writeFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'

const FLAGS =
  '-O3 --noAssert --runtime stub --enable simd,relaxed-simd,threads --importMemory --noExportMemory --sharedMemory --initialMemory 1 --maximumMemory 65536 --use abort='

async function compile(source: string): Promise<string> {
  const { default: asc } = await import('assemblyscript/asc')
  let bytes: Uint8Array | string = ''
  const { error } = await asc.main([source, '--outFile', 'kernel.wasm', ...FLAGS.split(' ')], {
    stderr: process.stderr,
    writeFile: (_name, contents) => void (bytes = contents),
  })
  if (error) throw new Error(`${source}: ${error.message}`)
  return Buffer.from(bytes).toString('base64')
}

export async function buildKernels(): Promise<void> {
  for (const source of globSync('{src,bench}/**/assembly/*.kernel.ts')) {
    const target = join(dirname(source), '..', basename(source).replace('.kernel.', '.wasm.'))
    const changed = Math.max(
      ...globSync([join(dirname(source), '*.ts'), 'src/learn/assembly/*.ts']).map((file) => statSync(file).mtimeMs),
    )
    if (existsSync(target) && statSync(target).mtimeMs > changed) continue
    writeFileSync(target, `export const wasm: string = '${await compile(source)}'\n`)
  }
}
