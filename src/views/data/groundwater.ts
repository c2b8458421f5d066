import { extent } from 'd3-array'
import { assembleHoles } from '../../boreholes/holes.ts'
import { positionAt } from '../../boreholes/path.ts'
import { WATER_STATISTICS, type WaterStatistic } from '../../boreholes/records.ts'
import { UserError } from '../../common/notes.ts'
import { tidyLength, toFigures } from '../../common/rounding.ts'
import { naturalOrder } from '../../common/text.ts'
import { metresIn, unitLabel, withUnit, type LengthUnit } from '../../common/units.ts'
import type { WaterSeries } from '../../drawing/charts/results.ts'
import { WATER_COLOUR } from '../../drawing/tracks.ts'
import { sampleGrid } from '../../geometry/grid.ts'
import type { Point2 } from '../../geometry/points.ts'
import { numberColumn, textColumn } from '../../layers/columns.ts'
import { extentAround, longerSide, widened, type Extent } from '../../geometry/extent.ts'
import type { FeatureLayer, RasterLayer } from '../../layers/layer.ts'
import { gridOver } from '../../layers/raster.ts'
import { pointShapes } from '../../layers/shapes.ts'
import type { Colour } from '../../layers/style.ts'
import { fitGround, groundSurface } from '../../model/ground.ts'
import {
  instrumentsOf,
  waterDepth,
  waterLevels,
  waterSurface,
  type Instrument,
  type WaterLevel,
  type WaterSurface,
} from '../../model/groundwater.ts'
import { inputsOfHoles } from '../../model/inputs.ts'
import { outlyingCollars } from '../../model/outlying-collars.ts'
import { readPaths } from '../../project/boreholes.ts'
import { cached } from '../../project/cache.ts'
import { hasRows, selectRows } from '../../project/data-tables.ts'
import { readTerrain } from '../../project/map-layers.ts'
import type { Project } from '../../project/project.ts'
import { readSite } from '../../project/site.ts'

const WATER_TABLES: string[] = ['water_readings', 'piezometers', 'water_strikes']
const STOPS: Colour[] = ['#d9ecf7', '#7fb8df', '#2f7fc1', '#0b3d78']
const CELLS_ACROSS = 200

export function readInstruments(project: Project, holeIds?: string[]): Instrument[] {
  const among = holeIds && (['holeId', holeIds] as ['holeId', string[]])
  return instrumentsOf(selectRows(project, 'piezometers', among), selectRows(project, 'water_readings', among))
}

export interface SiteWater {
  levels: WaterLevel[]
  surface?: WaterSurface
  /** Such as "highest reading". */
  basis: string
}

export function readWater(project: Project, statistic: WaterStatistic = 'highest'): SiteWater {
  const tables = ['site', 'collars', 'surveys', 'terrain', ...WATER_TABLES]
  return cached(project, 'groundwater', { tables, state: statistic }, () => {
    const levels = waterLevels(
      readInstruments(project),
      selectRows(project, 'water_strikes'),
      readPaths(project),
      statistic,
    )
    const basis = hasRows(project, 'water_readings') ? `${statistic} reading` : 'strikes'
    if (levels.length < 2) return { levels, basis }
    const site = readSite(project)
    const holes = assembleHoles({ collars: selectRows(project, 'collars'), intervals: [], samples: [], surveys: [] }, 1)
    const inputs = { ...inputsOfHoles(holes, site), terrain: readTerrain(project) }
    const groundAt = groundSurface(fitGround(inputs, outlyingCollars(inputs)))
    return { levels, basis, surface: waterSurface(levels, groundAt, inputs.metre, 1 / metresIn(site.horizontalUnit)) }
  })
}

export function waterLevelLayer(project: Project, statistic?: WaterStatistic): FeatureLayer {
  const { levels, basis } = readWater(project, statistic)
  return {
    kind: 'features',
    count: levels.length,
    columns: [
      textColumn('hole_id', levels, ({ holeId }) => holeId),
      numberColumn('level', levels, ({ level }) => tidyLength(level)),
      numberColumn('dry', levels, ({ isDry }) => Number(isDry), 'integer'),
      textColumn('label', levels, ({ level, isDry }) => (isDry ? 'dry' : level.toFixed(2))),
    ],
    shapes: pointShapes(levels.map(({ x, y, level }) => [x, y, level])),
    style: { colouring: { kind: 'single', colour: WATER_COLOUR }, outline: '#ffffff', size: 8, labelColumn: 'label' },
    caption: { title: `Water levels, ${basis}` },
  }
}

export function waterSurfaceLayer(project: Project, statistic?: WaterStatistic): RasterLayer {
  const { levels, surface, basis } = readWater(project, statistic)
  if (!surface) throw new UserError('no-water', 'A water surface needs water in at least two holes that have levels.')
  const box = widened(extentAround(levels.map(({ x, y }): Point2 => [x, y])) as Extent, surface.reach)
  const grid = gridOver(box, toFigures(longerSide(box) / CELLS_ACROSS, 1))
  const values = sampleGrid(grid, (x, y) => surface.levelAt(x, y))
  const [{ verticalUnit }, [low = 0, high = 0]] = [readSite(project), extent(values)]
  const error = Number.isNaN(surface.error)
    ? 'too few holes to tell'
    : `±${withUnit(toFigures(surface.error, 2), verticalUnit)}`
  return {
    kind: 'raster',
    grid,
    values,
    style: {
      colouring: {
        kind: 'ramp',
        range: [low, Math.max(high, low + 0.01)],
        stops: STOPS,
        unit: unitLabel(verticalUnit),
      },
    },
    caption: {
      title: `Water surface, ${basis}`,
      facts: [['Error at holes left out', error]],
      cautions: [
        basis === 'strikes'
          ? 'It is from strikes while drilling, which often lie below the standing level.'
          : 'It joins the shallowest response zone of each hole, which may not all be in one aquifer.',
      ],
    },
  }
}

export interface WaterRecord extends Instrument {
  /** The collar's; NaN where there is none. */
  level: number
  /** As depths; null where it was dry, or never read. */
  depths: Record<WaterStatistic, number | null>
  /** Against depth, and against level. */
  series: Record<'depth' | 'level', WaterSeries>
}

export function readWaterRecords(
  project: Project,
  { hole }: { hole?: string[] } = {},
): { instruments: WaterRecord[]; unit: LengthUnit | null } {
  const pathOf = readPaths(project)
  const instruments = readInstruments(project, hole).map((instrument): WaterRecord => {
    const { holeId, name, zone, readings } = instrument
    const path = pathOf(holeId)
    const seriesOf = (valueOf: (depth: number) => number): WaterSeries => ({
      name,
      readings: readings
        .map(({ time, depth }) => ({ time, value: valueOf(depth ?? zone?.[1] ?? NaN), isDry: depth === null }))
        .filter(({ value }) => Number.isFinite(value)),
    })
    const depths = WATER_STATISTICS.map((statistic) => [statistic, waterDepth(instrument, statistic)] as const)
    return {
      ...instrument,
      level: path?.collar[2] ?? NaN,
      depths: Object.fromEntries(
        depths.map(([statistic, depth]) => [statistic, Number.isFinite(depth) ? tidyLength(depth) : null]),
      ) as WaterRecord['depths'],
      series: {
        depth: seriesOf((depth) => depth),
        level: seriesOf((depth) => (path ? positionAt(path, depth)[2] : NaN)),
      },
    }
  })
  return { instruments: instruments.sort((a, b) => naturalOrder(a.name, b.name)), unit: readSite(project).verticalUnit }
}
