import { toFigures } from '../../common/rounding.ts'
import type { Point2 } from '../../geometry/points.ts'
import type { Extent } from '../../geometry/extent.ts'

export interface Camera {
  centre: Point2
  /** Map units a screen pixel. */
  resolution: number
}

/** What the map shows at one moment. North is always up. */
export interface Frame extends Camera {
  width: number
  height: number
}

/** Room for the tools and the scale bar. */
const MARGIN_PIXELS = 72

/** A lone point is shown with this much ground around it. */
const LEAST_SPAN = 50

export function toScreen({ centre, resolution, width, height }: Frame, [x, y]: number[]): Point2 {
  return [width / 2 + (x - centre[0]) / resolution, height / 2 - (y - centre[1]) / resolution]
}

export function toGround({ centre, resolution, width, height }: Frame, [x, y]: Point2): Point2 {
  return [centre[0] + (x - width / 2) * resolution, centre[1] - (y - height / 2) * resolution]
}

export function extentShown(frame: Frame): Extent {
  return [...toGround(frame, [0, frame.height]), ...toGround(frame, [frame.width, 0])]
}

export function cameraOn([west, south, east, north]: Extent, { width, height }: Frame): Camera {
  const room = (pixels: number): number => Math.max(pixels - 2 * MARGIN_PIXELS, 0.8 * pixels, 1)
  const resolution = Math.max((east - west) / room(width), (north - south) / room(height)) || LEAST_SPAN / room(height)
  return { centre: [(west + east) / 2, (south + north) / 2], resolution }
}

/** The largest of 1, 2, 5, 10, 20… that is no more than `length`. */
export function roundLength(length: number): number {
  const power = 10 ** Math.floor(Math.log10(length))
  return toFigures(power * ([5, 2].find((digit) => digit * power <= length) ?? 1), 1)
}

export function gridLines(low: number, high: number, step: number): number[] {
  const first = Math.ceil(low / step)
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, at) =>
    Number(((first + at) * step).toFixed(3)),
  )
}
