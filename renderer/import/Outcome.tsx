import type { ReactNode } from 'react'
import { counted, formatCount } from '../../src/common/text.ts'
import type { ImportReport } from '../../src/importing/report.ts'
import { NoteView, TableHead, titleOf } from '../ui/index.ts'

const COUNTS = ['added', 'changed', 'removed', 'unchanged'] as const

export function totalOf({ changes, layers }: ImportReport, count: (typeof COUNTS)[number]): number {
  return changes.reduce((sum, change) => sum + change[count], 0) + (count === 'added' ? layers.length : 0)
}

export function totalsInWords(report: ImportReport): string {
  const rejected = report.tables.reduce((sum, table) => sum + table.rejected, 0)
  const parts = [...COUNTS.map((count) => [totalOf(report, count), count] as const), [rejected, 'rejected'] as const]
  const holes = report.changes.find(({ table }) => table === 'collars')?.added ?? 0
  const words = parts.flatMap(([total, what]) => {
    if (what !== 'added' || holes === 0) return total > 0 ? `${formatCount(total)} ${what}` : []
    return `${counted(holes, 'hole')}${total > holes ? ` and ${counted(total - holes, 'other record')}` : ''} added`
  })
  return [
    ...words,
    ...(report.skipped.length > 0 ? [`${counted(report.skipped.length, 'table')} passed over`] : []),
  ].join(', ')
}

interface Props {
  report: ImportReport
  onFix: (input: Record<string, unknown>) => void
}

/** What the import would do to the project. */
export function Outcome({ report: { changes, layers, notes, skipped }, onFix }: Props): ReactNode {
  return (
    <>
      <table className="table numeric" aria-label="What will change">
        <TableHead titles={['In the project', ...COUNTS.map(titleOf)]} />
        <tbody>
          {changes.map((change) => (
            <tr key={change.table}>
              <td>{titleOf(change.table)}</td>
              {COUNTS.map((count) => (
                <td key={count}>{formatCount(change[count])}</td>
              ))}
            </tr>
          ))}
          {layers.map(({ name, kind, count }) => (
            <tr key={`${name} ${kind}`}>
              <td>
                {name} ({kind})
              </td>
              <td colSpan={COUNTS.length}>{formatCount(count)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {skipped.map(({ file, sheet, reason }) => (
        <NoteView
          key={`${file} ${sheet}`}
          note={{ ...reason, fixes: [], text: `${sheet ?? file} is passed over: ${reason.text}` }}
        />
      ))}
      {notes.map((note) => (
        <NoteView key={note.text} tone="info" note={note} command="import-reviewed" onSet={onFix} />
      ))}
      {changes
        .filter(({ examples }) => examples.length > 0)
        .map(({ table, examples, changed, removed }) => (
          <section key={table}>
            <h3>{titleOf(table)} that change</h3>
            <ul className="import-lines">
              {examples.map((example, index) => (
                <li key={index}>{example}</li>
              ))}
              {changed + removed > examples.length && (
                <li className="muted">… and {formatCount(changed + removed - examples.length)} more.</li>
              )}
            </ul>
          </section>
        ))}
    </>
  )
}
