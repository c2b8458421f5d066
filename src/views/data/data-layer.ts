import { remembered } from '../../common/remembered.ts'
import { colourDealer } from '../../drawing/legend/palette.ts'
import { numberColumn, textColumn } from '../../layers/columns.ts'
import type { Column, FeatureLayer } from '../../layers/layer.ts'
import type { Style } from '../../layers/style.ts'
import { columnValues, selectRows, SHOWN_COLUMNS, type DataTable } from '../../project/data-tables.ts'
import type { Project } from '../../project/project.ts'

const HOLE_STYLE: Style = {
  colouring: { kind: 'single', colour: '#2f3e4e' },
  outline: '#ffffff',
  size: 7,
  labelColumn: 'hole_id',
}

/** These are written only where some row has one. */
const EXTRAS = new Set(['collars ground', 'intervals description', 'intervals legend', 'picks hole_id'])

function readColumns(project: Project, table: DataTable): Column[] {
  return SHOWN_COLUMNS[table].flatMap((column): Column[] => {
    const [{ name, type }, values] = [column, columnValues(project, table, column)]
    if (EXTRAS.has(`${table} ${name}`) && values.every((value) => value === null)) return []
    if (type === 'text') return [{ name, type, values: values as (string | null)[] }]
    return [numberColumn(name, values as (number | null)[], (value) => value)]
  })
}

/** One column for each property. Results that were repeated at one depth take a row each. */
function sampleColumns(project: Project): Column[] {
  const rows: { holeId: string; depth: number }[] = []
  const rowsAt = new Map<string, number[]>()
  const properties = new Map<string, Map<number, number>>()
  for (const sample of selectRows(project, 'samples')) {
    const values = remembered(properties, sample.property, () => new Map<number, number>())
    const here = remembered(rowsAt, `${sample.depth} ${sample.holeId}`, () => [])
    let row = here.find((candidate) => !values.has(candidate))
    if (row === undefined) here.push((row = rows.push(sample) - 1))
    values.set(row, sample.value)
  }
  const numbers = [...rows.keys()]
  return [
    textColumn('hole_id', rows, ({ holeId }) => holeId),
    numberColumn('depth', rows, ({ depth }) => depth),
    ...[...properties].map(([name, values]) => numberColumn(name, numbers, (row) => values.get(row) ?? null)),
  ]
}

function pickStyle(horizons: Column): Style {
  const nextColour = colourDealer()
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
