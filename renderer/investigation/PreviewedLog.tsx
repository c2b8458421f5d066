import { Pencil } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { BY_OVERRIDE, type CodedPiece } from '../../src/boreholes/apply-rules.ts'
import type { Interval } from '../../src/boreholes/records.ts'
import type { UnitRule } from '../../src/boreholes/unit-rules.ts'
import type { InputOf } from '../../src/commands/table.ts'
import { formatNumber, titleOf } from '../../src/common/text.ts'
import { rockLook } from '../../src/drawing/symbols.ts'
import { useCall, useCommand } from '../client/commands.ts'
import { closeDialog, openDialog } from '../state/dialog.ts'
import { Badge, Button, Dialog, Failure, IconButton, Loaded, TableHead, TextField } from '../ui/index.ts'

function OverrideDialog({ piece, row }: { piece: Interval; row?: number }): ReactNode {
  const [typed, setTyped] = useState({
    from: String(piece.from),
    to: String(piece.to),
    stratum: piece.stratum ?? '',
    lithology: piece.lithology ?? '',
  })
  const editing = useCall('edit')
  const edit = (input: Omit<InputOf<'edit'>, 'table'>): void =>
    editing.mutate({ table: 'overrides', ...input }, { onSuccess: closeDialog })
  const field = (key: keyof typeof typed): ReactNode => (
    <TextField label={titleOf(key)} value={typed[key]} onChange={(text) => setTyped({ ...typed, [key]: text })} />
  )
  const footer = (
    <>
      {row !== undefined && <Button onPress={() => edit({ row: [row], delete: true })}>Remove it</Button>}
      <Button onPress={closeDialog}>Cancel</Button>
      <Button variant="primary" type="submit">
        Override
      </Button>
    </>
  )
  return (
    <Dialog
      title={`Override in ${piece.holeId}`}
      description="It wins over every rule. A blank leaves that label to the rules."
      footer={footer}
      onSubmit={() =>
        edit(row === undefined ? { add: true, set: { hole_id: piece.holeId, ...typed } } : { row: [row], set: typed })
      }
    >
      <div className="row even">
        {field('from')}
        {field('to')}
      </div>
      {field('stratum')}
      {field('lithology')}
      <Failure error={editing.error} />
    </Dialog>
  )
}

function takenBy({ by }: CodedPiece): string {
  return [by.stratum, by.lithology]
    .flatMap((rule) => (rule === undefined ? [] : rule === BY_OVERRIDE ? 'Override' : rule + 1))
    .join(', ')
}

/** The pieces of one interval that the same rules take are one row. */
function rowsOf(pieces: CodedPiece[]): CodedPiece[] {
  const rows: CodedPiece[] = []
  const keyOf = (piece: CodedPiece): string =>
    JSON.stringify([piece.logged.from, piece.stratum, piece.lithology, piece.by])
  for (const piece of pieces) {
    const last = rows.at(-1)
    if (last && keyOf(last) === keyOf(piece)) last.to = piece.to
    else rows.push({ ...piece })
  }
  return rows
}

/** One hole's log as the rules would make it. */
export function PreviewedLog({ rules, holeId }: { rules: UnitRule[]; holeId: string }): ReactNode {
  return (
    <Loaded query={useCommand('rule-preview', { rules, holeId }, { keepPrevious: true })}>
      {({ pieces, overrides, legend }) => (
        <table className="table rule-preview" aria-label={`Units of ${holeId}`}>
          <TableHead titles={['Depth', 'Unit', 'Rule', 'As logged', 'Override']} />
          <tbody>
            {rowsOf(pieces).map((piece, at) => {
              const { from, to, stratum, lithology, logged } = piece
              const own = overrides.find((override) => override.from <= from && override.to >= to)
              const depths = `${formatNumber(from)} to ${formatNumber(to)}`
              return (
                <tr key={at}>
                  <td className="numeric">{depths}</td>
                  <td
                    className="rule-unit"
                    style={{ borderLeftColor: rockLook(legend, piece, stratum ? 'stratum' : 'lithology').fill }}
                  >
                    <strong>{stratum}</strong>{' '}
                    <div className="muted">
                      {lithology}
                      {logged.derived && piece.by.lithology === undefined && ' (derived)'}
                    </div>
                  </td>
                  <td>{takenBy(piece) || (rules.length > 0 && <Badge tone="warning">Left</Badge>)}</td>
                  <td>
                    {logged.stratum && <strong>{logged.stratum} </strong>}
                    {logged.description ?? logged.lithology}
                  </td>
                  <td>
                    <IconButton
                      icon={Pencil}
                      label={`Override ${depths}`}
                      onPress={() =>
                        openDialog(<OverrideDialog piece={own ?? { ...piece, lithology: null }} row={own?.id} />)
                      }
                    />
                  </td>
                </tr>
              )
            })}
          </tbody>
        </table>
      )}
    </Loaded>
  )
}
