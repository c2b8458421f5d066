import { hasRows, logTable, type DataTable } from './data-tables.ts'
import { nextEdit } from './history.ts'
import type { Project } from './project.ts'
import { readSite, type Site } from './site.ts'

/** What the app needs to know of a project in every view. */
export interface Overview {
  site: Site
  has: Record<'collars' | 'intervals' | 'picks' | 'sections' | 'readings' | 'strikes', boolean>
  /** The commands that have a run. */
  runKinds: string[]
  /** The labels of the edits that undo and redo would act on. */
  undo?: string
  redo?: string
  isReadOnly: boolean
  /** Differs whenever the data or the runs do. */
  revision: string
}

export interface FoundHole {
  holeId: string
  x: number | null
  y: number | null
}

const HOLES_FOUND = 8

const REVISION = `SELECT concat((SELECT group_concat(revision) FROM revisions), (SELECT group_concat(concat(id, name, chosen)) FROM runs))`

export function readOverview(project: Project): Overview {
  const { db } = project
  const holds = (table: DataTable | 'sections'): boolean => hasRows(project, table)
  return project.read(() => ({
    site: readSite(project),
    has: {
      collars: holds('collars'),
      intervals: holds('intervals'),
      picks: holds('picks'),
      sections: holds('sections'),
      readings: holds('water_readings'),
      strikes: holds('water_strikes'),
    },
    runKinds: db.prepare<[], string>('SELECT DISTINCT kind FROM runs').pluck().all(),
    revision: db.prepare(REVISION).pluck().get() as string,
    isReadOnly: !project.isWritable(),
    undo: nextEdit(db, 'undo')?.label,
    redo: nextEdit(db, 'redo')?.label,
  }))
}

/** The holes whose IDs hold the text, closest match first. */
export function findHoles({ db }: Project, { text }: { text: string }): FoundHole[] {
  return db
    .prepare<object, FoundHole>(
      `SELECT hole_id AS holeId, x, y FROM collars WHERE instr(lower(hole_id), lower(:text)) GROUP BY hole_id
       ORDER BY hole_id <> :text, instr(lower(hole_id), lower(:text)), length(hole_id), hole_id LIMIT ${HOLES_FOUND}`,
    )
    .all({ text })
}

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
