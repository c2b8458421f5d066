import { Trash2 } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { Note } from '../../src/common/notes.ts'
import { USES, usesOf, type LayerUse } from '../../src/layers/uses.ts'
import type { MapLayerSummary } from '../../src/project/map-layers.ts'
import { run, useCall, useCommand } from '../client/commands.ts'
import type { LayerControlProps } from '../slots.ts'
import { closeDialog, openDialog } from '../state/dialog.ts'
import { notify } from '../state/notices.ts'
import { select } from '../state/selection.ts'
import { Button, Dialog, Failure, Select, TextField } from '../ui/index.ts'

const MOST_VALUES = 200

function UseDialog({ layer: { name, kind, columns } }: { layer: MapLayerSummary }): ReactNode {
  const uses = usesOf(kind)
  const [as, setAs] = useState<LayerUse>(uses[0])
  const [column, setColumn] = useState<string>()
  const [value, setValue] = useState<string>()
  const [horizon, setHorizon] = useState('')
  const [stratum, setStratum] = useState('')
  const { data } = useCommand('layer', column === undefined ? null : { layer: 'shapes', name })
  const cells = data?.kind === 'features' ? data.columns.find((other) => other.name === column)?.values : undefined
  const values = [...new Set<string | number | null>(cells)].filter((cell) => cell !== null && !Number.isNaN(cell))
  const using = useCall('use-layer')

  function submit(): void {
    const where = column === undefined ? undefined : { [column]: value ?? '' }
    const onSuccess = ({ notes }: { notes: Note[] }): void => {
      closeDialog()
      notify(notes)
    }
    using.mutate(
      { name, as, where, stratum: stratum.trim() || undefined, horizon: horizon.trim() || undefined },
      { onSuccess },
    )
  }

  const footer = (
    <>
      <Button onPress={closeDialog}>Cancel</Button>
      <Button variant="primary" type="submit" isDisabled={using.isPending}>
        Use
      </Button>
    </>
  )
  return (
    <Dialog title={`Use ${name}`} footer={footer} onSubmit={submit}>
      <Select
        label="Use as"
        choices={uses.map((use) => ({ value: use, label: USES[use].title }))}
        value={as}
        onChange={setAs}
      />
      {columns.length > 0 && (
        <Select
          label="Features"
          choices={[{ value: undefined, label: 'All' }, ...columns.map((key) => ({ value: key, label: `By ${key}` }))]}
          value={column}
          onChange={(key) => {
            setColumn(key)
            setValue(undefined)
          }}
        />
      )}
      {column !== undefined &&
        (values.length > MOST_VALUES ? (
          <TextField label={column} value={value ?? ''} onChange={setValue} />
        ) : (
          <Select
            label={column}
            choices={values.map((cell) => ({ value: String(cell), label: String(cell) }))}
            value={value}
            onChange={setValue}
          />
        ))}
      {as === 'picks' && (
        <TextField
          label="Horizon"
          help="By default the horizon column, or the layer’s name"
          value={horizon}
          onChange={setHorizon}
        />
      )}
      {['outcrops', 'contacts', 'controls', 'dips', 'limits', 'guide'].includes(as) && (
        <TextField
          label="Stratum"
          help={as === 'guide' ? 'The one whose top it is' : 'By default the stratum column'}
          value={stratum}
          onChange={setStratum}
        />
      )}
      <Failure error={using.error} />
    </Dialog>
  )
}

function RemoveButton({ remove }: { remove: () => Promise<unknown> }): ReactNode {
  return (
    <Button icon={Trash2} onPress={() => void remove().then(() => select(null))}>
      Remove from project
    </Button>
  )
}

export function ImportedLayerControls({ request }: LayerControlProps): ReactNode {
  const layer = useCommand('map-layers', {}).data?.layers.find(({ name }) => name === request.name)
  if (!layer) return null
  return (
    <div className="row wrap">
      {layer.kind !== 'image' && <Button onPress={() => openDialog(<UseDialog layer={layer} />)}>Use as…</Button>}
      <RemoveButton remove={() => run('remove-layer', { name: layer.name })} />
    </div>
  )
}

export function BoundaryControls(): ReactNode {
  return <RemoveButton remove={() => run('remove-boundary', {})} />
}
