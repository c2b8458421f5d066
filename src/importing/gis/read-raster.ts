import { extent as rangeOf } from 'd3-array'
import { note, UserError } from '../../common/notes.ts'
import { toFigures } from '../../common/rounding.ts'
import { METRES_PER } from '../../common/units.ts'
import { definitionsNear, pointTransform, type PointTransform } from '../../formats/crs/transform.ts'
import { readPicture, readValues, type RasterSource } from '../../formats/maps/rasters.ts'
import type { Grid2 } from '../../geometry/grid.ts'
import { planDistance } from '../../geometry/points.ts'
import { WGS84 } from '../../layers/crs.ts'
import { longerSide, mappedExtent, middleOf, overlapOf, widened, type Extent } from '../../layers/extent.ts'
import type { ImageLayer, RasterLayer } from '../../layers/layer.ts'
import { gridOver, LONGEST_RASTER_SIDE } from '../../layers/raster.ts'
import { inSiteUnits, type Conversion, type Placement } from './placement.ts'

/** From low ground to high. */
const RELIEF = ['#5b8f6a', '#a9bf84', '#e6dba6', '#c9a273', '#96705a', '#f2ece6']
const SMALLEST_SITE_METRES = 1000

/** A grid in the project's coordinates, and how GDAL is to get there. */
interface RasterWindow {
  grid: Grid2
  definitions: string[] | null
  /** Whether it has fewer cells than the source has there. */
  isCoarser: boolean
}

const unmoved: PointTransform = (x, y) => [x, y]

/** The part of the source that lies in `wanted`, a box in the project's coordinates. */
function windowOn(
  { box, cell }: RasterSource,
  conversion: Conversion,
  wanted: Extent | undefined,
): RasterWindow | undefined {
  const forward = conversion ? pointTransform(conversion.from, conversion.to) : unmoved
  const back = wanted && mappedExtent(wanted, conversion ? pointTransform(conversion.to, conversion.from) : unmoved)
  const part = wanted ? back && overlapOf(back, box) : box
  if (!part) return undefined
  // Whole cells of the source, so that a grid that needs no converting keeps its values exactly.
  const snapped = part.map((side, at) => {
    const cells = (side - box[at % 2]) / cell[at % 2]
    return box[at % 2] + cell[at % 2] * (at < 2 ? Math.floor(cells + 1e-6) : Math.ceil(cells - 1e-6))
  }) as Extent
  const [x, y] = middleOf(part)
  const [placed, here, east, north] = [
    mappedExtent(snapped, forward),
    forward(x, y),
    forward(x + cell[0], y),
    forward(x, y + cell[1]),
  ]
  const size = conversion ? Math.min(...[east, north].map((next) => planDistance(here, next))) : Math.min(...cell)
  if (!placed || !(size > 0)) return undefined
  return {
    grid: gridOver(placed, size),
    definitions: conversion && definitionsNear(conversion.from, conversion.to, [x, y]),
    isCoarser: longerSide(placed) / size > LONGEST_RASTER_SIDE + 1,
  }
}

/** The whole raster if it fits; otherwise the site's surroundings and then the site, as finely as each fits. */
function windowsOn(placement: Placement, name: string, source: RasterSource, conversion: Conversion): RasterWindow[] {
  const { extent, site, notes } = placement
  const width = extent ? Math.max(longerSide(extent), inSiteUnits(site, SMALLEST_SITE_METRES)) : 0
  // A map of the world cannot be drawn whole in a national grid.
  const region =
    conversion?.to.area && mappedExtent(widened(conversion.to.area, 1), pointTransform(WGS84, conversion.to))
  const whole = windowOn(source, conversion, region ?? undefined)
  const around = (margin: number): RasterWindow | undefined =>
    extent && windowOn(source, conversion, widened(extent, margin * width))
  if (whole && !whole.isCoarser) return [whole]
  const windows = [around(4) ?? whole, around(0.25)].filter((window) => window !== undefined)
  if (windows.length === 0)
    throw new UserError('outside-crs', "it lies outside the region of the project's CRS. Check the CRS of both.")
  const [wide, close = wide] = windows
  const kept = close.grid.cell[0] < wide.grid.cell[0] / 1.5 ? windows : [wide]
  const cell = `${toFigures(kept[kept.length - 1].grid.cell[0])} ${site.horizontalUnit ?? 'units'}`
  notes.push(
    note(
      'coarsened',
      wide === whole
        ? `${name} is large, and was stored with cells of ${cell}. Import it again after the holes, for more detail around them.`
        : `${name} is large, so the part around the holes was stored, with cells of ${cell}.`,
    ),
  )
  return kept
}

export function readImage(
  placement: Placement,
  name: string,
  source: RasterSource,
  conversion: Conversion,
): ImageLayer {
  const windows = windowsOn(placement, name, source, conversion)
  return {
    kind: 'image',
    pictures: windows.map(({ grid, definitions }) => readPicture(placement.gdal, source, grid, definitions)),
  }
}

/** Metres in the unit that a band names, if it names a length. */
export function metresOfBand({ bands: [{ unit = '' }] }: RasterSource): number | undefined {
  if (/^(m|met(re|er)s?)$/i.test(unit)) return 1
  return /f(oo|ee)?t/i.test(unit) ? METRES_PER[/us/i.test(unit) ? 'us-ft' : 'ft'] : undefined
}

/** Nothing where it holds no values. */
export function readGrid(
  placement: Placement,
  name: string,
  source: RasterSource,
  conversion: Conversion,
  scale: number,
): RasterLayer | undefined {
  const [{ grid, definitions }] = windowsOn(placement, name, source, conversion).slice(-1)
  const values = readValues(placement.gdal, source, grid, definitions).map((value) => value * scale)
  const [low, high] = rangeOf(values)
  if (low === undefined) return undefined
  return { kind: 'raster', grid, values, style: { colouring: { kind: 'ramp', range: [low, high], stops: RELIEF } } }
}
