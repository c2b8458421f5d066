// Paints a drawing with Skia, which makes both the PDF and the PNG.
import { createRequire } from 'node:module'
import { createCanvas, GlobalFonts, Path2D, type Canvas, type SKRSContext2D } from '@napi-rs/canvas'
import {
  BASELINE_DROP,
  isThemePaint,
  TEXT_SIZE,
  THEME_PAINTS,
  type CircleMark,
  type ImageMark,
  type Mark,
  type Paint,
  type PathMark,
  type TextMark,
} from '../../drawing/drawing.ts'
import { patternInk } from '../../drawing/legend/palette.ts'
import {
  PATTERN_DOT_RADIUS,
  PATTERN_LINE_WIDTH,
  PATTERN_OPACITY,
  PATTERN_SIZE,
  PATTERNS,
  type PatternName,
} from '../../drawing/patterns.ts'
import { pathData } from '../../drawing/marks.ts'
import { HALO_WIDTH } from '../../drawing/svg.ts'
import { RADIANS } from '../../geometry/points.ts'

// For the scripts that Arimo lacks.
const OTHER_FONTS = [
  'Microsoft YaHei',
  'Malgun Gothic',
  'Nirmala UI',
  'PingFang SC',
  'Noto Sans CJK SC',
  'Arial Unicode MS',
  'DejaVu Sans',
]
  .map((name) => `"${name}"`)
  .join()

// Arimo has Helvetica's widths, and comes with us so that a machine with no fonts still prints.
// Each weight is a family of its own, because the canvas sets all of a shared family in the last that was registered.
for (const weight of ['400Regular', '700Bold']) {
  GlobalFonts.registerFromPath(
    createRequire(import.meta.url).resolve(`@expo-google-fonts/arimo/${weight}/Arimo_${weight}.ttf`),
    `Arimo ${weight}`,
  )
}

export function onPaper(paint: Paint): string {
  return isThemePaint(paint) ? THEME_PAINTS[paint].light : paint
}

export function canvasOf({ columns, rows, rgba }: ImageMark): Canvas {
  const canvas = createCanvas(columns, rows)
  const pixels = canvas.getContext('2d').createImageData(columns, rows)
  pixels.data.set(rgba)
  canvas.getContext('2d').putImageData(pixels, 0, 0)
  return canvas
}

/** Tile by tile, because Skia would turn a pattern fill into pixels. */
function paintPattern(pen: SKRSContext2D, outline: Path2D, name: PatternName, ink: string): void {
  const { lines, dots } = PATTERNS[name]
  const [left, top, right, bottom] = outline.getBounds().map((edge) => Math.floor(edge / PATTERN_SIZE))
  const [strokes, spots] = [new Path2D(), new Path2D()]
  for (let y = top * PATTERN_SIZE; y <= bottom * PATTERN_SIZE; y += PATTERN_SIZE) {
    for (let x = left * PATTERN_SIZE; x <= right * PATTERN_SIZE; x += PATTERN_SIZE) {
      for (const path of lines)
        path.forEach(([across, down], at) => strokes[at ? 'lineTo' : 'moveTo'](x + across, y + down))
      for (const [across, down] of dots) {
        spots.moveTo(x + across, y + down)
        spots.lineTo(x + across + 0.01, y + down)
      }
    }
  }
  pen.save()
  pen.clip(outline, 'evenodd')
  Object.assign(pen, {
    globalAlpha: pen.globalAlpha * PATTERN_OPACITY,
    strokeStyle: ink,
    lineWidth: PATTERN_LINE_WIDTH,
  })
  pen.stroke(strokes)
  Object.assign(pen, { lineCap: 'round', lineWidth: 2 * PATTERN_DOT_RADIUS })
  pen.stroke(spots)
  pen.restore()
}

function paintShape(pen: SKRSContext2D, mark: PathMark | CircleMark): void {
  const outline = new Path2D(mark.kind === 'path' ? pathData(mark) || undefined : undefined)
  if (mark.kind === 'circle') outline.arc(...mark.at, mark.radius, 0, 2 * Math.PI)
  if (mark.fill) {
    pen.fillStyle = onPaper(mark.fill)
    pen.fill(outline, 'evenodd')
  }
  if (mark.pattern) paintPattern(pen, outline, mark.pattern, patternInk(mark.fill))
  if (!mark.stroke) return
  Object.assign(pen, { strokeStyle: onPaper(mark.stroke), lineWidth: mark.strokeWidth ?? 1 })
  if (mark.dash) pen.setLineDash(mark.dash)
  pen.stroke(outline)
}

function paintText(
  pen: SKRSContext2D,
  { at, text, size = TEXT_SIZE, anchor = 'start', angle, bold, fill = 'ink', halo }: TextMark,
): void {
  const line = text.replace(/\p{Cc}/gu, ' ')
  pen.translate(...at)
  if (angle) pen.rotate(angle * RADIANS)
  pen.font = `${bold ? 700 : 400} ${size}px "Arimo ${bold ? '700Bold' : '400Regular'}",${OTHER_FONTS}`
  pen.textAlign = anchor === 'middle' ? 'center' : anchor
  Object.assign(pen, { fillStyle: onPaper(fill), strokeStyle: onPaper('paper'), lineWidth: HALO_WIDTH })
  if (halo) pen.strokeText(line, 0, BASELINE_DROP * size)
  pen.fillText(line, 0, BASELINE_DROP * size)
}

/** So many filled circles in a row are painted together, which is many times quicker and makes a smaller file. */
const MANY_DOTS = 500

/** Each is a stroke of no length with a round cap, over a wider one for its outline. */
function paintDots(pen: SKRSContext2D, dots: CircleMark[]): void {
  const alpha = pen.globalAlpha
  const looks = Map.groupBy(dots, (dot) => `${dot.fill} ${dot.stroke} ${dot.radius} ${dot.strokeWidth} ${dot.opacity}`)
  pen.save()
  pen.lineCap = 'round'
  for (const alike of looks.values()) {
    const [{ fill, stroke, radius, strokeWidth = 1, opacity = 1 }] = alike
    const spots = new Path2D(alike.map(({ at: [x, y] }) => `M${x.toFixed(2)} ${y.toFixed(2)}h.01`).join(''))
    const rim = stroke ? strokeWidth : 0
    pen.globalAlpha = alpha * opacity
    for (const [paint, lineWidth] of [
      [stroke, 2 * radius + rim],
      [fill, 2 * radius - rim],
    ] as const) {
      if (!paint || lineWidth <= 0) continue
      Object.assign(pen, { strokeStyle: onPaper(paint), lineWidth })
      pen.stroke(spots)
    }
  }
  pen.restore()
}

function paintMark(pen: SKRSContext2D, mark: Mark): void {
  pen.save()
  if ('opacity' in mark && mark.opacity !== undefined) pen.globalAlpha *= mark.opacity
  if (mark.kind === 'text') paintText(pen, mark)
  else if (mark.kind === 'image') pen.drawImage(canvasOf(mark), mark.box.x, mark.box.y, mark.box.width, mark.box.height)
  else if (mark.kind !== 'group') paintShape(pen, mark)
  else {
    if (mark.offset) pen.translate(...mark.offset)
    if (mark.clip) {
      pen.beginPath()
      pen.rect(mark.clip.x, mark.clip.y, mark.clip.width, mark.clip.height)
      pen.clip()
    }
    paintMarks(pen, mark.marks)
  }
  pen.restore()
}

export function paintMarks(pen: SKRSContext2D, marks: Mark[]): void {
  Object.assign(pen, { lineJoin: 'round', imageSmoothingEnabled: false })
  const dots: CircleMark[] = []
  for (const mark of [...marks, undefined]) {
    if (mark?.kind === 'circle' && mark.fill && !mark.pattern) {
      dots.push(mark)
      continue
    }
    if (dots.length >= MANY_DOTS) paintDots(pen, dots.splice(0))
    for (const dot of dots.splice(0)) paintMark(pen, dot)
    if (mark) paintMark(pen, mark)
  }
}
