import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import Papa from 'papaparse'

const folder = mkdtempSync(join(tmpdir(), 'lithoscope-bench-'))
process.on('exit', () => rmSync(folder, { recursive: true, force: true }))

let made = 0

/** A new path that ends in `name`; with `content`, the file is written too. */
export function scratchFile(name: string, content?: string | NodeJS.ArrayBufferView): string {
  const path = join(folder, `${++made}-${name}`)
  if (content !== undefined) writeFileSync(path, content)
  return path
}

export function readCsv(path: string): Record<string, string>[] {
  return Papa.parse<Record<string, string>>(readFileSync(path, 'utf8').trim(), { header: true }).data
}

export function scratchCsv(name: string, rows: (string | number | null)[][]): string {
  return scratchFile(name, rows.map((row) => row.join()).join('\n'))
}
