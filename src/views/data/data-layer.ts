import { UserError } from '../../common/notes.ts'
import { remembered } from '../../common/remembered.ts'
import { inQuotes } from '../../common/text.ts'
import { colourAllocator } from '../../drawing/legend/palette.ts'
import { numberColumn, textColumn } from '../../layers/columns.ts'
import type { Column, FeatureLayer } from '../../layers/layer.ts'
import type { Style } from '../../layers/style.ts'
import { listAgsGroups, type GroupContent } from '../../project/boreholes.ts'
import { selectCurves } from '../../project/curves.ts'
import { columnValues, selectRows, SHOWN_COLUMNS, type DataTable } from '../../project/data-tables.ts'
import type { Project } from '../../project/project.ts'

const HOLE_STYLE: Style = {
  colouring: { kind: 'single', colour: '#2f3e4e' },
  outline: '#ffffff',
  size: 7,
  labelColumn: 'hole_id',
}

/** These are written only where some row has one. */
const EXTRAS = new Set([
  'collars ground',
  'intervals description',
  'intervals legend',
  'intervals derived',
  'picks hole_id',
  'water_strikes rose_to',
])

function readColumns(project: Project, table: DataTable): Column[] {
  return SHOWN_COLUMNS[table].flatMap((column): Column[] => {
    const [{ name, type }, values] = [column, columnValues(project, table, column)]
    if (EXTRAS.has(`${table} ${name}`) && values.every((value) => value === null)) return []
    if (type === 'text') return [{ name, type, values: values as (string | null)[] }]
    return [numberColumn(name, values as (number | null)[], (value) => value)]
  })
}

/** One column for each property, curves included. Results that were repeated at one depth take a row each. */
function sampleColumns(project: Project): Column[] {
  const [holeIds, depths]: [string[], number[]] = [[], []]
  const rowsAt = new Map<string, Map<number, number[]>>()
  const properties = new Map<string, number[]>()
  const remarks = new Map<string, Map<number, string>>()
  function put(holeId: string, depth: number, property: string, value: number): number {
    const values = remembered(properties, property, () => [])
    const here = remembered(
      remembered(rowsAt, holeId, () => new Map<number, number[]>()),
      depth,
      () => [],
    )
    let row = here.find((candidate) => values[candidate] === undefined)
    if (row === undefined) here.push((row = Math.min(holeIds.push(holeId), depths.push(depth)) - 1))
    values[row] = value
    return row
  }
  for (const { holeId, depth, property, value, bound, excluded } of selectRows(project, 'samples')) {
    const row = put(holeId, depth, property, value)
    for (const [what, text] of Object.entries({ bound, excluded }))
      if (text) remembered(remarks, `${property} ${what}`, () => new Map()).set(row, text)
  }
  for (const { holeId, property, ...curve } of selectCurves(project))
    curve.depths.forEach((depth, at) => put(holeId, depth, property, curve.values[at]))
  const rows = [...depths.keys()]
  const remarksOn = (name: string): Column[] =>
    remarks.has(name) ? [textColumn(name, rows, (row) => remarks.get(name)?.get(row) ?? null)] : []
  return [
    { name: 'hole_id', type: 'text', values: holeIds },
    numberColumn('depth', depths, (depth) => depth),
    ...[...properties].flatMap(([name, values]) => [
      numberColumn(name, rows, (row) => values[row] ?? null),
      ...remarksOn(`${name} bound`),
      ...remarksOn(`${name} excluded`),
    ]),
  ]
}

/** `wanted` is "GROUP, FILE", or the group alone where only one file has it. */
export function buildAgsGroup(project: Project, wanted = ''): FeatureLayer {
  const groups = listAgsGroups(project).map((group) => ({ ...group, title: `${group.name}, ${group.file}` }))
  const found = groups.filter(({ name, title }) => title === wanted || name === wanted.toUpperCase())
  if (found.length !== 1) {
    const text =
      groups.length === 0
        ? 'No AGS file has been imported.'
        : `Choose one of ${inQuotes((found.length > 0 ? found : groups).map(({ title }) => title))}.`
    throw new UserError('which-layer', text, { fixes: groups.length > 0 ? [{ input: { name: null } }] : [] })
  }
  const { headings, units, rows } = JSON.parse(
    selectRows(project, 'ags_groups', ['id', [found[0].id]])[0].content,
  ) as GroupContent
  const columns = headings.map((heading, at) => {
    const [name, cells] = [
      units[at] ? `${heading} (${units[at]})` : heading,
      rows.map((row) => String(row[at] ?? '') || null),
    ]
    const isMeasure = units[at] && cells.every((cell) => cell === null || /^-?(0|[1-9]\d*)(\.\d+)?$/.test(cell))
    return isMeasure
      ? numberColumn(name, cells, (cell) => (cell === null ? null : Number(cell)))
      : textColumn(name, cells, (cell) => cell)
  })
  return { kind: 'features', count: rows.length, columns }
}

function pickStyle(horizons: Column): Style {
  const nextColour = colourAllocator()
  const classes = [...new Set(horizons.values as string[])].map((value) => ({
    value,
    label: value,
    colour: nextColour(),
  }))
  return { colouring: { kind: 'classes', column: 'horizon', classes }, size: 4 }
}

export function buildDataLayer(project: Project, table: DataTable): FeatureLayer {
  const columns = project.read(() => (table === 'samples' ? sampleColumns(project) : readColumns(project, table)))
  const layer: FeatureLayer = { kind: 'features', count: columns[0].values.length, columns }
  if (table !== 'collars' && table !== 'picks') return layer
  const axes = columns.filter(({ name }) => ['x', 'y', 'z'].includes(name)).map(({ values }) => values as Float64Array)
  const vertices = new Float64Array(3 * layer.count).map((_, at) => axes[at % 3][Math.floor(at / 3)])
  const style = table === 'collars' ? HOLE_STYLE : pickStyle(columns[3])
  return { ...layer, shapes: { type: 'point', vertices }, columnsHoldShape: true, style }
}
