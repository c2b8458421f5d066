// The AGS groups that hold boreholes, as tables whose layouts are known.
import { greatest } from 'd3-array'
import type { Columns, TableField, TableKind } from '../../../boreholes/table-kinds.ts'
import { note, UserError } from '../../../common/notes.ts'
import { counted } from '../../../common/text.ts'
import { plainKey } from '../../../common/words.ts'
import { isBlank, roughNumber } from '../numbers.ts'
import type { AgsGroup, Row } from '../sheet.ts'
import { headedTable, type Table } from '../table.ts'
import { LOG_NAMES, propertyName, withRefusals } from './results.ts'
import { waterTable } from './water.ts'

/** For each field, the ends of the headings that may hold it, best first. The group's name is their usual start. */
type Headings = Partial<Record<TableField, string[]>>

const HOLE: Headings = { hole_id: ['LOCA_ID', 'HOLE_ID'] }
const COLLAR: Headings = { z: ['GL', 'LOCZ'], azimuth: ['ORNT'], dip: ['INCL'] }
const POSITIONS: Headings[] = [
  { x: ['NATE'], y: ['NATN'] },
  { x: ['LOCX'], y: ['LOCY'] },
  { longitude: ['LON'], latitude: ['LAT'] },
]
const SPAN: Headings = { from: ['TOP', 'FROM'], to: ['BASE', 'BOT', 'TO'] }
const CONE: [TableKind, Headings] = ['curves', { depth: ['DPTH'] }]

const TEST_DEPTHS: Headings = { depth: ['DPTH', 'SPEC_DPTH'], from: ['TOP', 'SAMP_TOP'], to: ['BASE', 'BOT'] }

const GROUPS = new Map<string, [TableKind, Headings]>([
  ['LOCA', ['collars', COLLAR]],
  ['HOLE', ['collars', COLLAR]],
  [
    'GEOL',
    [
      'intervals',
      { from: ['TOP'], to: ['BASE'], stratum: ['GEOL', 'FORM', 'BGS'], description: ['DESC'], legend: ['LEG'] },
    ],
  ],
  ['HORN', ['surveys', { depth: ['TOP'], to: ['BASE'], azimuth: ['ORNT'], dip: ['INCL'] }]],
  ['SCPT', CONE],
  ['STCN', CONE],
])

/** These have tops and bases, but tell of the work and not of the ground. */
const WORKS = /^(SAMP|BKFL|PIPE|HDPH|CHIS|FLSH|DOBS|DREM|WADD|WINS|CDIA|HDIA|MON.)$/

/** The national grids, by what LOCA_GREF calls them. */
const GRIDS: [RegExp, number][] = [
  [/^(osgb(36|1936)?|bng|britishnationalgrid)$/, 27700],
  [/^(osi|osni|irishgrid)$/, 29903],
  [/^(itm|irishtransversemercator)$/, 2157],
  [/^hk(19)?80(grid)?$/, 2326],
  [/^nztm(2000)?$/, 2193],
  [/^svy21$/, 3414],
]

function isFilled({ rows }: AgsGroup, column: number): boolean {
  return rows.some(({ cells }) => !isBlank(cells[column]))
}

function columnsOf(group: AgsGroup, wanted: Headings): Columns {
  const found = Object.entries(wanted).flatMap(([field, ends]) => {
    const present = ends.map((end) => group.headings.indexOf(end.includes('_') ? end : `${group.name}_${end}`))
    const column = present.find((at) => at >= 0 && isFilled(group, at))
    return column === undefined ? [] : [[field, column]]
  })
  return Object.fromEntries(found) as Columns
}

/** The national grid, unless only the local grid or the latitudes place any hole. */
function positionOf(group: AgsGroup): Columns {
  const pairs = POSITIONS.map((headings) => columnsOf(group, headings)).filter((pair) => Object.keys(pair).length === 2)
  const placesAny = (pair: Columns): number =>
    Number(
      group.rows.some(({ cells }) =>
        Object.values(pair).every((column) => !isBlank(cells[column]) && roughNumber(cells[column]) !== 0),
      ),
    )
  return greatest(pairs, placesAny) ?? {}
}

/** A table for each grid that the holes are on. Those that name none are on the commonest. */
function byGrid(table: Table, headings: string[]): Table[] {
  const column = headings.findIndex((heading) => heading.endsWith('_GREF'))
  const written = ({ cells }: Row): string => (isBlank(cells[column]) ? '' : String(cells[column]))
  const usual = greatest(
    Map.groupBy(table.rows.map(written).filter(Boolean), String).values(),
    ({ length }) => length,
  )?.[0]
  if (!usual || !headings[table.layout?.columns.x ?? -1]?.endsWith('_NATE')) return [table]
  return Array.from(
    Map.groupBy(table.rows, (row) => (written(row) || usual).toUpperCase()),
    ([grid, rows]) => {
      const key = plainKey(grid)
      const code = /^(?:epsg)?(\d{4,5})$/.exec(key)?.[1] ?? GRIDS.find(([names]) => names.test(key))?.[1]
      const fixes = [{ when: 'If they are not in the project’s CRS', input: { crs: null } }]
      const remarks = [
        note('unknown-grid', `The grid of ${counted(rows.length, 'hole')} is "${grid}", which names no known CRS.`, {
          fixes,
        }),
      ]
      return code ? { ...table, rows, crs: `EPSG:${code}` } : { ...table, rows, remarks }
    },
  )
}

function tablesOf(file: string, group: AgsGroup): Table[] {
  const { name, headings, units, rows } = group
  const filled = [...headings.keys()].filter((at) => isFilled(group, at))
  const results = headings.map((heading, at) =>
    filled.includes(at) ? propertyName(heading, String(units[at] ?? '')) : undefined,
  )
  const properties = filled.filter((at) => results[at] !== undefined)
  const [kind, wanted] = GROUPS.get(name) ?? (properties.length > 0 ? ['samples', TEST_DEPTHS] : ['other-logs', SPAN])
  const columns = {
    ...columnsOf(group, HOLE),
    ...(kind === 'collars' && positionOf(group)),
    ...columnsOf(group, wanted),
  }
  const isOwn = (at: number): boolean =>
    !Object.values(columns).includes(at) && !/^(FILE_|SAMP_|SPEC_)/.test(headings[at])
  const logs =
    name === 'CORE' && kind === 'samples'
      ? properties
      : kind === 'other-logs' || name === 'GEOL'
        ? filled.filter(isOwn)
        : []
  if (kind === 'other-logs' && (WORKS.test(name) || logs.length === 0 || !('from' in columns && 'hole_id' in columns)))
    return []
  if (kind === 'surveys' && rows.every(({ cells }) => Math.abs(roughNumber(cells[columns.dip ?? -1]) || 90) === 90))
    return []
  const headers = headings.map((heading, at) => results[at] ?? LOG_NAMES.get(heading) ?? heading)
  const table = {
    ...headedTable(
      { file, name, rows },
      headers,
      kind === 'curves' ? units.map((unit, at) => (results[at] ? '' : unit)) : units,
    ),
    layout: { kind, columns, properties, logs },
    consulted: filled.filter((at) => /_GREF$|^ISPT_(MAIN|NPEN|REP|INC\d|PEN\d)$/.test(headings[at])),
  }
  return kind === 'collars' ? byGrid(table, headings) : [table]
}

function legendOf(groups: AgsGroup[]): Map<string, string> {
  const entries = groups
    .filter(({ name }) => name === 'ABBR')
    .flatMap(({ headings, rows }) =>
      rows.map(({ cells }) =>
        ['HDNG', 'CODE', 'DESC'].map((end) => String(cells[headings.indexOf(`ABBR_${end}`)] ?? '')),
      ),
    )
  return new Map(
    entries.filter(([heading]) => heading === 'GEOL_LEG').map(([, code, description]) => [code, description]),
  )
}

export function agsTables(file: string, groups: AgsGroup[]): Table[] {
  if (groups.every(({ rows }) => rows.length === 0))
    throw new UserError('no-data', `${file} holds no AGS group with any data.`)
  const tables = groups
    .flatMap(
      (group) => waterTable(file, group, groups) ?? tablesOf(file, group.name === 'ISPT' ? withRefusals(group) : group),
    )
    .filter(({ rows }) => rows.length > 0)
  const legend = legendOf(groups)
  const remarks = [
    note('groups-only', 'it holds no holes, logs or results that are used. Its groups are kept as tables.'),
  ]
  if (tables.length === 0) return [{ file, rows: [], columns: [], hasHeader: false, groups, remarks }]
  return tables.map((table) => ({ ...table, legend, groups }))
}
