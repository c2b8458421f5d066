import { closeSync, openSync, readSync } from 'node:fs'

/** The content of a file, by its path or an open descriptor, which is closed at the end. */
export function* piecesOf(source: string | number): Generator<Uint8Array> {
  const file = typeof source === 'string' ? openSync(source, 'r') : source
  try {
    for (;;) {
      const piece = Buffer.allocUnsafe(1 << 20)
      const length = readSync(file, piece)
      if (length === 0) return
      yield piece.subarray(0, length)
    }
  } finally {
    closeSync(file)
  }
}
