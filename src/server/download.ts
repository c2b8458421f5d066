import { basename, parse } from 'node:path'
import { Zip, ZipDeflate } from 'fflate'
import { writeWhole, type OutputFile } from '../exporting/whole-files.ts'

function* zipped(files: OutputFile[]): Generator<Uint8Array> {
  const ready: Uint8Array[] = []
  const zip = new Zip((error, piece) => {
    if (error) throw error
    ready.push(piece)
  })
  for (const { name, content } of files) {
    const entry = new ZipDeflate(basename(name), { level: 1 })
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

/** Writes one file as it is, or several as a zip, and returns the name to offer it under. */
export function writeDownload(path: string, files: OutputFile[]): string {
  const [first] = files
  writeWhole([{ name: path, content: files.length === 1 ? first.content : zipped(files) }], true)
  return files.length === 1 ? basename(first.name) : `${parse(first.name).name}.zip`
}
