import type { Units } from '../common/units.ts'
import type { Crs } from '../layers/crs.ts'
import type { Project } from './project.ts'

export interface Site extends Units {
  /** Null on a local grid. */
  crs: Crs | null
  /** Whether the user or a file has stated the unit of elevations. Otherwise it follows that of x and y. */
  verticalStated: boolean
  /** Made by the example's generator, not drilled. */
  synthetic: boolean
}

export function readSite({ db }: Project): Site {
  const row = db
    .prepare(
      'SELECT crs, horizontal_unit AS horizontalUnit, vertical_unit AS verticalUnit, vertical_stated AS verticalStated, synthetic FROM site',
    )
    .get() as Units & { crs: string | null; synthetic: number; verticalStated: number }
  return {
    ...row,
    crs: row.crs === null ? null : (JSON.parse(row.crs) as Crs),
    verticalStated: row.verticalStated === 1,
    synthetic: row.synthetic === 1,
  }
}

export function updateSite(project: Project, changes: Partial<Site>): void {
  const { crs, horizontalUnit, verticalUnit, verticalStated, synthetic } = { ...readSite(project), ...changes }
  project.db
    .prepare('UPDATE site SET crs = ?, horizontal_unit = ?, vertical_unit = ?, vertical_stated = ?, synthetic = ?')
    .run(crs && JSON.stringify(crs), horizontalUnit, verticalUnit, Number(verticalStated), Number(synthetic))
}

export function readUnits(project: Project): Units {
  const { horizontalUnit, verticalUnit } = readSite(project)
  return { horizontalUnit, verticalUnit }
}

export function isSameSite(first: Site, second: Site): boolean {
  return JSON.stringify(first) === JSON.stringify(second)
}
