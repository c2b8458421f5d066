import { sum } from 'd3-array'
import { assembleHoles, type Hole } from '../boreholes/holes.ts'
import type { HolePath } from '../boreholes/path.ts'
import type { BoreholeRecords, Collar, HorizonPick, Interval, Sample, Stored, Survey } from '../boreholes/records.ts'
import { pathsOfHoles, topPosition } from '../boreholes/tops.ts'
import { verticalScale } from '../common/units.ts'
import type { Point2 } from '../geometry/points.ts'
import { cached } from './cache.ts'
import { curveSamples } from './curves.ts'
import { hasRows, insertRows, logTable, selectRows, updateRows, type DataTable } from './data-tables.ts'
import type { Project } from './project.ts'
import { readSite } from './site.ts'

/** The tables behind the holes and the picks, for the digest of a run that uses them. */
export const HOLE_TABLES: string[] = ['site', 'collars', 'intervals', 'units', 'samples', 'curves', 'surveys']
export const PICK_TABLES: string[] = ['site', 'picks']

/** What the models go by: results that the user has excluded are left out. */
export function readRecords(project: Project): BoreholeRecords {
  const { db } = project
  const select = <Row>(columns: string, table: string): Row[] =>
    db.prepare<[], Row>(`SELECT hole_id AS holeId, ${columns} FROM ${table}`).all()
  const intervals = select<Interval>('from_depth AS "from", to_depth AS "to", stratum, lithology', logTable(project))
  return {
    collars: select<Collar>('x, y, z, ground', 'collars'),
    intervals,
    samples: [
      ...select<Sample>('depth, property, value, bound', 'samples WHERE excluded IS NULL'),
      ...curveSamples(project, intervals),
    ],
    surveys: select<Survey>('depth, azimuth, dip', 'surveys'),
  }
}

/** Roughly, for an interval or a sample. */
const ROW_BYTES = 120

export function readHoles(project: Project): Hole[] {
  const bytes = (holes: Hole[]): number =>
    ROW_BYTES * sum(holes, (hole) => 4 + hole.intervals.length + hole.samples.length)
  return project.read(() =>
    cached(project, 'holes', { tables: HOLE_TABLES, bytes }, () =>
      assembleHoles(readRecords(project), verticalScale(readSite(project))),
    ),
  )
}

export function insertRecords(project: Project, records: Partial<BoreholeRecords & { picks: HorizonPick[] }>): void {
  for (const table of ['collars', 'intervals', 'samples', 'surveys', 'picks'] as const) {
    insertRows(project, table, records[table] ?? [])
  }
}

export function readPaths(project: Project): (holeId: string) => HolePath | undefined {
  return pathsOfHoles(selectRows(project, 'collars'), selectRows(project, 'surveys'), verticalScale(readSite(project)))
}

/** Moves each formation top to where its hole now is. Call it in any edit of collars, surveys or units. */
export function relocateTops(project: Project): void {
  const tops = selectRows(project, 'picks', ['keeps', ['depth', 'level']])
  if (tops.length === 0) return
  const pathOf = readPaths(project)
  const moved = tops.flatMap((top) => {
    const path = pathOf(top.holeId ?? '')
    const [x, y, z] = path ? topPosition(path, top.keeps === 'depth' ? top.depth : null, top.z) : [top.x, top.y, top.z]
    return Number.isNaN(z) || (x === top.x && y === top.y && z === top.z) ? [] : [{ ...top, x, y, z }]
  })
  updateRows(project, 'picks', moved)
}

/** Enough of the holes and picks to find their middle by. */
export function readSomePositions({ db }: Project): { x: number; y: number }[] {
  return db
    .prepare<[], { x: number; y: number }>('SELECT x, y FROM collars UNION ALL SELECT x, y FROM picks LIMIT 2000')
    .all()
}

export function readPickPositions({ db }: Project): Point2[] {
  return db.prepare<[], Point2>('SELECT DISTINCT x, y FROM picks').raw().all()
}

export function readHolePositions({ db }: Project): Map<string, Point2> {
  const rows = db.prepare<[], [string, number, number]>('SELECT hole_id, x, y FROM collars').raw().all()
  return new Map(rows.map(([holeId, x, y]) => [holeId, [x, y]]))
}

/** By hole and then by depth. The project can do nothing else until the last is taken. */
export function streamSpans({ db }: Project): Iterable<Stored<Pick<Interval, 'holeId' | 'from' | 'to'>>> {
  const sql = 'SELECT id, hole_id AS holeId, from_depth AS "from", to_depth AS "to" FROM intervals ORDER BY 2, 3, 4'
  return db.prepare<[], Stored<Interval>>(sql).iterate()
}

/** The holes that have rows in this table and no collar, each with its first row. */
export function findOrphans({ db }: Project, table: DataTable): { holeId: string; row: number; count: number }[] {
  const sql = `SELECT hole_id AS holeId, min(id) AS row, count(*) AS count FROM ${table} GROUP BY hole_id
    HAVING hole_id NOT IN (SELECT hole_id FROM collars)`
  return db.prepare(sql).all() as never
}

/** Each hole's deepest sample, and the base of its log. */
export function deepestSamples({ db }: Project): { holeId: string; row: number; depth: number; base: number | null }[] {
  const sql = `SELECT hole_id AS holeId, id AS row, max(depth) AS depth,
    (SELECT max(to_depth) FROM intervals WHERE intervals.hole_id = samples.hole_id) AS base FROM samples GROUP BY hole_id`
  return db.prepare(sql).all() as never
}

/** Of the holes that have a collar or a log. */
export function readHoleIds({ db }: Project): string[] {
  return db.prepare<[], string>('SELECT hole_id FROM collars UNION SELECT hole_id FROM intervals').pluck().all()
}

/** Of the holes that have a level: those where water was read or, on a site with no readings, struck. */
export function countWetHoles(project: Project): number {
  const table = hasRows(project, 'water_readings') ? 'water_readings' : 'water_strikes'
  const sql = `SELECT count(*) FROM collars WHERE coalesce(z, ground) NOT NULL AND hole_id IN (SELECT hole_id FROM ${table} WHERE depth NOT NULL)`
  return project.db.prepare<[], number>(sql).pluck().get() ?? 0
}

/** A group of an AGS file, as it was written. */
export interface GroupContent {
  headings: string[]
  units: (string | number)[]
  rows: (string | number)[][]
}

export function listAgsGroups({ db }: Project): { id: number; file: string; name: string }[] {
  return db.prepare('SELECT id, file, name FROM ags_groups ORDER BY file, name').all() as never
}
