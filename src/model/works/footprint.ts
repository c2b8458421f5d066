// Works as columns to measure, and as lines to draw. Both need the ground, as a battered side ends where it meets it.
import { max, range, least } from 'd3-array'
import { stationsAlong } from '../../geometry/line-index.ts'
import { towards, planOf, vectorAt, planDistance, type Point2, type Point3 } from '../../geometry/points.ts'
import { lineLength, nearestOnLine, pointAlong } from '../../geometry/polyline.ts'
import { extentOfFlat, extentOfLines, longerSide, widened, type Extent } from '../../geometry/extent.ts'
import { rimOf } from './design-surface.ts'
import { cutAcross, cutsOf, gradeOf, isAlignment, type Alignment, type Excavation, type WorksShape } from './works.ts'

const COLUMNS = 1600
/** Each cell of the grid is tried at this many places each way, which settles how much of it is dug. */
const SAMPLES = 8
const OFFSETS = 12
const MOST_EDGES = 6000

export interface WorksSite {
  groundAt(x: number, y: number): number
  verticalScale: number
}

/** A vertical prism of dug ground. */
export interface CutColumn {
  x: number
  y: number
  area: number
  low: number
  high: number
  /** How far along an alignment it stands. */
  along?: number
}

/** How far out from the foot of a battered side it meets the ground. A hillside as steep is followed for 20 depths. */
function daylight(site: WorksSite, [x, y]: Point2, [east, north]: Point2, floor: number, batter: number): number {
  const run = batter * site.verticalScale
  const depthAt = (out: number): number => site.groundAt(x + out * east, y + out * north) - floor - out / run
  const first = run > 0 ? depthAt(0) : 0
  if (!(first > 0)) return 0
  const step = (run * first) / 4
  let out = step
  while (depthAt(out) > 0 && out < 80 * step) out += step
  const [before, after] = [depthAt(out - step), depthAt(out)]
  return after < 0 ? out - (step * after) / (after - before) : out
}

function onGround(site: WorksSite, [x, y]: Point2, [east, north]: Point2, out: number): Point3 {
  return [x + out * east, y + out * north, site.groundAt(x + out * east, y + out * north)]
}

/** Where an excavation's sides meet the ground, anticlockwise. */
function crestOf({ outline, floor, batter }: Excavation, site: WorksSite): Point3[] {
  const closed = [...outline, outline[0]]
  const spacing = lineLength(closed) / 160
  return outline.flatMap((corner, at) => {
    const [before, after] = [towards(outline.at(at - 1) as Point2, corner), towards(corner, closed[at + 1])]
    const turn = Math.atan2(before[0] * after[1] - before[1] * after[0], before[0] * after[0] + before[1] * after[1])
    const bearing = Math.atan2(-after[0], after[1])
    const side = [corner, closed[at + 1]]
    const rays = [
      ...range(Math.max(0, turn), 0, -0.25).map((back) => [corner, bearing - back] as const),
      ...range(0, lineLength(side), spacing).map((along) => [pointAlong(side, along), bearing] as const),
    ]
    return rays.flatMap(([foot, angle]) => {
      const way: Point2 = [Math.cos(angle), Math.sin(angle)]
      const out = daylight(site, foot, way, floor, batter)
      const point = onGround(site, foot, way, out)
      // In a re-entrant corner, one side's ray runs into the other's slope.
      return Math.abs(nearestOnLine(closed, point).offset) < 0.99 * out ? [] : [point]
    })
  })
}

/** How far an alignment's cut reaches to the left and the right of a station. */
function reachesOf(
  alignment: Alignment,
  site: WorksSite,
  [x, y]: Point2,
  [east, north]: Point2,
  grade: number,
): number[] {
  return [-1, 1].map((side) => {
    if (alignment.kind === 'tunnel') return alignment.diameter / 2
    const [half, way] = [alignment.width / 2, [side * north, -side * east] as Point2]
    return half + daylight(site, [x + half * way[0], y + half * way[1]], way, grade, alignment.batter)
  })
}

export function widestReach(alignment: Alignment, site: WorksSite): number {
  const grade = gradeOf(alignment.line)
  const stations = stationsAlong(planOf(alignment.line), 100)
  return max(
    stations.flatMap(({ at, heading, along }) => reachesOf(alignment, site, at, heading, grade(along))),
  ) as number
}

function alignmentColumns(alignment: Alignment, site: WorksSite): CutColumn[] {
  const [plan, grade] = [planOf(alignment.line), gradeOf(alignment.line)]
  const count = Math.ceil(COLUMNS / OFFSETS)
  const step = lineLength(plan) / count
  return stationsAlong(plan, count).flatMap(({ at, heading, along }) => {
    const [left, right] = reachesOf(alignment, site, at, heading, grade(along))
    const width = (left + right) / OFFSETS
    return range(OFFSETS).flatMap((strip) => {
      const offsetAt = (share: number): number => width * (strip + share) - left
      const cuts = range(SAMPLES)
        .map((sample) => cutAcross(alignment, grade(along), offsetAt((sample + 0.5) / SAMPLES), site.verticalScale))
        .filter((cut) => cut !== null)
      const [low, high] = [0, 1].map((end) => cuts.reduce((sum, cut) => sum + cut[end], 0) / cuts.length)
      const [x, y] = [at[0] + offsetAt(0.5) * heading[1], at[1] - offsetAt(0.5) * heading[0]]
      return cuts.length > 0 ? [{ x, y, area: (step * width * cuts.length) / SAMPLES, low, high, along }] : []
    })
  })
}

/** One column for each cut in each cell, at the middle of the part that is dug. */
function gridColumns(shape: WorksShape, extent: Extent, site: WorksSite, wanted: number): CutColumn[] {
  const cutsAt = cutsOf(shape, site.verticalScale)
  const sides = [extent[2] - extent[0], extent[3] - extent[1]]
  const [across, up] = sides.map((side) =>
    Math.max(1, Math.min(wanted, Math.round(side / Math.sqrt((sides[0] * sides[1]) / wanted)))),
  )
  const [dx, dy] = [sides[0] / across, sides[1] / up]
  const columns: CutColumn[] = []
  for (let cell = 0; cell < across * up; cell++) {
    const [west, south] = [extent[0] + dx * (cell % across), extent[1] + dy * Math.floor(cell / across)]
    const ground = site.groundAt(west + dx / 2, south + dy / 2)
    const sums: (CutColumn & { count: number })[] = []
    for (let sample = 0; sample < SAMPLES ** 2; sample++) {
      // No two samples share a row or a column, so that a straight edge is placed finely whichever way it runs.
      const [i, j] = [sample % SAMPLES, Math.floor(sample / SAMPLES)]
      const [x, y] = [
        west + (dx * (i + (j + 0.5) / SAMPLES)) / SAMPLES,
        south + (dy * (j + (i + 0.5) / SAMPLES)) / SAMPLES,
      ]
      cutsAt(x, y).forEach(([low, high], at) => {
        if (!(low < ground)) return
        const sum = (sums[at] ??= { x: 0, y: 0, area: 0, low: 0, high: 0, count: 0 })
        sum.x += x
        sum.y += y
        sum.low += low
        sum.high += high
        sum.count++
      })
    }
    sums.forEach(({ x, y, low, high, count }) =>
      columns.push({
        x: x / count,
        y: y / count,
        low: low / count,
        high: high / count,
        area: (dx * dy * count) / SAMPLES ** 2,
      }),
    )
  }
  return columns
}

export function cutColumns(shape: WorksShape, site: WorksSite): CutColumn[] {
  if (isAlignment(shape)) return alignmentColumns(shape, site)
  let extent =
    shape.kind === 'surface'
      ? (extentOfFlat(shape.mesh.points, 3) as Extent)
      : extentOfLines([shape.outline, planOf(crestOf(shape, site))])
  if (shape.kind === 'excavation' && shape.batter > 0) extent = widened(extent, longerSide(extent) / 50)
  const columns = gridColumns(shape, extent, site, COLUMNS)
  // A trench that runs across its box fills few of the cells, and gets finer ones.
  const share = Math.max(columns.length / COLUMNS, 1 / 16)
  return share < 0.5 ? gridColumns(shape, extent, site, COLUMNS / share / 1.5) : columns
}

/** `plan` is what a map shows; `frame` is the rest of a wire model. */
export function linesOf(shape: WorksShape, site: WorksSite): { plan: Point3[][]; frame: Point3[][] } {
  if (shape.kind === 'surface') {
    const { points, triangles } = shape.mesh
    const path = (corners: number[]): Point3[] => corners.map((at) => vectorAt(points, at))
    const faces = range(0, triangles.length, 3 * Math.ceil(triangles.length / MOST_EDGES)).map((at) =>
      path([...triangles.subarray(at, at + 3), triangles[at]]),
    )
    return shape.isClosed ? { plan: faces, frame: [] } : { plan: rimOf(shape.mesh).map(path), frame: faces }
  }
  if (shape.kind === 'excavation') {
    const [floor, crest] = [shape.outline.map(([x, y]): Point3 => [x, y, shape.floor]), crestOf(shape, site)]
    const nearest = (corner: Point3): Point3 => least(crest, (point) => planDistance(point, corner)) as Point3
    return {
      plan: [floor, crest].map((ring) => [...ring, ring[0]]),
      frame: floor.map((corner) => [corner, nearest(corner)]),
    }
  }
  const [plan, grade] = [planOf(shape.line), gradeOf(shape.line)]
  const stations = stationsAlong(plan, 200).map(({ at, heading, along }) => {
    const [right, level] = [[heading[1], -heading[0]] as Point2, grade(along)]
    const point = (offset: number, z: number): Point3 => [at[0] + offset * right[0], at[1] + offset * right[1], z]
    const reaches = reachesOf(shape, site, at, heading, level)
    if (shape.kind === 'tunnel')
      return range(17).map((step) =>
        point(
          -reaches[0] * Math.cos((step * Math.PI) / 8),
          level + (reaches[0] * Math.sin((step * Math.PI) / 8)) / site.verticalScale,
        ),
      )
    const top = (offset: number): Point3 => point(offset, Math.max(level, onGround(site, at, right, offset)[2]))
    return [top(-reaches[0]), point(-shape.width / 2, level), point(shape.width / 2, level), top(reaches[1])]
  })
  const sides = shape.kind === 'tunnel' ? [0, 8] : [0, 3]
  const others = shape.kind === 'tunnel' ? [4, 12] : [1, 2]
  const runs = (places: number[]): Point3[][] => places.map((place) => stations.map((ring) => ring[place]))
  return {
    plan: [shape.line, ...runs(sides)],
    frame: [...runs(others), ...stations.filter((_, at) => at % 8 === 0 || at === 199)],
  }
}

/** Where works cut the ground under a line, as rings of distance along it and level. */
export function cutRings(shape: WorksShape, line: Point2[], site: WorksSite): Point2[][] {
  const cutsAt = cutsOf(shape, site.verticalScale)
  const runs: { lows: Point2[]; highs: Point2[] }[] = []
  let open: typeof runs = []
  for (const { at, along } of stationsAlong(line, 1500)) {
    const ground = site.groundAt(...at)
    const cuts = cutsAt(...at).filter(([low]) => low < ground)
    if (cuts.length !== open.length) runs.push(...(open = cuts.map(() => ({ lows: [], highs: [] }))))
    cuts.forEach(([low, high], cut) => {
      open[cut].lows.push([along, low])
      open[cut].highs.push([along, Math.min(high, ground)])
    })
  }
  return runs.map(({ lows, highs }) => [...lows, ...highs.reverse()])
}
