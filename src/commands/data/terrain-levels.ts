import { counted, someOf } from '../../common/text.ts'
import { UserError } from '../../common/notes.ts'
import { valueAt } from '../../layers/raster.ts'
import { relocateTops } from '../../project/boreholes.ts'
import { selectRows, updateRows } from '../../project/data-tables.ts'
import { readTerrain } from '../../project/map-layers.ts'
import type { Context } from '../command.ts'

export interface Levelled {
  levelled: { holeId: string; z: number }[]
  /** The holes that the terrain does not cover. */
  outside: string[]
}

export function run({ holes }: { holes: string[] }, { project }: Context): Levelled {
  return project.edit('take levels from the terrain', () => {
    const terrain = readTerrain(project)
    if (!terrain)
      throw new UserError('The project has no terrain. Import a GeoTIFF or an ASCII grid of the ground first.')
    const collars = selectRows(project, 'collars', holes.length > 0 ? ['holeId', holes] : undefined)
    const unknown = new Set(holes).difference(new Set(collars.map(({ holeId }) => holeId)))
    if (unknown.size > 0) throw new UserError(`There is no hole ${[...unknown].join(', ')}.`)
    const wanted = collars
      .filter(({ z, ground }) => holes.length > 0 || (z === null && ground === null))
      .map((collar) => ({ ...collar, z: Math.round(100 * valueAt(terrain, collar.x, collar.y)) / 100, ground: null }))
    const covered = wanted.filter(({ z }) => Number.isFinite(z))
    updateRows(project, 'collars', covered)
    relocateTops(project)
    return {
      levelled: covered.map(({ holeId, z }) => ({ holeId, z })),
      outside: wanted.filter(({ z }) => !Number.isFinite(z)).map(({ holeId }) => holeId),
    }
  })
}

export function describe({ levelled, outside }: Levelled): string {
  const left = outside.length > 0 ? ` The terrain does not cover ${someOf(outside, 20)}.` : ''
  return `${counted(levelled.length, 'hole')} took a level from the terrain.${left}`
}
