// A grid may be the ground, or a buried surface, or no surface at all. Taking the wrong one would ruin the model.
import { median } from 'd3-array'
import { note, UserError, type Fix, type Note } from '../common/notes.ts'
import { toFigures } from '../common/rounding.ts'
import { metresIn, withUnit } from '../common/units.ts'
import { gridExtent, middleOf, overlapOf } from '../geometry/extent.ts'
import type { RasterLayer } from '../layers/layer.ts'
import { valueAt } from '../layers/raster.ts'
import type { LayerUse } from '../layers/uses.ts'
import { relocateTops } from '../project/boreholes.ts'
import { selectRows, updateRows } from '../project/data-tables.ts'
import { readTerrain, readTerrainTiles, writeMapLayer } from '../project/map-layers.ts'
import type { Project } from '../project/project.ts'
import { readSite } from '../project/site.ts'
import { recodeUnits } from '../project/unit-rules.ts'

const TERRAIN_WORDS = /(^|[^a-z])(dem|dtm|dgm|ahn\d?|mnt|nmt|terrain|topo(graphy)?|lidar|srtm)([^a-z]|$)/i
/** As near as a survey comes to the collars, and as far as a coarse terrain model strays. */
const [CLOSE_METRES, FARTHEST_METRES] = [2, 10]

/** How far a grid typically lies from the ground levels of the holes on it, if there are any. */
function gapToCollars(project: Project, grid: RasterLayer): { metres: number; inWords: string } | undefined {
  const { verticalUnit } = readSite(project)
  const gap = median(selectRows(project, 'collars'), ({ x, y, z, ground }) =>
    Math.abs(valueAt(grid, x, y) - (ground ?? z ?? NaN)),
  )
  if (gap === undefined) return undefined
  const length = withUnit(toFigures(gap), verticalUnit)
  return {
    metres: gap * metresIn(verticalUnit),
    inWords: `it typically differs from the collars by ${length}`,
  }
}

/** In words; nothing if no terrain model would be thought wrong for it. */
export function disagreementWithCollars(project: Project, grid: RasterLayer): string | undefined {
  const gap = gapToCollars(project, grid)
  return gap && gap.metres > FARTHEST_METRES ? gap.inWords : undefined
}

function doubtAbout(
  name: string,
  layer: RasterLayer,
  gap: ReturnType<typeof gapToCollars>,
  tiles: RasterLayer[],
): string | undefined {
  const isNamedSo = TERRAIN_WORDS.test(name)
  if (gap && gap.metres > (isNamedSo ? FARTHEST_METRES : CLOSE_METRES)) return gap.inWords
  if (isNamedSo) return undefined
  const [x, y] = middleOf(gridExtent(layer.grid))
  if (tiles.some(({ grid }) => overlapOf(gridExtent(grid), [x, y, x, y]))) return 'there is terrain there already'
  const isNextTile = tiles.some(({ grid }) => Math.abs(grid.cell[0] / layer.grid.cell[0] - 1) < 0.01)
  return gap || isNextTile ? undefined : 'there are no collar levels on it to check it by'
}

/** Makes terrain of those newly saved grids that show themselves to be the ground. */
export function recogniseTerrain(project: Project, grids: { name: string; layer: RasterLayer }[]): Note[] {
  const tiles = grids.length > 0 ? readTerrainTiles(project) : []
  return grids
    .map((grid) => ({ ...grid, gap: gapToCollars(project, grid.layer) }))
    .sort((a, b) => (a.gap?.metres ?? Number.MAX_VALUE) - (b.gap?.metres ?? Number.MAX_VALUE))
    .map(({ name, layer, gap }) => {
      const doubt = doubtAbout(name, layer, gap, tiles)
      const instead = (when: string, as: LayerUse): { fixes: Fix[] } => ({
        fixes: [{ when, command: 'use-layer', input: { name, as } }],
      })
      if (doubt)
        return note('backdrop', `${name} is only a backdrop, as ${doubt}.`, instead('If it is the ground', 'terrain'))
      writeMapLayer(project, name, layer, 'terrain')
      tiles.push(layer)
      return note('terrain', `${name} is taken as the terrain.`, instead('If it is not the ground', 'backdrop'))
    })
}

export interface Levelled {
  levelled: { holeId: string; z: number }[]
  /** The holes that the terrain does not cover. */
  outside: string[]
}

export function levelsFromTerrain(project: Project, holes: string[]): Levelled {
  return project.edit('take levels from the terrain', () => {
    const terrain = readTerrain(project)
    if (!terrain)
      throw new UserError(
        'no-terrain',
        'The project has no terrain. Import a GeoTIFF or an ASCII grid of the ground first.',
      )
    const collars = selectRows(project, 'collars', holes.length > 0 ? ['holeId', holes] : undefined)
    const unknown = new Set(holes).difference(new Set(collars.map(({ holeId }) => holeId)))
    if (unknown.size > 0) throw new UserError('unknown-hole', `There is no hole ${[...unknown].join(', ')}.`)
    const wanted = collars
      .filter(({ z, ground }) => holes.length > 0 || (z === null && ground === null))
      .map((collar) => ({ ...collar, z: Math.round(100 * valueAt(terrain, collar.x, collar.y)) / 100, ground: null }))
    const covered = wanted.filter(({ z }) => Number.isFinite(z))
    updateRows(project, 'collars', covered)
    relocateTops(project)
    recodeUnits(
      project,
      covered.map(({ holeId }) => holeId),
    )
    return {
      levelled: covered.map(({ holeId, z }) => ({ holeId, z })),
      outside: wanted.filter(({ z }) => !Number.isFinite(z)).map(({ holeId }) => holeId),
    }
  })
}
