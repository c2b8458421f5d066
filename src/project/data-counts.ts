import { logTable } from './data-tables.ts'
import type { Project } from './project.ts'

const COUNTS: Record<string, string> = {
  Holes: 'count(*) FROM collars',
  'Logged intervals': 'count(*) FROM intervals',
  'Length logged': 'round(total(to_depth - from_depth)) FROM intervals',
  Strata: 'count(DISTINCT stratum) FROM logs',
  Lithologies: 'count(DISTINCT lithology) FROM logs',
  'Measured values': 'count(*) FROM samples',
  'Cone and geophysical curves': 'count(*) FROM curves',
  'Water readings': 'count(*) FROM water_readings',
  'Holes with a survey': 'count(DISTINCT hole_id) FROM surveys',
  Picks: 'count(*) FROM picks',
  'Picked horizons': 'count(DISTINCT horizon) FROM picks',
}

export function countRows(project: Project): [name: string, count: number][] {
  return Object.entries(COUNTS).map(([name, sql]) => [
    name,
    project.db
      .prepare(`WITH logs AS (SELECT * FROM ${logTable(project)}) SELECT ${sql}`)
      .pluck()
      .get() as number,
  ])
}
