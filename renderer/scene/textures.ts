import type { Device, Texture } from '@luma.gl/core'
import { channelsOf, patternInk, rampColour } from '../../src/drawing/legend/palette.ts'
import {
  PATTERN_DOT_RADIUS,
  PATTERN_LINE_WIDTH,
  PATTERN_NAMES,
  PATTERN_SIZE,
  PATTERNS,
} from '../../src/drawing/patterns.ts'
import { UNLABELLED_COLOUR } from '../../src/drawing/legend/legend.ts'
import type { Look } from '../../src/drawing/drawing.ts'
import { pathData } from '../../src/drawing/marks.ts'
import { FACE_BANDS } from '../../src/drawing/scene/face-list.ts'
import type { Colour } from '../../src/layers/style.ts'
import { FACE_TEXTURE_WIDTH, PALETTE_ROWS } from './face-shaders.ts'

const PATTERN_TEXELS = 64

export interface Palette {
  /** Of each class of the model. */
  rocks: (Look & { lift: number })[]
  /** With these, faces are coloured by their band. */
  stops?: Colour[]
}

function numberTexture(device: Device, values: Float32Array, width: number): Texture {
  const height = Math.max(1, Math.ceil(values.length / (4 * width)))
  const data = new Float32Array(4 * width * height)
  data.set(values)
  return device.createTexture({
    data,
    width,
    height,
    format: 'rgba32float',
    sampler: { minFilter: 'nearest', magFilter: 'nearest' },
  })
}

export function faceTexture(device: Device, faces: Float32Array): Texture {
  return numberTexture(device, faces, FACE_TEXTURE_WIDTH)
}

export function paletteTexture(device: Device, { rocks, stops }: Palette): Texture {
  const width = 1 + Math.max(rocks.length, FACE_BANDS)
  const values = new Float32Array(4 * width * Object.keys(PALETTE_ROWS).length)
  const set = (row: number, column: number, texel: number[]): void => values.set(texel, 4 * (row * width + column))
  const shares = (colour: Colour): number[] => channelsOf(colour).map((channel) => channel / 255)
  rocks.forEach(({ fill = UNLABELLED_COLOUR, pattern = 'none', lift }, index) => {
    set(PALETTE_ROWS.colourAndPattern, index + 1, [...shares(fill), PATTERN_NAMES.indexOf(pattern)])
    set(PALETTE_ROWS.liftAndInk, index + 1, [lift, shares(patternInk(fill))[0]])
  })
  for (let band = 0; stops && band <= FACE_BANDS; band++) {
    set(PALETTE_ROWS.band, band, shares(band === 0 ? UNLABELLED_COLOUR : rampColour(stops, (band - 0.5) / FACE_BANDS)))
  }
  return numberTexture(device, values, width)
}

/** One layer for each pattern, with its ink in the alpha channel. */
export function patternTexture(device: Device): Texture {
  const [width, height] = [PATTERN_TEXELS, PATTERN_TEXELS * PATTERN_NAMES.length]
  const pen = new OffscreenCanvas(width, height).getContext('2d', {
    willReadFrequently: true,
  }) as OffscreenCanvasRenderingContext2D
  pen.scale(PATTERN_TEXELS / PATTERN_SIZE, PATTERN_TEXELS / PATTERN_SIZE)
  pen.lineWidth = PATTERN_LINE_WIDTH
  for (const name of PATTERN_NAMES) {
    const { lines, dots } = PATTERNS[name]
    pen.save()
    pen.clip(new Path2D(`M0 0H${PATTERN_SIZE}V${PATTERN_SIZE}H0Z`))
    pen.stroke(new Path2D(pathData({ paths: lines })))
    for (const [x, y] of dots) {
      pen.beginPath()
      pen.arc(x, y, PATTERN_DOT_RADIUS, 0, 2 * Math.PI)
      pen.fill()
    }
    pen.restore()
    pen.translate(0, PATTERN_SIZE)
  }
  const texture = device.createTexture({
    dimension: '2d-array',
    data: new Uint8Array(pen.getImageData(0, 0, width, height).data.buffer),
    width,
    height: PATTERN_TEXELS,
    depth: PATTERN_NAMES.length,
    mipLevels: 1 + Math.log2(PATTERN_TEXELS),
    sampler: {
      addressModeU: 'repeat',
      addressModeV: 'repeat',
      minFilter: 'linear',
      magFilter: 'linear',
      mipmapFilter: 'linear',
    },
  })
  texture.generateMipmapsWebGL()
  return texture
}
