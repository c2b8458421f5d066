import { useState, type ReactNode } from 'react'
import type { DataLayer } from '../../src/boreholes/table-kinds.ts'
import type { DataColumn } from '../../src/project/data-tables.ts'
import { useCall } from '../client/commands.ts'
import { closeDialog } from '../state/dialog.ts'
import { Button, Dialog, Failure, TextField, titleOf } from '../ui/index.ts'
import { useWantedRow, type GridCell } from './state.ts'

/** What a new row most often shares with the one above: each name takes the other's value. */
const CARRIED: Record<string, string> = { hole_id: 'hole_id', from: 'to', horizon: 'horizon', property: 'property' }

export function AddRowDialog({
  table,
  columns,
  above,
}: {
  table: DataLayer
  columns: DataColumn[]
  above?: GridCell[]
}): ReactNode {
  const carried = (name: string): string =>
    String(
      (table !== 'collars' && above ? above[columns.findIndex((column) => column.name === CARRIED[name])] : '') ?? '',
    )
  const [set, setValues] = useState(() => Object.fromEntries(columns.map(({ name }) => [name, carried(name)])))
  const adding = useCall('edit')
  async function add(): Promise<void> {
    const edited = await adding.mutateAsync({ table, add: true, set }).catch(() => undefined)
    if (!edited) return
    closeDialog()
    useWantedRow.setState({ id: edited.row })
  }
  const footer = (
    <>
      <Button onPress={closeDialog}>Cancel</Button>
      <Button variant="primary" type="submit" isDisabled={adding.isPending}>
        Add
      </Button>
    </>
  )
  return (
    <Dialog title={`Add to ${titleOf(table).toLowerCase()}`} footer={footer} onSubmit={() => void add()}>
      {columns.map(({ name, required }) => (
        <TextField
          key={name}
          label={required ? name : `${name} (optional)`}
          value={set[name]}
          onChange={(typed) => setValues({ ...set, [name]: typed })}
        />
      ))}
      <Failure error={adding.error} />
    </Dialog>
  )
}
