// The AGS groups that hold boreholes, as tables whose layouts are known.
import { greatest } from 'd3-array'
import type { Columns, TableField, TableKind } from '../../../boreholes/table-kinds.ts'
import { note, UserError } from '../../../common/notes.ts'
import { isBlank, roughNumber } from '../numbers.ts'
import { describeColumns, type Table } from '../table.ts'
import type { AgsGroup } from './groups.ts'
import { propertyName } from './results.ts'

/** For each field, the ends of the headings that may hold it, best first. The group's name is their usual start. */
type Headings = Partial<Record<TableField, string[]>>

const HOLE: Headings = { hole_id: ['LOCA_ID', 'HOLE_ID'] }
const COLLAR: Headings = { z: ['GL', 'LOCZ'], azimuth: ['ORNT'], dip: ['INCL'] }
const POSITIONS: Headings[] = [
  { x: ['NATE'], y: ['NATN'] },
  { x: ['LOCX'], y: ['LOCY'] },
  { longitude: ['LON'], latitude: ['LAT'] },
]
const WATER: [TableKind, Headings] = ['water', { water_depth: ['DPTH', 'DEP'] }]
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
  ['HORN', ['surveys', { depth: ['TOP'], azimuth: ['ORNT'], dip: ['INCL'] }]],
  ['WSTG', WATER],
  ['WSTK', WATER],
])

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

function tableOf(file: string, group: AgsGroup): Table | undefined {
  const { name, headings, units, rows } = group
  const results = headings.map((heading, at) =>
    isFilled(group, at) ? propertyName(heading, String(units[at] ?? '')) : undefined,
  )
  const properties = [...results.keys()].filter((at) => results[at] !== undefined)
  const [kind, wanted] = GROUPS.get(name) ?? ['samples', TEST_DEPTHS]
  if (rows.length === 0 || (kind === 'samples' && properties.length === 0)) return undefined
  const columns = {
    ...columnsOf(group, HOLE),
    ...(kind === 'collars' && positionOf(group)),
    ...columnsOf(group, wanted),
  }
  if (kind === 'surveys') {
    if (!('dip' in columns) || rows.every(({ cells }) => Math.abs(roughNumber(cells[columns.dip ?? -1]) || 90) === 90))
      return undefined
  }
  const headers = headings.map((heading, at) => results[at] ?? heading)
  return {
    file,
    name,
    rows,
    hasHeader: true,
    columns: describeColumns(headers, units, rows),
    layout: { kind, columns, properties },
  }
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
  const tables = groups.flatMap((group) => tableOf(file, group) ?? [])
  const names = [...new Set(groups.map(({ name }) => name))]
  if (tables.length === 0)
    throw new UserError(
      'no-data',
      `${file} holds no holes, strata or test results. Its groups are: ${names.join(', ') || 'none'}.`,
    )
  const legend = legendOf(groups)
  const unused = names.filter(
    (name) => !/^(PROJ|ABBR|DICT|TRAN|TYPE|UNIT|FILE)$/.test(name) && tables.every((table) => table.name !== name),
  )
  const remarks =
    unused.length > 0
      ? [note('unused-groups', `These groups of the file hold nothing that is used: ${unused.join(', ')}.`)]
      : []
  return tables.map((table, index) => ({ ...table, legend, remarks: index === 0 ? remarks : [] }))
}
