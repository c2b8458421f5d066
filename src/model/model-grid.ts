import { extent, max, maxIndex, min, pairs, sum, range } from 'd3-array'
import { positionAt } from '../boreholes/path.ts'
import { clamp } from '../common/clamp.ts'
import { toFigures } from '../common/rounding.ts'
import { formatCount } from '../common/text.ts'
import { UserError } from '../common/notes.ts'
import { cornersOfExtent, extentOfLines, widened } from '../geometry/extent.ts'
import type { Grid3 } from '../geometry/grid.ts'
import { planOf, type Point3 } from '../geometry/points.ts'
import { fitCoverage } from './coverage.ts'
import type { ModelInputs } from './inputs.ts'
import { outlyingCollars } from './outlying-collars.ts'
import { isLabelled } from './samples.ts'
import { loggedSegments } from './segments.ts'

type Range = [low: number, high: number]

/** These count the cells above the ground too. */
const MOST_CELLS = 250_000_000
const MOST_LEVELS = 2000
const MOST_COLUMNS = 16_000_000

const USUAL_LEVELS = 150
const FEWEST_COLUMNS = 4000
const COLUMNS_A_HOLE = 60
const MOST_USUAL_COLUMNS = 100_000
const MOST_COLUMNS_WITH_GAPS = 1_000_000

/** In reaches of the holes. */
const CLUSTER_GAP = 12

function terrainTop({ terrain }: ModelInputs, ...ranges: Range[]): number | undefined {
  if (!terrain) return undefined
  const { origin, cell, size } = terrain.grid
  const [[west, east], [south, north]] = ranges.map((ends, axis) => {
    const [low, high] = ends.map((end) => (end - origin[axis]) / cell[axis])
    return [Math.ceil(low) - 1, Math.floor(high) + 1].map((index) => clamp(index, 0, size[axis]))
  })
  return max(range(south, north), (row) => max(terrain.values.subarray(row * size[0] + west, row * size[0] + east)))
}

/** The ends and middles of the logs, and the picks. */
function knownPoints({ holes, picks }: ModelInputs): Point3[] {
  const logged = holes.flatMap(({ path, intervals }) => {
    const bottom = max(intervals.filter(isLabelled), ({ to }) => to)
    return bottom === undefined ? [] : [path.collar, positionAt(path, bottom / 2), positionAt(path, bottom)]
  })
  return [...logged, ...picks.map(({ x, y, z }): Point3 => [x, y, z])]
}

/** Parts the points at every gap, east or north, that is far wider than what lies on either side. */
function clustersOf(points: Point3[], least: number): Point3[][] {
  for (const axis of [0, 1]) {
    const sorted = points.toSorted((a, b) => a[axis] - b[axis])
    const gaps = pairs(sorted, (a, b) => b[axis] - a[axis])
    const at = maxIndex(gaps)
    const whole = sorted[sorted.length - 1][axis] - sorted[0][axis]
    if (gaps[at] > Math.max(least, whole / 4))
      return [sorted.slice(0, at + 1), sorted.slice(at + 1)].flatMap((part) => clustersOf(part, least))
  }
  return [points]
}

/** Where the holes lie in clusters far apart, a box round each; the ground between is not worth modelling. */
export function clusterBoundary(inputs: ModelInputs): ModelInputs['boundary'] {
  const { reach } = fitCoverage(inputs, loggedSegments(inputs))
  const clusters = clustersOf(knownPoints(inputs), CLUSTER_GAP * reach)
  if (clusters.length === 1) return null
  return clusters.map((points) => cornersOfExtent(widened(extentOfLines([planOf(points)]), reach / 2)))
}

/** The boundary's extent or else the data's, from the deepest log or pick up to the highest ground. */
function siteRanges(inputs: ModelInputs): Range[] {
  const ends = knownPoints(inputs)
  const outline = inputs.boundary?.flat() ?? ends
  const [east, north] = [0, 1].map((axis) => extent(outline, (point: number[]) => point[axis]) as Range)
  const outliers = outlyingCollars(inputs)
  const collars = max(inputs.holes, (hole) => (outliers.has(hole) ? undefined : (hole.ground ?? hole.path.collar[2])))
  const [deepest, highest = deepest] = [min(ends, (end) => end[2]) as number, max(inputs.picks, ({ z }) => z)]
  // The stratum under the deepest pick needs some room to show.
  const lowest = Math.min(
    deepest,
    (min(inputs.picks, ({ z }) => z) ?? Infinity) - Math.max(inputs.step, (highest - deepest) / 20),
  )
  return [east, north, [lowest, max([highest, collars, terrainTop(inputs, east, north)], (level) => level) as number]]
}

/** The least of 1, 2, 2.5 and 5 times a power of ten that is no smaller. */
function roundUp(length: number): number {
  const power = 10 ** Math.floor(Math.log10(length))
  return toFigures(([1, 2, 2.5, 5].find((factor) => factor * power >= length) ?? 10) * power, 2)
}

/** Several cells between one hole and the next, and layers no thinner than the logs are sampled. */
function usualCell({ holes, picks, boundary, step, verticalScale }: ModelInputs, ranges: Range[]): Point3 {
  const [width, length, height] = ranges.map(([low, high]) => high - low)
  const columns = clamp(COLUMNS_A_HOLE * (holes.length || picks.length), FEWEST_COLUMNS, MOST_USUAL_COLUMNS)
  const boxes = boundary?.map((ring) =>
    [0, 1].map((axis) => (extent(ring, (point) => point[axis]) as Range).reduce((low, high) => high - low)),
  ) ?? [[width, length]]
  const area = Math.min(
    width * length,
    sum(boxes, ([east, north]) => east * north),
  )
  const across = Math.max(
    Math.sqrt(area / columns),
    Math.sqrt((width * length) / MOST_COLUMNS_WITH_GAPS),
    Math.max(...boxes.flat()) / 500,
    step * verticalScale,
  )
  return [roundUp(across), roundUp(across), roundUp(Math.max(height / USUAL_LEVELS, step / 8))]
}

/** Cells line up with round coordinates, so that the grids of two runs overlay. */
function gridOver(ranges: Range[], cell: Point3): Grid3 {
  const first = ranges.map(([low], axis) => Math.floor(low / cell[axis]))
  return {
    origin: first.map((index, axis) => toFigures(index * cell[axis], 14)) as Point3,
    cell,
    size: ranges.map(([, high], axis) => Math.floor(high / cell[axis]) - first[axis] + 1) as Point3,
  }
}

function fits({ size: [columns, rows, levels] }: Grid3): boolean {
  return levels <= MOST_LEVELS && columns * rows <= MOST_COLUMNS && columns * rows * levels <= MOST_CELLS
}

function cellThatFits(ranges: Range[], [dx, dy, dz]: Point3): Point3 {
  const thinnest = (ranges[2][1] - ranges[2][0]) / (MOST_LEVELS - 2)
  let cell: Point3 = [dx, dy, dz < thinnest ? roundUp(thinnest) : dz]
  while (!fits(gridOver(ranges, cell))) cell = [roundUp(cell[0] * 1.01), roundUp(cell[1] * 1.01), cell[2]]
  return cell
}

export function modelGrid(inputs: ModelInputs, cell?: Point3): Grid3 {
  const ranges = siteRanges(inputs)
  const grid = gridOver(ranges, cell ?? usualCell(inputs, ranges))
  if (fits(grid)) return grid
  throw new UserError(
    'grid-too-large',
    `Cells of ${grid.cell.join(',')} make a grid of ${grid.size.map(formatCount).join(' × ')}. The limits are ` +
      `${formatCount(MOST_CELLS)} cells, ${formatCount(MOST_COLUMNS)} columns and ${formatCount(MOST_LEVELS)} ` +
      `levels. Cells of ${cellThatFits(ranges, grid.cell).join(',')} would fit.`,
  )
}
