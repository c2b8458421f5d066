import { Download } from 'lucide-react'
import type { ReactNode } from 'react'
import { cellText, type FigureTable } from '../../src/views/model/figures/figure.ts'
import type { LayerRequest } from '../../src/views/layers/options.ts'
import { run } from '../client/commands.ts'
import { IconButton } from '../ui/index.ts'

/** A small table of results. */
export function Figures({ label, table: { columns, rows } }: { label: string; table: FigureTable }): ReactNode {
  const classOf = (column: number): string | undefined => (columns[column].format === 'text' ? undefined : 'numeric')
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- The keyboard must be able to scroll it.
    <section className="figure-table" aria-label={`${label}, as a table`} tabIndex={0}>
      <table className="table">
        <thead>
          <tr>
            {columns.map(({ name, title }, column) => (
              <th key={name} className={classOf(column)}>
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={index}>
              {row.map((cell, column) => (
                <td key={column} className={classOf(column)}>
                  {cellText(cell, columns[column].format)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  )
}

export function SaveCsv({ request }: { request: LayerRequest }): ReactNode {
  const file = `${request.table ?? request.layer}.csv`
  return (
    <IconButton icon={Download} label={`Save as ${file}`} onPress={() => void run('export', { ...request, file })} />
  )
}
