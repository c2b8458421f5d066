// GEF, the Dutch and Belgian exchange format: one cone test or one borehole a file.
import type { TableLayout } from '../../boreholes/table-kinds.ts'
import { bareName } from '../../common/file-names.ts'
import { UserError } from '../../common/notes.ts'
import { tidyText } from '../../common/text.ts'
import { isNumeric } from './numbers.ts'
import type { Row, SheetCell } from './sheet.ts'
import { headedTable, type Table } from './table.ts'

/** The columns of a cone test that are kept, by their quantity numbers. */
const CONE_QUANTITIES = new Map([
  [2, 'Cone resistance'],
  [3, 'Sleeve friction'],
  [4, 'Friction ratio'],
  [6, 'Pore pressure u2'],
  [13, 'Corrected cone resistance'],
])
const [PENETRATION, CORRECTED_DEPTH] = [1, 11]
const [AREA_RATIO, PREDRILLED, WATER_DEPTH] = [3, 13, 14]

/** GEF's own codes for a CRS. Newer files give an EPSG code. */
const CRS_CODES = new Map([
  [1, 4326],
  [31000, 28992],
  [32000, 31370],
])

/** The main soil of a code to NEN 5104, by its first letter. */
const SOILS = new Map(Object.entries({ G: 'Gravel', K: 'Clay', L: 'Loam', V: 'Peat', Z: 'Sand' }))

/** The values of each line that has this keyword. */
type Header = (keyword: string) => string[][]

interface Contents {
  file: string
  holeId: string
  header: Header
  records: Row[]
}

export function isGef(text: string): boolean {
  return /^\s*#GEFID\s*=/i.test(text.slice(0, 200))
}

function columnOf(
  { header }: Contents,
  quantity: number,
): { unit: string; valueIn: (cells: SheetCell[]) => SheetCell } | undefined {
  const [number, unit] = header('COLUMNINFO').find((info) => Number(info.at(-1)) === quantity) ?? []
  if (number === undefined) return undefined
  const blank = Number(header('COLUMNVOID').find(([column]) => column === number)?.[1])
  const at = Number(number) - 1
  return {
    unit: unit.replace(/\s*\(.*/, '').replace(/^mpa$/i, 'MPa'),
    valueIn(cells) {
      const value = Number(cells[at] || NaN)
      return value === blank ? '' : Number.isNaN(value) ? (cells[at] ?? '') : value
    },
  }
}

function collarTable({ file, holeId, header }: Contents): Table[] {
  const [[code, x, y] = []] = header('XYID')
  if (y === undefined) return []
  const epsg = CRS_CODES.get(Number(code)) ?? (Number(code) >= 2000 ? Number(code) : undefined)
  const rows = [
    {
      line: 1,
      cells: [holeId, ...[x, y, header('ZID')[0]?.[1] ?? ''].map((text) => (isNumeric(text) ? Number(text) : text))],
    },
  ]
  const layout: TableLayout = { kind: 'collars', columns: { hole_id: 0, x: 1, y: 2, z: 3 }, properties: [] }
  const table = headedTable({ file, name: 'header', rows }, ['TESTID', 'XYID x', 'XYID y', 'ZID'], ['', '', '', 'm'])
  return [{ ...table, layout, crs: epsg === undefined ? undefined : `EPSG:${epsg}` }]
}

function coneTable(contents: Contents): Table {
  const { file, holeId, header, records } = contents
  const variable = (number: number): number | undefined => {
    const text = header('MEASUREMENTVAR').find(([own]) => Number(own) === number)?.[1]
    return isNumeric(text) ? Number(text) : undefined
  }
  const [length, corrected] = [PENETRATION, CORRECTED_DEPTH].map((quantity) => columnOf(contents, quantity))
  const curves = [...CONE_QUANTITIES].flatMap(([quantity, name]) => {
    const column = columnOf(contents, quantity)
    return column ? { ...column, name: `${name} (${column.unit})` } : []
  })
  const predrilled = variable(PREDRILLED) ?? 0
  const rows: Row[] = []
  for (const { line, cells } of records) {
    const vertical = corrected?.valueIn(cells) ?? ''
    const written = vertical === '' ? (length?.valueIn(cells) ?? '') : vertical
    const depth = typeof written === 'number' ? Math.abs(written) : written
    const values = curves.map(({ valueIn }) => valueIn(cells))
    // In the predrilled hole the cone meets only backfill.
    if (values.some((value) => value !== '') && !(Number(depth) < predrilled))
      rows.push({ line, cells: values.toSpliced(0, 0, holeId, depth) })
  }
  return {
    ...headedTable({ file, rows }, [
      'TESTID',
      `depth (${(corrected ?? length)?.unit ?? 'm'})`,
      ...curves.map(({ name }) => name),
    ]),
    layout: { kind: 'curves', columns: { hole_id: 0, depth: 1 }, properties: curves.map((_, at) => 2 + at) },
    cone: { areaRatio: variable(AREA_RATIO), waterDepth: variable(WATER_DEPTH) },
  }
}

function boreTable(contents: Contents): Table {
  const { file, holeId, header, records } = contents
  const ends = [1, 2].map((quantity) => columnOf(contents, quantity))
  const legend = new Map<string, string>()
  const rows = records.map(({ line, cells }) => {
    const words = cells
      .slice(header('COLUMNINFO').length)
      .map((cell) => tidyText(String(cell).replace(/^\s*'|'\s*$/g, '')))
    const code = words[0]?.split(' ')[0] ?? ''
    const soil = /^.([a-z]\w*)?$/.test(code) ? SOILS.get(code[0]) : undefined
    legend.set(code, code === 'NBE' ? 'Not recorded' : (soil ?? ''))
    return {
      line,
      cells: [holeId, ...ends.map((end) => end?.valueIn(cells) ?? ''), code, words.filter(Boolean).join('; ')],
    }
  })
  return {
    ...headedTable({ file, rows }, ['TESTID', `from (${ends[0]?.unit ?? 'm'})`, 'to', 'soil code', 'description']),
    layout: { kind: 'intervals', columns: { hole_id: 0, from: 1, to: 2, legend: 3, description: 4 }, properties: [] },
    legend,
  }
}

export function gefTables(file: string, text: string): Table[] {
  const lines = text.split('\n')
  const end = lines.findIndex((line) => /^\s*#EOH/i.test(line))
  if (end < 0) throw new UserError('damaged-file', `${file} is cut short: its GEF header has no end.`)
  const entries = Map.groupBy(lines.slice(0, end), (line) => line.split('=')[0].replace('#', '').trim().toUpperCase())
  const written = (keyword: string): string[] =>
    entries.get(keyword)?.map((line) => line.slice(line.indexOf('=') + 1).trim()) ?? []
  const header: Header = (keyword) => written(keyword).map((values) => values.split(/\s*,\s*/))
  const [[separator], [ending]] = [written('COLUMNSEPARATOR'), written('RECORDSEPARATOR')]
  const records: Row[] = []
  for (let line = end + 2; line <= lines.length; line++) {
    for (const record of ending ? lines[line - 1].split(ending) : [lines[line - 1]]) {
      if (record.trim() !== '')
        records.push({ line, cells: separator ? record.split(separator) : (record.match(/'[^']*'|\S+/g) ?? []) })
    }
  }
  const contents = { file, holeId: written('TESTID')[0] || bareName(file), header, records }
  const report = [...written('REPORTCODE'), ...written('PROCEDURECODE')].join(' ')
  if (!/cpt|bore/i.test(report) && report !== '')
    throw new UserError(
      'unread-format',
      `${file} is a ${report.split(',')[0]}. Of GEF, only cone tests and boreholes are read.`,
    )
  return [...collarTable(contents), /bore/i.test(report) ? boreTable(contents) : coneTable(contents)]
}
