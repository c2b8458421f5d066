import { closeSync, openSync, readSync } from 'node:fs'

/** The content of a file, by its path or an open descriptor, which is closed at the end. */
export function* chunksOf(source: string | number): Generator<Uint8Array> {
  const file = typeof source === 'string' ? openSync(source, 'r') : source
  try {
    for (;;) {
      const chunk = Buffer.allocUnsafe(1 << 20)
      const length = readSync(file, chunk)
      if (length === 0) return
      yield chunk.subarray(0, length)
    }
  } finally {
    closeSync(file)
  }
}
