import type { ReactNode } from 'react'
import {
  FIELD_TITLES,
  KINDS,
  TABLE_KINDS,
  type TableLayout,
  type TableField,
  type TableKind,
} from '../../src/boreholes/table-kinds.ts'
import { counted, formatCount } from '../../src/common/text.ts'
import type { TableCorrection } from '../../src/importing/options.ts'
import type { TablePreview } from '../../src/importing/preview.ts'
import { NoteView, Select, type Choice } from '../ui/index.ts'
import { ColumnPreview } from './ColumnPreview.tsx'
import { CONTROLS } from './use-preview.ts'

const KIND_CHOICES: Choice<TableKind | null>[] = [
  ...KINDS.map((kind) => ({ value: kind, label: TABLE_KINDS[kind].title })),
  { value: null, label: 'Pass it over' },
]

interface Props {
  table: TablePreview
  onCorrect: (correction: Omit<TableCorrection, 'table'>) => void
  onFix: (input: Record<string, unknown>) => void
}

/** In a wide table, the columns that are used may be out of view. */
function usedInWords({ columns }: TableLayout, headers: string[]): string {
  const used = Object.entries(columns).map(
    ([field, at]) => `${FIELD_TITLES[field as TableField]}: ${headers[at] || `column ${at + 1}`}`,
  )
  return used.join(' · ')
}

export function TableReview({ table, onCorrect, onFix }: Props): ReactNode {
  const report = table.outcome
  const { rejections = [], rejected = 0, notes = [] } = report ?? {}
  return (
    <>
      <div className="row import-kind">
        <Select
          label="Read as"
          choices={KIND_CHOICES}
          value={table.layout?.kind ?? null}
          onChange={(kind) => onCorrect({ kind })}
        />
        <span className="muted">
          {counted(table.rowCount, 'row')}
          {report && `: ${formatCount(report.imported)} to import, ${formatCount(rejected)} rejected`}
        </span>
      </div>
      {table.layout && <p className="muted small">{usedInWords(table.layout, table.headers)}</p>}
      <ColumnPreview table={table} rejectedLines={new Set(rejections.map(({ line }) => line))} onChange={onCorrect} />
      {notes.map((note) => (
        <NoteView key={note.text} tone="info" note={note} command="import-reviewed" controls={CONTROLS} onSet={onFix} />
      ))}
      {rejected > 0 && (
        <section>
          <h3>Rejected rows</h3>
          <ul className="import-lines">
            {rejections.map(({ line, reason }) => (
              <li key={line}>
                Line {line}: {reason}.
              </li>
            ))}
            {rejected > rejections.length && (
              <li className="muted">
                … and {formatCount(rejected - rejections.length)} more, which the saved list has.
              </li>
            )}
          </ul>
        </section>
      )}
    </>
  )
}
