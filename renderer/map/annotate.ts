// Text is drawn on a plain canvas over the map, where it stays crisp and may be in any script.
import { RADIANS } from '../../src/geometry/points.ts'
import type { FeatureLayer } from '../../src/layers/layer.ts'
import { token } from '../state/theme.ts'
import { extentShown, gridLines, roundLength, toScreen, type Frame } from '../../src/drawing/map/frame.ts'
import { placeLabels, type LabelBox } from '../../src/drawing/map/labels.ts'

const GRID_PIXELS = 280
const EDGE_PIXELS = 16

function write(pen: CanvasRenderingContext2D, text: string, x: number, y: number): void {
  pen.strokeText(text, x, y)
  pen.fillText(text, x, y)
}

function drawGrid(pen: CanvasRenderingContext2D, frame: Frame): void {
  const step = roundLength(GRID_PIXELS * frame.resolution)
  const [west, south, east, north] = extentShown(frame)
  const eastings = gridLines(west, east, step).map((value) => [value, Math.round(toScreen(frame, [value, 0])[0])])
  const northings = gridLines(south, north, step).map((value) => [value, Math.round(toScreen(frame, [0, value])[1])])
  pen.fillStyle = token('--text-muted')
  pen.globalAlpha = 0.16
  for (const [, x] of eastings) pen.fillRect(x, 0, 1, frame.height)
  for (const [, y] of northings) pen.fillRect(0, y, frame.width, 1)
  pen.globalAlpha = 1
  pen.font = `10px ${token('--font')}`
  for (const [value, x] of eastings) if (x > EDGE_PIXELS && x < frame.width - 56) write(pen, `${value} E`, x + 4, 9)
  pen.save()
  pen.rotate(-Math.PI / 2)
  for (const [value, y] of northings) if (y > 76) write(pen, `${value} N`, 4 - y, 9)
  pen.restore()
}

/** The tools, legend and scale bar, which no label should lie under. */
function furnitureOver(canvas: HTMLCanvasElement): LabelBox[] {
  const { left, top } = canvas.getBoundingClientRect()
  return Array.from(canvas.parentElement?.querySelectorAll('.floating, .scale') ?? [], (element) => {
    const { x, y, width, height } = element.getBoundingClientRect()
    return [x - left, y - top, width, height]
  })
}

export function annotate(canvas: HTMLCanvasElement, frame: Frame, labelled: FeatureLayer[], withGrid: boolean): void {
  canvas.width = Math.round(frame.width * devicePixelRatio)
  canvas.height = Math.round(frame.height * devicePixelRatio)
  const pen = canvas.getContext('2d') as CanvasRenderingContext2D
  pen.scale(devicePixelRatio, devicePixelRatio)
  Object.assign(pen, { textBaseline: 'middle', lineJoin: 'round', lineWidth: 4, strokeStyle: `${token('--canvas')}e6` })
  if (withGrid) drawGrid(pen, frame)
  pen.fillStyle = token('--text')
  pen.font = `11px ${token('--font')}`
  const edges: LabelBox[] = withGrid
    ? [
        [0, 0, frame.width, EDGE_PIXELS],
        [0, 0, EDGE_PIXELS, frame.height],
      ]
    : []
  const taken = [...edges, ...furnitureOver(canvas)]
  pen.textAlign = 'center'
  const { font } = pen
  for (const { text, at, angle = 0, bold } of placeLabels(
    labelled,
    frame,
    taken,
    (label) => pen.measureText(label).width,
  )) {
    pen.font = bold ? `bold ${font}` : font
    pen.save()
    pen.translate(...at)
    pen.rotate(angle * RADIANS)
    write(pen, text, 0, 0)
    pen.restore()
  }
}
