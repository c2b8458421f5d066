import type { ReactNode } from 'react'
import {
  FIELD_TITLES,
  TABLE_KINDS,
  takesLogs,
  type TableField,
  type TableLayout,
} from '../../src/boreholes/table-kinds.ts'
import type { TablePreview } from '../../src/importing/preview.ts'
import { Select, type Choice } from '../ui/index.ts'

type Use = TableField | 'measured' | 'log' | null

interface Props {
  table: TablePreview
  rejectedLines: Set<number>
  onChange: (layout: TableLayout) => void
}

function choicesFor({ kind }: TableLayout): Choice<Use>[] {
  const wide = TABLE_KINDS[kind].further
  return [
    { value: null, label: 'Not used' },
    ...TABLE_KINDS[kind].fields.map((field) => ({ value: field, label: FIELD_TITLES[field] })),
    ...(wide ? [{ value: 'measured' as const, label: wide }] : []),
    ...(takesLogs(kind) ? [{ value: 'log' as const, label: 'Other log' }] : []),
  ]
}

function roleOf({ columns, properties, logs }: TableLayout, column: number): Use {
  if (logs?.includes(column) && !properties.includes(column)) return 'log'
  return properties.includes(column)
    ? 'measured'
    : ((Object.keys(columns) as TableField[]).find((field) => columns[field] === column) ?? null)
}

function reassigned({ kind, columns, properties, logs = [] }: TableLayout, column: number, use: Use): TableLayout {
  const others = Object.fromEntries(Object.entries(columns).filter(([, at]) => at !== column))
  return {
    kind,
    columns: use === null || use === 'measured' || use === 'log' ? others : { ...others, [use]: column },
    properties: [...properties.filter((at) => at !== column), ...(use === 'measured' ? [column] : [])],
    logs: [...logs.filter((at) => at !== column), ...(use === 'log' ? [column] : [])],
  }
}

/** The first rows of a table, with what each column is taken as. */
export function ColumnPreview({ table: { headers, rows, layout }, rejectedLines, onChange }: Props): ReactNode {
  const unused = (column: number): string | undefined => (layout && roleOf(layout, column) ? undefined : 'muted')
  return (
    <div className="import-preview">
      <table className="table numeric" aria-label="First rows">
        <thead>
          <tr>
            <th scope="col">Line</th>
            {headers.map((header, column) => (
              <th key={column} scope="col" className={unused(column)}>
                <div className="truncate" title={header}>
                  {header || `Column ${column + 1}`}
                </div>
                {layout && (
                  <Select
                    label={`Use of ${header || `column ${column + 1}`}`}
                    hideLabel
                    choices={choicesFor(layout)}
                    value={roleOf(layout, column)}
                    onChange={(use) => onChange(reassigned(layout, column, use))}
                  />
                )}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ line, cells }) => (
            <tr key={line} className={rejectedLines.has(line) ? 'rejected' : undefined}>
              <td className="muted">{line}</td>
              {headers.map((_, column) => (
                <td key={column} className={unused(column)}>
                  <div className="truncate">{cells[column]}</div>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  )
}
