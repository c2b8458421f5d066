import type { CountedLabel } from '../boreholes/near-duplicates.ts'
import type { LabelKind } from '../boreholes/table-kinds.ts'
import { DOWNHOLE_TABLES, logTable } from './data-tables.ts'
import { carryOverStrata, TABLES_BY_HORIZON } from './horizons.ts'
import type { Project } from './project.ts'

type Use = [table: string, column: string, where?: string]

/** Everywhere that each sort of name is stored. The first is where the data has it. */
const USES: Record<LabelKind | 'hole', Use[]> = {
  stratum: [
    ['intervals', 'stratum'],
    ['units', 'stratum'],
    ['overrides', 'stratum'],
    ['legend', 'name', "kind = 'stratum'"],
    ['group_members', 'label'],
    ['strata_order', 'stratum'],
    ['interpretation', 'stratum'],
    ['faults', 'youngest_stratum'],
  ],
  lithology: [
    ['intervals', 'lithology'],
    ['units', 'lithology'],
    ['overrides', 'lithology'],
    ['legend_codes', 'lithology'],
    ['legend', 'name', "kind = 'lithology'"],
    [
      'group_members',
      'label',
      'label NOT IN (SELECT stratum FROM intervals WHERE stratum NOT NULL UNION SELECT stratum FROM units WHERE stratum NOT NULL)',
    ],
  ],
  horizon: ['picks', ...TABLES_BY_HORIZON].map((table) => [table, 'horizon']),
  property: [
    ['samples', 'property'],
    ['curves', 'property'],
    ['property_grids', 'property'],
  ],
  hole: ['collars', ...DOWNHOLE_TABLES, 'picks', 'excluded_picks'].map((table) => [table, 'hole_id']),
}

export function countLabels(project: Project, kind: LabelKind): CountedLabel[] {
  const [[first, column]] = USES[kind]
  const table =
    kind === 'property'
      ? '(SELECT property FROM samples UNION ALL SELECT property FROM curves)'
      : first === 'intervals'
        ? logTable(project)
        : first
  const sql = `SELECT ${column} AS label, count(*) AS count FROM ${table} WHERE label NOT NULL GROUP BY label ORDER BY label COLLATE NOCASE`
  return project.db.prepare<[], CountedLabel>(sql).all()
}

/** What the user has made of each name that a file gave. A name that is in use again stands for itself. */
export function readRenames(project: Project, kind: LabelKind): Map<string, string> {
  const select = project.db.prepare<[string], [string, string]>(
    'SELECT written, name FROM renames WHERE kind = ? ORDER BY id',
  )
  const renames = new Map(select.raw().all(kind))
  if (renames.size > 0) for (const { label } of countLabels(project, kind)) renames.delete(label)
  return renames
}

function recordRenames({ db }: Project, kind: LabelKind, labels: string[], into: string): void {
  const values = { kind, into, labels: JSON.stringify(labels) }
  db.prepare(
    'UPDATE renames SET name = :into WHERE kind = :kind AND name IN (SELECT value FROM json_each(:labels))',
  ).run(values)
  db.prepare('INSERT INTO renames (kind, written, name) SELECT :kind, value, :into FROM json_each(:labels)').run(values)
}

/** Where the new name already has a colour or a place in the order, it keeps its own. */
export function relabel(project: Project, kind: LabelKind | 'hole', labels: string[], into: string): void {
  const { db } = project
  if (kind !== 'hole') recordRenames(project, kind, labels, into)
  if (kind === 'stratum') carryOverStrata(project, labels, into)
  for (const [table, column, where = 'true'] of USES[kind]) {
    const rows = `${where} AND ${column} IN (SELECT value FROM json_each(:labels)) AND ${column} <> :into`
    const values = { labels: JSON.stringify(labels), into }
    db.prepare(`UPDATE OR IGNORE ${table} SET ${column} = :into WHERE ${rows}`).run(values)
    db.prepare(`DELETE FROM ${table} WHERE ${rows}`).run(values)
  }
}
