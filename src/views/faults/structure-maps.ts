import { extent, nice, quantile, range, tickStep } from 'd3-array'
import { interpolateSpectral, interpolateYlGnBu } from 'd3-scale-chromatic'
import { clamp } from '../../common/clamp.ts'
import { UserError } from '../../common/notes.ts'
import { tidyLength, toFigures } from '../../common/rounding.ts'
import { withUnit } from '../../common/units.ts'
import { stopsAlong } from '../../drawing/legend/palette.ts'
import { isInLine } from '../../faults/fitting/crossings.ts'
import { pickAt, picksOf, withoutPicks } from '../../faults/picks.ts'
import { smallestDetectableThrow } from '../../faults/step/detectable.ts'
import { findBreaks } from '../../faults/structure/breaks.ts'
import { contourSurface, levelsEvery } from '../../geometry/contours.ts'
import { faultedSurface, rasterise } from '../../faults/structure/raster.ts'
import type { Grid2 } from '../../geometry/grid.ts'
import type { Point2, Points } from '../../geometry/points.ts'
import { triangulate } from '../../geometry/triangulation.ts'
import { numberColumn, textColumn } from '../../layers/columns.ts'
import type { FeatureLayer, RasterLayer } from '../../layers/layer.ts'
import { gridOver, valueAt } from '../../layers/raster.ts'
import { pathShapes } from '../../layers/shapes.ts'
import { readExcludedPicks } from '../../project/horizons.ts'
import type { Project } from '../../project/project.ts'
import { readSite } from '../../project/site.ts'
import type { LayerOptions } from '../layers/options.ts'
import type { ViewContext } from '../layers/source.ts'
import { faultLinesOn } from './fault-lines.ts'
import { endsAbove, modelledHorizon } from './modelled-horizon.ts'
import { readOneResult, readResults, type Result, type StepResult } from './results.ts'

const CELLS_A_PICK = 30
const [FEWEST_CELLS, MOST_CELLS] = [120_000, 2_000_000]
const USUAL_LEVELS = 16

function gridFor({ x, y }: Points, spacing?: number): Grid2 {
  const [[west = 0, east = 0], [south = 0, north = 0]] = [extent(x), extent(y)]
  const cells = clamp(CELLS_A_PICK * x.length, FEWEST_CELLS, MOST_CELLS)
  return gridOver(
    [west, south, east, north],
    spacing ?? toFigures(Math.sqrt(((east - west) * (north - south)) / cells), 1),
  )
}

/** The span of all but the wildest, so that one bad pick does not take up the whole scale. */
function usualRange(values: ArrayLike<number>): [low: number, high: number] {
  const sample = range(0, values.length, Math.ceil(values.length / 20_000)).map((at) => values[at])
  return [quantile(sample, 0.01) ?? 0, quantile(sample, 0.99) ?? 0]
}

/** A pick that the user has excluded since the run is left out at once. */
function gridHorizon(
  context: ViewContext,
  result: Result,
  lines: Point2[][],
  spacing?: number,
): Pick<RasterLayer, 'grid' | 'values'> {
  const { project } = context
  const modelled = modelledHorizon(context, result.name, spacing)
  if (modelled) return modelled
  const picks = withoutPicks(
    result.picks,
    readExcludedPicks(project).filter(({ horizon }) => horizon === result.name),
  )
  const mesh = picks.x.length === result.picks.x.length ? result.mesh : triangulate(picks.x, picks.y)
  if (mesh.count === 0)
    throw new UserError(
      'too-few-picks',
      `The picks of "${result.name}" that are in use lie in one line, and make no surface.`,
    )
  const grid = gridFor(result.picks, spacing)
  const surface = { grid, values: faultedSurface(picks, mesh, findBreaks(picks, mesh, lines), grid) }
  const deeper = endsAbove(project, result.name).filter(({ x, y, z }) => valueAt(surface, x, y) > z)
  if (deeper.length === 0) return surface
  const all = picksOf([...Array.from(picks.x, (_, at) => pickAt(picks, at)), ...deeper])
  const through = triangulate(all.x, all.y)
  return { grid, values: faultedSurface(all, through, findBreaks(all, through, lines), grid) }
}

export function surfaceLayer(project: Project, options: LayerOptions, context: ViewContext): RasterLayer {
  const result = readOneResult(project, options)
  const lines = faultLinesOn(project, options)(result.name).map(({ line }) => line)
  const stops = stopsAlong((share) => interpolateSpectral(0.92 - 0.8 * share))
  const unit = readSite(project).verticalUnit ?? undefined
  return {
    kind: 'raster',
    ...gridHorizon(context, result, lines, options.spacing),
    style: {
      colouring: { kind: 'ramp', range: nice(...usualRange(result.picks.z), USUAL_LEVELS), stops, unit },
      opacity: 0.9,
    },
  }
}

function contourLevels({ name, picks }: Result, values: Float32Array, wanted?: number): number[] {
  const [low, high] = usualRange(picks.z)
  if (!(high > low)) return []
  const interval = wanted ?? tickStep(low, high, USUAL_LEVELS)
  // A pick that is out by thousands would otherwise draw thousands of rings.
  const [lowest = low, highest = high] = extent(values)
  const [from, to] = [Math.max(lowest, 2 * low - high), Math.min(highest, 2 * high - low)]
  return levelsEvery(interval, from, to, `"${name}"`)
}

export function contoursLayer(project: Project, options: LayerOptions, context: ViewContext): FeatureLayer {
  const linesOn = faultLinesOn(project, options)
  const intervals = new Set<number>()
  const contours = readResults(project, options)
    .filter(({ mesh }) => mesh.count > 0)
    .flatMap((result) => {
      const lines = linesOn(result.name).map(({ line }) => line)
      const { grid, values } = gridHorizon(context, result, lines, options.spacing)
      const levels = contourLevels(result, values, options.interval)
      if (levels.length > 1) intervals.add(tidyLength(levels[1] - levels[0]))
      return contourSurface(grid, values, levels, lines).map((contour) => ({ ...contour, horizon: result.name }))
    })
  return {
    kind: 'features',
    count: contours.length,
    columns: [
      textColumn('horizon', contours, ({ horizon }) => horizon),
      numberColumn('elevation', contours, ({ level }) => level),
      textColumn('label', contours, ({ level }) => String(level)),
    ],
    shapes: pathShapes(
      'line',
      contours.map(({ line, level }) => line.map(([x, y]) => [x, y, level])),
    ),
    style: { colouring: { kind: 'single', colour: '#5b6770' }, size: 1, labelColumn: 'label', labelsInLine: true },
    caption: {
      facts:
        intervals.size === 1
          ? [['Contours', `Every ${withUnit([...intervals][0], readSite(project).verticalUnit)}`]]
          : [],
    },
  }
}

export function detectableLayer(project: Project, options: LayerOptions): RasterLayer {
  const { picks, mesh, detection } = readOneResult(project, { ...options, stepOnly: true }) as StepResult
  const throws = smallestDetectableThrow(picks, mesh, detection)
  const grid = gridFor(picks, options.spacing)
  const isLined = isInLine(picks)
  const values = rasterise(picks, mesh, grid, (triangle) => (isLined ? NaN : throws[triangle]))
  const unit = readSite(project).verticalUnit ?? undefined
  const stops = stopsAlong((share) => interpolateYlGnBu(0.85 * share))
  const [, highest] = usualRange(values)
  return {
    kind: 'raster',
    grid,
    values,
    caption: {
      cautions: isLined
        ? ['The picks lie along lines, and a fault of any throw could run between or beside them.']
        : [],
    },
    style: { colouring: { kind: 'ramp', range: [0, toFigures(highest, 2)], stops, unit }, opacity: 0.9 },
  }
}
