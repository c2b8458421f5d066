import { useState, type ReactNode } from 'react'
import type { InputOf } from '../../src/commands/table.ts'
import { unitLabel } from '../../src/common/units.ts'
import type { Point2 } from '../../src/geometry/points.ts'
import { PIECE_KINDS } from '../../src/model/piece-kinds.ts'
import { useCall, useOverview } from '../client/commands.ts'
import { closeDialog, openDialog } from '../state/dialog.ts'
import { Button, Dialog, Failure, inputProblems, NumberField, Segmented, Select, TextField } from '../ui/index.ts'
import { afterChange, LIES, useStrata } from './editing.ts'
import { drawOnMap } from '../state/map.ts'

export type DrawnKind = InputOf<'interpret'>['kind']

const STRATUM_LABELS = {
  control: 'Top of',
  contact: 'Top of',
  dip: 'Stratum',
  outcrop: 'Stratum at the ground',
  limit: 'Stratum that lies only inside',
}

interface Props {
  kind: DrawnKind
  drawn: Point2[]
  typed?: Partial<InputOf<'interpret'>>
}

/** Asks what a shape that was drawn on the map stands for. */
export default function PieceDialog({ kind, drawn, typed = {} }: Props): ReactNode {
  const strata = useStrata().map((value) => ({ value: value as string | undefined, label: value }))
  const unit = unitLabel(useOverview().site.verticalUnit)
  const [input, setInput] = useState(typed)
  const [level, setLevel] = useState(NaN)
  const adding = useCall('interpret')
  const problems = inputProblems(adding.error)
  const number = (key: 'dip' | 'dipDirection' | 'tolerance', label: string, own: string): ReactNode => (
    <NumberField
      {...{ label }}
      unit={own}
      placeholder={key === 'tolerance' ? 'Automatic' : undefined}
      problem={problems[key]}
      value={input[key] ?? NaN}
      onChange={(value) => setInput({ ...input, [key]: Number.isNaN(value) ? undefined : value })}
    />
  )
  function submit(): void {
    const points = drawn.flatMap((point) => (kind === 'control' ? [...point, level] : point))
    const onSuccess: typeof afterChange = (saved) => {
      closeDialog()
      afterChange(saved)
    }
    adding.mutate({ ...input, kind, points }, { onSuccess })
  }
  async function reshape(): Promise<void> {
    closeDialog()
    const points = await drawOnMap({ shape: 'polygon', hint: `Reshape the ${kind}`, points: drawn })
    openDialog(<PieceDialog kind={kind} drawn={points ?? drawn} typed={input} />)
  }
  const footer = (
    <>
      {(kind === 'outcrop' || kind === 'limit') && <Button onPress={() => void reshape()}>Reshape</Button>}
      <Button onPress={closeDialog}>Cancel</Button>
      <Button
        variant="primary"
        type="submit"
        isDisabled={adding.isPending || (kind === 'control' && Number.isNaN(level))}
      >
        Add
      </Button>
    </>
  )
  return (
    <Dialog title={PIECE_KINDS[kind].title} footer={footer} onSubmit={submit}>
      <Select
        label={STRATUM_LABELS[kind]}
        choices={kind === 'dip' ? [{ value: undefined, label: 'The bedding in general' }, ...strata] : strata}
        value={input.stratum}
        onChange={(stratum) => setInput({ ...input, stratum })}
      />
      {kind === 'control' && (
        <>
          <Segmented
            label="The top lies"
            choices={LIES}
            value={input.lies ?? 'at'}
            onChange={(lies) => setInput({ ...input, lies })}
          />
          <NumberField label="Level" unit={unit} value={level} onChange={setLevel} />
        </>
      )}
      {kind === 'dip' && number('dip', 'Dip', '°')}
      {kind === 'dip' && number('dipDirection', 'Dip direction', '°')}
      {kind !== 'limit' && number('tolerance', 'Tolerance', kind === 'dip' ? '°' : unit)}
      <TextField label="Why" value={input.note ?? ''} onChange={(note) => setInput({ ...input, note })} />
      <Failure error={adding.error} />
    </Dialog>
  )
}
