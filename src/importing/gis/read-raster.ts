import { extent as rangeOf } from 'd3-array'
import { note, UserError } from '../../common/notes.ts'
import { toFigures } from '../../common/rounding.ts'
import { definitionsNear, pointTransform, type PointTransform } from '../../formats/crs/transform.ts'
import { readPicture, readValues, type RasterSource } from '../../formats/maps/rasters.ts'
import type { Grid2 } from '../../geometry/grid.ts'
import { planDistance } from '../../geometry/points.ts'
import { WGS84 } from '../../layers/crs.ts'
import { longerSide, mappedExtent, middleOf, overlapOf, widened, type Extent } from '../../geometry/extent.ts'
import type { ImageLayer, RasterLayer } from '../../layers/layer.ts'
import { CELLS_KEPT_WHOLE, gridOver, MOST_GRID_CELLS, snappedTo, boxesAround } from '../../layers/raster.ts'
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
  mostCells?: number,
): RasterWindow | undefined {
  const forward = conversion ? pointTransform(conversion.from, conversion.to) : unmoved
  const back = wanted && mappedExtent(wanted, conversion ? pointTransform(conversion.to, conversion.from) : unmoved)
  const part = wanted ? back && overlapOf(back, box) : box
  if (!part) return undefined
  // Whole cells of the source, so that a grid that needs no converting keeps its values exactly.
  const snapped = snappedTo({ origin: [box[0], box[1]], cell }, part)
  const [x, y] = middleOf(part)
  const [placed, here, east, north] = [
    mappedExtent(snapped, forward),
    forward(x, y),
    forward(x + cell[0], y),
    forward(x, y + cell[1]),
  ]
  const size = conversion ? Math.min(...[east, north].map((next) => planDistance(here, next))) : Math.min(...cell)
  if (!placed || !(size > 0)) return undefined
  const grid = gridOver(placed, size, mostCells)
  return {
    grid,
    definitions: conversion && definitionsNear(conversion.from, conversion.to, [x, y]),
    isCoarser: grid.cell[0] > 1.001 * size,
  }
}

/** The whole raster if it fits. Otherwise a picture has the site's surroundings and the site, and a grid the site. */
function windowsOn(
  placement: Placement,
  name: string,
  source: RasterSource,
  conversion: Conversion,
  kind: 'picture' | 'grid',
): RasterWindow[] {
  const { extent, site, notes } = placement
  const leastWidth = inSiteUnits(site, SMALLEST_SITE_METRES)
  // A map of the world cannot be drawn whole in a national grid.
  const region =
    conversion?.to.area && mappedExtent(widened(conversion.to.area, 1), pointTransform(WGS84, conversion.to))
  const cut = (box: Extent | undefined | null, mostCells: number): RasterWindow | undefined =>
    windowOn(source, conversion, box ?? undefined, kind === 'grid' ? mostCells : undefined)
  const whole = cut(region, extent ? CELLS_KEPT_WHOLE : MOST_GRID_CELLS)
  if (whole && !whole.isCoarser) return [whole]
  const wide = (extent && cut(widened(extent, 4 * Math.max(longerSide(extent), leastWidth)), CELLS_KEPT_WHOLE)) ?? whole
  if (!wide)
    throw new UserError('outside-crs', "it lies outside the region of the project's CRS. Check the CRS of both.")
  const nearer = (extent ? boxesAround(extent, leastWidth) : []).flatMap((box) => cut(box, MOST_GRID_CELLS) ?? [])
  const close = [wide, ...nearer].find(({ isCoarser }) => !isCoarser) ?? nearer.at(kind === 'grid' ? -1 : 0) ?? wide
  const kept = kind === 'grid' ? [close] : close.grid.cell[0] < wide.grid.cell[0] / 1.5 ? [wide, close] : [wide]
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
  const windows = windowsOn(placement, name, source, conversion, 'picture')
  return {
    kind: 'image',
    pictures: windows.map(({ grid, definitions }) => readPicture(placement.gdal, source, grid, definitions)),
  }
}

/** Nothing where it holds no values. */
export function readGrid(
  placement: Placement,
  name: string,
  source: RasterSource,
  conversion: Conversion,
  scale: number,
): RasterLayer | undefined {
  const [{ grid, definitions }] = windowsOn(placement, name, source, conversion, 'grid')
  const values = readValues(placement.gdal, source, grid, definitions).map((value) => value * scale)
  const [low, high] = rangeOf(values)
  if (low === undefined) return undefined
  return { kind: 'raster', grid, values, style: { colouring: { kind: 'ramp', range: [low, high], stops: RELIEF } } }
}
