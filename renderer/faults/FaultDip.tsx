import { FlipHorizontal2, Plus, RotateCcw, X } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { InputOf } from '../../src/commands/table.ts'
import { toFigures } from '../../src/common/rounding.ts'
import { unitLabel } from '../../src/common/units.ts'
import { VERTICAL } from '../../src/faults/fault-surface.ts'
import { compassPoint } from '../../src/geometry/points.ts'
import type { DescribedFault } from '../../src/views/faults/accepted.ts'
import type { FaultReview } from '../../src/views/faults/review.ts'
import { measureText } from '../../src/views/faults/wording.ts'
import { run, useOverview } from '../client/commands.ts'
import { Button, IconButton, NumberField, Section, TextField } from '../ui/index.ts'

interface Props {
  fault: DescribedFault
  found: FaultReview
}

function Marks({ fault: { name: fault, marks }, found }: Props): ReactNode {
  const [[hole, setHole], [depth, setDepth]] = [useState(''), useState(NaN)]
  const add = async (): Promise<void> => {
    if (await run('mark-fault', { fault, hole: hole.trim(), depth })) setHole('')
  }
  return (
    <>
      {marks.map(({ holeId, depth: at }) => (
        <div key={holeId} className="row small">
          <span className="grow truncate">
            Marked in {holeId} at {measureText(at, found.verticalUnit)}
          </span>
          <IconButton
            icon={X}
            label={`Withdraw the mark in ${holeId}`}
            onPress={() => void run('mark-fault', { fault, hole: holeId })}
          />
        </div>
      ))}
      <div className="row mark">
        <TextField label="Seen in hole" value={hole} onChange={setHole} />
        <NumberField label="At depth" unit={unitLabel(found.verticalUnit)} value={depth} onChange={setDepth} />
        <IconButton
          icon={Plus}
          label="Mark the fault in this log"
          isDisabled={hole.trim() === '' || !(depth >= 0)}
          onPress={() => void add()}
        />
      </div>
    </>
  )
}

export function FaultDip({ fault, found }: Props): ReactNode {
  const { name, dip, dipDirection, dipSource, level } = fault
  const change = (changes: Omit<InputOf<'change-fault'>, 'fault'>): void =>
    void run('change-fault', { fault: name, ...changes })
  return (
    <Section title="Dip">
      <div className="row mark">
        <NumberField
          label={`Dip towards the ${compassPoint(dipDirection)}`}
          unit="°"
          placeholder={String(Math.round(dip))}
          value={dipSource === 'user' ? dip : NaN}
          onChange={(typed) => change(Number.isNaN(typed) ? { dip: 'proposed' } : { dip: String(typed), dipDirection })}
        />
        <NumberField
          label="Level of its line"
          unit={unitLabel(found.verticalUnit)}
          value={toFigures(level, 5)}
          onChange={(typed) => Number.isNaN(typed) || change({ level: typed })}
        />
      </div>
      <div className="row buttons">
        <Button
          icon={FlipHorizontal2}
          isDisabled={dip >= VERTICAL}
          onPress={() => change({ dipDirection: (dipDirection + 180) % 360 })}
        >
          Dip the other way
        </Button>
        <Button icon={RotateCcw} onPress={() => change({ dip: 'proposed' })}>
          Fit
        </Button>
      </div>
      {useOverview().has.collars && <Marks {...{ fault, found }} />}
    </Section>
  )
}
