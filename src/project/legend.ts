import { makeLegend, type Legend, type LegendEdit } from '../drawing/legend/legend.ts'
import type { RockClass } from '../layers/voxels.ts'
import { cached } from './cache.ts'
import { logTable } from './data-tables.ts'
import { readRenames } from './labels.ts'
import type { Project } from './project.ts'

/** Every pair of labels in the logs, in the order in which they first came. Finding them reads every interval. */
export function readLoggedClasses(project: Project): RockClass[] {
  const select = `SELECT stratum, lithology FROM ${logTable(project)} GROUP BY 1, 2 ORDER BY min(id)`
  return cached(project, 'logged classes', { tables: ['intervals', 'units'] }, () =>
    project.db.prepare<[], RockClass>(select).all(),
  )
}

/** A new name takes the look of the label that it replaced. */
function readAssignedLooks(project: Project): Legend {
  const select = project.db
    .prepare<[string], string>('SELECT look FROM assigned_looks WHERE kind = ? ORDER BY rowid')
    .pluck()
  const renames = { stratum: readRenames(project, 'stratum'), lithology: readRenames(project, 'lithology') }
  function keysOf<Key extends { name: string }>(kind: LegendEdit['kind']): Key[] {
    const keys = select.all(kind).map((look) => JSON.parse(look) as Key)
    const renamed = keys.flatMap((key) =>
      renames[kind].has(key.name) ? { ...key, name: renames[kind].get(key.name) } : [],
    )
    return [...keys, ...renamed.reverse()]
  }
  const follow = (name: string, _at: number, all: string[]): string => {
    const renamed = renames.lithology.get(name) ?? name
    return all.includes(renamed) ? name : renamed
  }
  return {
    strata: keysOf<Legend['strata'][number]>('stratum').map((key) => ({
      ...key,
      lithologies: key.lithologies.map(follow),
    })),
    lithologies: keysOf('lithology'),
  }
}

/** Call it before each edit, so that no change to the logs recolours a label that the user has seen. */
export function keepAssignedLooks(project: Project): void {
  const { strata, lithologies } = makeLegend(readLoggedClasses(project), [], readAssignedLooks(project))
  const keep = project.db.prepare(
    'INSERT INTO assigned_looks VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET look = excluded.look WHERE look <> excluded.look',
  )
  for (const key of strata) keep.run('stratum', key.name, JSON.stringify(key))
  for (const key of lithologies) keep.run('lithology', key.name, JSON.stringify(key))
}

/** What the user has chosen; null keeps the assigned look. */
export function readLegendEdits({ db }: Project): LegendEdit[] {
  return db.prepare<[], LegendEdit>('SELECT kind, name, colour, pattern FROM legend').all()
}

export function writeLegendEdit({ db }: Project, edit: LegendEdit): void {
  db.prepare('REPLACE INTO legend (kind, name, colour, pattern) VALUES (:kind, :name, :colour, :pattern)').run(edit)
}

/** Of the labels in the logs, then of `others`, which may have left them. */
export function readLooks(project: Project, others: RockClass[] = []): Legend {
  return makeLegend([...readLoggedClasses(project), ...others], readLegendEdits(project), readAssignedLooks(project))
}
