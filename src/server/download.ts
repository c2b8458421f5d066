import { rmSync } from 'node:fs'
import { basename, parse } from 'node:path'
import { Zip, ZipDeflate } from 'fflate'
import { writeWhole, type OutputFile } from '../exporting/whole-files.ts'
import { chunksOf } from '../formats/file-chunks.ts'

/** Moves a delivered file to where the user chose, whose dialog has asked about replacing. Without a target it is dropped. */
export function saveDownload(path: string, target?: string): void {
  try {
    if (target !== undefined) writeWhole([{ name: target, content: chunksOf(path) }], true)
  } finally {
    rmSync(path, { force: true })
  }
}

function* zipped(files: OutputFile[]): Generator<Uint8Array> {
  const ready: Uint8Array[] = []
  const zip = new Zip((error, piece) => {
    if (error) throw error
    ready.push(piece)
  })
  for (const { name, content } of files) {
    const entry = new ZipDeflate(name, { level: 1 })
    zip.add(entry)
    for (const piece of content) {
      entry.push(typeof piece === 'string' ? Buffer.from(piece) : piece)
      yield* ready.splice(0)
    }
    entry.push(new Uint8Array(), true)
  }
  zip.end()
  yield* ready
}

/** Writes one file as it is, or several as a zip, and returns the name to offer it under, which starts with the project's. */
export function writeDownload(path: string, files: OutputFile[], projectPath?: string): string {
  const prefix = projectPath === undefined ? '' : `${parse(projectPath).name}-`
  const named = files.map(({ name, content, makesFolder }) => ({
    name: (makesFolder ? '' : prefix) + basename(name),
    content,
  }))
  const [first] = named
  writeWhole([{ name: path, content: named.length === 1 ? first.content : zipped(named) }], true)
  return named.length === 1 ? first.name : `${prefix}${parse(files[0].name).name}.zip`
}
