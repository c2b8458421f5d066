import { crc32 } from 'node:zlib'
import { createCanvas } from '@napi-rs/canvas'
import { UserError } from '../../common/notes.ts'
import type { Drawing } from '../../drawing/drawing.ts'
import { onPaper, paintMarks } from './canvas.ts'

/** A0 at 300 dots an inch. */
const MOST_PIXELS = 140_000_000
/** The signature and the IHDR chunk. */
const HEADER_BYTES = 33

/** Says how large a pixel is, so that the picture prints at its stated scale. */
function resolutionChunk(dpi: number): Buffer {
  const chunk = Buffer.alloc(21)
  chunk.writeUInt32BE(9)
  chunk.write('pHYs', 4)
  for (const at of [8, 12]) chunk.writeUInt32BE(Math.round(dpi / 0.0254), at)
  chunk.writeUInt8(1, 16)
  chunk.writeUInt32BE(crc32(chunk.subarray(4, 17)), 17)
  return chunk
}

export function* writePng({ width, height, marks }: Drawing, dpi: number): Generator<Uint8Array> {
  const zoom = dpi / 96
  if (width * height * zoom ** 2 > MOST_PIXELS) {
    throw new UserError(
      'too-large',
      `A PNG may have 140 million pixels. On this paper, use ${Math.floor(96 * Math.sqrt(MOST_PIXELS / width / height))} dpi or less.`,
    )
  }
  const canvas = createCanvas(Math.round(width * zoom), Math.round(height * zoom))
  const pen = canvas.getContext('2d')
  pen.fillStyle = onPaper('paper')
  pen.fillRect(0, 0, canvas.width, canvas.height)
  pen.scale(zoom, zoom)
  paintMarks(pen, marks)
  const png = canvas.encodeSync('png')
  yield* [png.subarray(0, HEADER_BYTES), resolutionChunk(dpi), png.subarray(HEADER_BYTES)]
}
