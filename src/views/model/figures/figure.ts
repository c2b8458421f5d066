// Each finding is declared once, and becomes a chart, a table in the app or the terminal, a layer and a page of the report.
import { formatCount, textTable } from '../../../common/text.ts'
import type { Units } from '../../../common/units.ts'
import type { Drawing } from '../../../drawing/drawing.ts'
import type { Legend } from '../../../drawing/legend/legend.ts'
import { axisTitle } from '../../../drawing/symbols.ts'
import { numberColumn, textColumn } from '../../../layers/columns.ts'
import type { FeatureLayer } from '../../../layers/layer.ts'
import type { RockClass } from '../../../layers/voxels.ts'
import { exactPercent } from '../headline.ts'

export type FigureCell = string | number | null

const FORMATS = {
  text: String,
  count: (value: number) => formatCount(Math.round(value)),
  percent: exactPercent,
  decimal: (value: number) => value.toFixed(2),
}

export type Format = keyof typeof FORMATS

export interface FigureTable {
  /** `name` heads the column in an export, where a percentage is a share from 0 to 1. */
  columns: { name: string; title: string; format: Format }[]
  rows: FigureCell[][]
}

export interface Figure extends FigureTable {
  /** As typed after `--table`. */
  name: string
  title: string
  note: string
  chart(width: number): Drawing
  /** Whether the chart needs the page's whole width. */
  wide?: boolean
}

/** How a site's findings are shown. */
export interface Presentation extends Units {
  legend: Legend
}

export type ColumnOf<Row> = [name: string, title: string, format: Format, valueOf: (row: Row) => FigureCell | undefined]

export function tableOf<Row>(rows: Row[], columns: ColumnOf<Row>[]): FigureTable {
  return {
    columns: columns.map(([name, title, format]) => ({ name, title, format })),
    rows: rows.map((row) => columns.map(([, , , valueOf]) => valueOf(row) ?? null)),
  }
}

/** A column for each sort of label that the rows have. */
export function labelColumns(rows: RockClass[]): ColumnOf<RockClass>[] {
  const columns: ColumnOf<RockClass>[] = [
    ['stratum', 'Stratum', 'text', ({ stratum }) => stratum],
    ['lithology', 'Lithology', 'text', ({ lithology }) => lithology],
  ]
  return columns.filter(([, , , valueOf]) => rows.some((row) => valueOf(row) !== null))
}

export function cellText(cell: FigureCell, format: Format): string {
  return typeof cell === 'number' ? FORMATS[format](cell) : (cell ?? '–')
}

export function tableText({ columns, rows }: FigureTable): string {
  const cells = rows.map((row) => row.map((cell, at) => cellText(cell, columns[at].format)))
  return textTable([columns.map(({ title }) => title), ...cells])
}

export function tableLayer({ columns, rows }: FigureTable): FeatureLayer {
  return {
    kind: 'features',
    count: rows.length,
    columns: columns.map(({ name, format }, at) =>
      format === 'text'
        ? textColumn(name, rows, (row) => row[at] as string | null)
        : numberColumn(name, rows, (row) =>
            row[at] === null ? null : Number((row[at] as number).toFixed(format === 'count' ? 0 : 4)),
          ),
    ),
  }
}

/** "Area (m²)", or "Area" where the unit is not known. */
export function titled(name: string, unit: Units['horizontalUnit'], power = ''): string {
  return axisTitle(name, unit).replace(/\)$/, unit ? `${power})` : ')')
}
