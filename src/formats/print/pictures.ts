import { createCanvas, loadImage } from '@napi-rs/canvas'
import { UserError } from '../../common/notes.ts'
import type { ImageMark, Pixels } from '../../drawing/drawing.ts'
import { extentShown, toScreen, type Frame } from '../../drawing/map/frame.ts'
import { gridExtent, overlapOf } from '../../geometry/extent.ts'
import type { ImageLayer } from '../../layers/layer.ts'

/** About 200 dots an inch, or less on the largest paper. */
const ZOOM = 2
const LONGEST_SIDE = 5000

/** The part of a backdrop that a printed map shows, as one picture. */
export async function backdropMark({ pictures }: ImageLayer, frame: Frame): Promise<ImageMark> {
  const { width, height } = frame
  const zoom = Math.min(ZOOM, LONGEST_SIDE / Math.max(width, height))
  const [columns, rows] = [Math.ceil(width * zoom), Math.ceil(height * zoom)]
  const pen = createCanvas(columns, rows).getContext('2d')
  pen.scale(columns / width, rows / height)
  for (const { grid, png } of pictures) {
    const [west, south, east, north] = gridExtent(grid)
    if (!overlapOf([west, south, east, north], extentShown(frame))) continue
    const [[left, top], [right, bottom]] = [toScreen(frame, [west, north]), toScreen(frame, [east, south])]
    pen.drawImage(await loadImage(png), left, top, right - left, bottom - top)
  }
  const rgba = new Uint8Array(pen.getImageData(0, 0, columns, rows).data)
  return { kind: 'image', box: { x: 0, y: 0, width, height }, columns, rows, rgba }
}

/** Enough for 400 dots an inch in a title block. */
const LOGO_PIXELS = [480, 200]

export async function readLogo({ name, bytes }: { name: string; bytes: Uint8Array }): Promise<Pixels> {
  const refusal = new UserError('not-a-picture', `${name} is not a PNG or JPEG picture.`)
  // Other kinds, such as SVG, can refer to further files.
  if (!/^(89504e47|ffd8ff)/.test(Buffer.from(bytes.subarray(0, 4)).toString('hex'))) throw refusal
  const image = await loadImage(bytes).catch(() => Promise.reject(refusal))
  const zoom = Math.min(LOGO_PIXELS[0] / image.width, LOGO_PIXELS[1] / image.height)
  const [columns, rows] = [image.width, image.height].map((side) => Math.max(1, Math.round(side * zoom)))
  const pen = createCanvas(columns, rows).getContext('2d')
  pen.imageSmoothingQuality = 'high'
  pen.drawImage(image, 0, 0, columns, rows)
  return { columns, rows, rgba: new Uint8Array(pen.getImageData(0, 0, columns, rows).data) }
}
