import type { RockClass } from '../layers/voxels.ts'
import { cached } from './cache.ts'
import type { Project } from './project.ts'

/** What the user has chosen for one label; null keeps the default. */
export interface LegendRow {
  kind: 'stratum' | 'lithology'
  name: string
  colour: string | null
  pattern: string | null
}

/** Every pair of labels in the logs, in the order in which they first came. Finding them reads every interval. */
export function readLoggedClasses(project: Project): RockClass[] {
  const select = 'SELECT stratum, lithology FROM intervals GROUP BY 1, 2 ORDER BY min(id)'
  return cached(project, 'logged classes', { tables: ['intervals'] }, () =>
    project.db.prepare<[], RockClass>(select).all(),
  )
}

export function readLegendRows({ db }: Project): LegendRow[] {
  return db.prepare<[], LegendRow>('SELECT kind, name, colour, pattern FROM legend').all()
}

export function writeLegendRow({ db }: Project, row: LegendRow): void {
  db.prepare('REPLACE INTO legend (kind, name, colour, pattern) VALUES (:kind, :name, :colour, :pattern)').run(row)
}
