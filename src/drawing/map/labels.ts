import { clamp } from '../../common/clamp.ts'
import { oncePerObject } from '../../common/remembered.ts'
import { formatValue } from '../../common/text.ts'
import { planDistance, RADIANS, type Point2 } from '../../geometry/points.ts'
import { lineLength, pointAlong, pointBetween } from '../../geometry/polyline.ts'
import type { FeatureLayer, Shapes } from '../../layers/layer.ts'
import { pathsOf } from '../../layers/shapes.ts'
import { toScreen, type Frame } from './frame.ts'

export type LabelBox = [x: number, y: number, width: number, height: number]

export interface MapLabel {
  text: string
  /** Its middle. */
  at: Point2
  /** Degrees clockwise. */
  angle?: number
  /** For a heavy line, such as a fault, whose name would be lost among those of the holes. */
  bold: boolean
}

/** Where a feature is labelled and, for a line, the direction across it on the screen. */
interface Anchor {
  at: Point2
  across?: Point2
}

const HEIGHT = 13
const HEAVY_LINE = 2
const BOLD_WIDENING = 1.08
const GAP = 6
const CELL = 4
/** For labels in their lines, in pixels. */
const [STEP, LETTER_REACH, LABEL_EVERY, LONGEST_LEG] = [2, 5, 520, 20_000]

/** With less of the screen than this to each, a layer's labels would hide the map. */
const LEAST_PIXELS_EACH = 3200

function anchorOf(shapes: Shapes, feature: number): Anchor {
  const path = pathsOf(shapes, feature)[0].map(([x, y]): Point2 => [x, y])
  if (shapes.type === 'line') {
    const [before, at, after] = [0.45, 0.5, 0.55].map((share) => pointAlong(path, share * lineLength(path)))
    const span = lineLength([before, after]) || 1
    return { at, across: [(after[1] - before[1]) / span, (after[0] - before[0]) / span] }
  }
  return { at: [0, 1].map((axis) => path.reduce((sum, point) => sum + point[axis], 0) / path.length) as Point2 }
}

const anchorsOf = oncePerObject(({ shapes, count }: FeatureLayer) =>
  shapes ? Array.from({ length: count }, (_, feature) => anchorOf(shapes, feature)) : [],
)

function labelsOf({ columns, style }: FeatureLayer): (string | number | null)[] | Float64Array | undefined {
  return columns.find(({ name }) => name === style?.labelColumn)?.values
}

/** The features that have a label and are in view, if they are few enough to read. */
function labelledInView(layer: FeatureLayer, frame: Frame): (Anchor & { text: string })[] {
  const values = labelsOf(layer)
  if (!values || layer.style?.labelsInLine) return []
  const found: (Anchor & { text: string })[] = []
  for (const [feature, anchor] of anchorsOf(layer).entries()) {
    const [x, y] = toScreen(frame, anchor.at)
    const value = values[feature]
    if (!(x > 0 && y > 0 && x < frame.width && y < frame.height) || value === null || Number.isNaN(value)) continue
    found.push({ ...anchor, text: formatValue(value), at: [x, y] })
    if (found.length * LEAST_PIXELS_EACH > frame.width * frame.height) return []
  }
  return found
}

function overlap([x, y, width, height]: LabelBox, other: LabelBox): boolean {
  return x < other[0] + other[2] && other[0] < x + width && y < other[1] + other[3] && other[1] < y + height
}

/** Where a label's middle may go, best first: beside a point or a line, or inside a polygon. */
function shiftsFor(type: Shapes['type'] | undefined, width: number, across?: Point2): Point2[] {
  const ways: Point2[] = across
    ? [across, [-across[0], -across[1]]]
    : [
        [1, 0],
        [-1, 0],
        [0, -1],
        [0, 1],
      ]
  const shift = (way: number, size: number): number => GAP * way + (clamp(3 * way, -1, 1) * size) / 2
  const beside = ways.map(([right, down]): Point2 => [shift(right, width), shift(down, HEIGHT)])
  return type === 'polygon' ? [[0, 0], ...beside] : beside
}

/** A hole's second label may go over or under its first, where no other hole is nearer and could claim it. */
function stackedShifts([x, y]: Point2, width: number, points: Point2[]): Point2[] {
  const shifts = [1, -1].flatMap((side) =>
    [1, -1].map((down): Point2 => [side * (GAP + width / 2), down * (HEIGHT + CELL)]),
  )
  return shifts.filter(([right, down]) =>
    points.every((point) => planDistance(point, [x + right, y + down]) > Math.hypot(right, down) - 1),
  )
}

/** Points a pixel or two apart along the part of a line that is in view; a gap is null. */
function traced(path: Point2[], { width, height }: Frame): (Point2 | null)[] {
  const points: (Point2 | null)[] = []
  let ahead = 0
  for (let at = 1; at < path.length; at++) {
    const [from, to] = [path[at - 1], path[at]]
    const length = planDistance(from, to)
    const isAway = [width, height].some(
      (size, axis) => Math.max(from[axis], to[axis]) < 0 || Math.min(from[axis], to[axis]) > size,
    )
    if (isAway || length > LONGEST_LEG) points.push(null)
    else {
      for (; ahead < length; ahead += STEP) points.push(pointBetween(from, to, ahead / length))
      ahead -= length
    }
  }
  return points
}

/** Sets labels in their own lines, where those run straight and no other line passes through the lettering. */
function labelsInLines(
  layer: FeatureLayer,
  frame: Frame,
  widthOf: (text: string) => number,
  claim: (box: LabelBox) => boolean,
): MapLabel[] {
  const [{ shapes, count }, values] = [layer, labelsOf(layer)]
  if (!shapes || !values) return []
  const lines = Array.from({ length: count }, (_, feature) =>
    traced(
      pathsOf(shapes, feature)[0].map((point) => toScreen(frame, point)),
      frame,
    ),
  )
  const columns = Math.ceil(frame.width / STEP)
  const cellAt = (x: number, y: number): number => Math.floor(y / STEP) * columns + Math.floor(x / STEP)
  // One more than the line that passes through each cell, or -1 where several do.
  const owners = new Int32Array(columns * Math.ceil(frame.height / STEP))
  lines.forEach((points, line) => {
    for (const point of points) {
      const cell = point && point[0] >= 0 && point[0] < frame.width ? cellAt(...point) : -1
      if (cell >= 0) owners[cell] = [0, line + 1].includes(owners[cell]) ? line + 1 : -1
    }
  })
  return lines.flatMap((points, line) => {
    if (values[line] === null || Number.isNaN(values[line])) return []
    const text = formatValue(values[line])
    const half = widthOf(text) / 2 + 2
    const reach = Math.ceil(half / STEP)
    const placed: MapLabel[] = []
    for (let step = Math.min(points.length >> 1, LABEL_EVERY / STEP / 2); step < points.length; step += 2) {
      const [from, at, to] = [points[step - reach], points[step], points[step + reach]]
      const span = from && to ? planDistance(from, to) : 0
      if (!from || !at || !to || Math.abs(span / (2 * reach * STEP) - 1) > 0.04) continue
      const way = Math.sign(to[0] - from[0]) || 1
      const [cos, sin] = [(way * (to[0] - from[0])) / span, (way * (to[1] - from[1])) / span]
      let isClear = true
      for (let along = -half; isClear && along <= half; along += STEP) {
        for (let across = -LETTER_REACH; across <= LETTER_REACH; across++) {
          const owner = owners[cellAt(at[0] + along * cos - across * sin, at[1] + along * sin + across * cos)]
          isClear &&= owner === 0 || owner === line + 1
        }
      }
      const [x, y] = [half * cos + LETTER_REACH * Math.abs(sin), half * Math.abs(sin) + LETTER_REACH * cos]
      if (!isClear || !claim([at[0] - x, at[1] - y, 2 * x, 2 * y])) continue
      placed.push({ text, at, angle: Math.atan2(sin, cos) / RADIANS, bold: false })
      step += LABEL_EVERY / STEP
    }
    return placed
  })
}

/** Gives each label the first free place around its feature, and leaves out those that have none. */
export function placeLabels(
  layers: FeatureLayer[],
  frame: Frame,
  taken: LabelBox[],
  widthOf: (text: string) => number,
): MapLabel[] {
  const columns = Math.ceil(frame.width / CELL) + 1
  const used = new Set<number>()
  function cellsOf([x, y, width, height]: LabelBox): number[] {
    const cells: number[] = []
    for (let row = Math.floor(y / CELL); row * CELL < y + height; row++) {
      for (let column = Math.floor(x / CELL); column * CELL < x + width; column++) cells.push(row * columns + column)
    }
    return cells
  }
  const take = (box: LabelBox): void => cellsOf(box).forEach((cell) => used.add(cell))
  const isFree = (box: LabelBox): boolean =>
    box[0] > 0 &&
    box[1] > 0 &&
    box[0] + box[2] < frame.width &&
    box[1] + box[3] < frame.height &&
    !taken.some((other) => overlap(box, other)) &&
    !cellsOf(box).some((cell) => used.has(cell))

  const wanted = layers.map((layer) => ({
    type: layer.shapes?.type,
    bold: layer.shapes?.type === 'line' && (layer.style?.size ?? 0) >= HEAVY_LINE,
    features: labelledInView(layer, frame),
  }))
  const points = wanted.flatMap(({ type, features }) => (type === 'point' ? features.map(({ at }) => at) : []))
  for (const [x, y] of points) take([x - 2, y - 2, 4, 4])
  // Lines are few and matter most, so they choose first.
  wanted.sort((a, b) => Number(a.type === 'point') - Number(b.type === 'point'))
  // Two layers may show one thing, as a tunnel and its long section do.
  const named = new Set<string>()
  const beside = wanted.flatMap(({ type, bold, features }) =>
    features.flatMap(({ text, across, at: [x, y] }) => {
      const name = [text, Math.round(x), Math.round(y)].join()
      if (named.has(name)) return []
      named.add(name)
      const width = (bold ? BOLD_WIDENING : 1) * widthOf(text) + 2
      const firstFree = (shifts: Point2[]): LabelBox | undefined =>
        shifts
          .map(([right, down]): LabelBox => [x + right - width / 2, y + down - HEIGHT / 2, width, HEIGHT])
          .find(isFree)
      const box =
        firstFree(shiftsFor(type, width, across)) ??
        (type === 'point' ? firstFree(stackedShifts([x, y], width, points)) : undefined)
      if (box) take(box)
      return box ? [{ text, at: [box[0] + width / 2, box[1] + HEIGHT / 2] as Point2, bold }] : []
    }),
  )
  const claim = (box: LabelBox): boolean => isFree(box) && (take(box), true)
  const inLines = layers.filter(({ style }) => style?.labelsInLine)
  return [...beside, ...inLines.flatMap((layer) => labelsInLines(layer, frame, widthOf, claim))]
}
