import { Trash2 } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { toFigures } from '../../src/common/rounding.ts'
import { unitLabel, type LengthUnit } from '../../src/common/units.ts'
import { bearingText, compassPoint } from '../../src/geometry/bearings.ts'
import type { DescribedFault, ThrowOnHorizon } from '../../src/views/faults/accepted.ts'
import { downthrownBearing, measureText, throwText, VERTICAL_FAULTS } from '../../src/views/faults/wording.ts'
import { run, useCommand } from '../client/commands.ts'
import { select } from '../state/selection.ts'
import { Facts, IconButton, Loading, NumberField, Section, Select, TextField } from '../ui/index.ts'
import { ThrowAlong, Why } from './Why.tsx'
import { NextProposal, ShapeButtons } from './controls.tsx'
import { show } from './editing.ts'
import { useInterpretation, type Picked } from './selecting.ts'

function NameField({ fault }: { fault: DescribedFault }): ReactNode {
  const [name, setName] = useState(fault.name)
  const save = async (): Promise<void> => {
    const wanted = name.trim()
    setName(fault.name)
    if (wanted && wanted !== fault.name) show(await run('change-fault', { fault: fault.name, name: wanted }))
  }
  const remove = async (): Promise<void> => {
    if (await run('delete-fault', { fault: fault.name })) select(null)
  }
  return (
    <div className="row">
      <form className="grow" onSubmit={(event) => (event.preventDefault(), void save())}>
        <TextField label="Name" hideLabel value={name} onChange={setName} onBlur={() => void save()} />
      </form>
      <IconButton icon={Trash2} label="Delete this fault" onPress={() => void remove()} />
    </div>
  )
}

function YoungestStratum({ fault }: { fault: DescribedFault }): ReactNode {
  const strata = useCommand('order', fault.proposedStratum === null ? null : {}).data?.strata
  if (!strata) return null
  return (
    <Select
      label="Youngest stratum that it cuts"
      choices={[
        { value: 'proposed', label: `${fault.proposedStratum} (proposed)` },
        ...strata.map(({ stratum }) => ({ value: stratum, label: stratum })),
      ]}
      value={fault.youngestStratum ?? 'proposed'}
      onChange={(youngest) => void run('change-fault', { fault: fault.name, youngest })}
    />
  )
}

interface ThrowProps {
  fault: DescribedFault
  entry: ThrowOnHorizon
  /** 1 where the fields count a drop to the right as positive, and -1 where to the left. */
  side: number
  unit: LengthUnit | null
}

/** A measure that is this many times less certain than the fault is large says nothing. */
const USELESS = 2

function measuredText({ fault, entry: { measured }, side, unit }: ThrowProps): string {
  if (!measured) return 'no picks on both sides'
  if (measured.uncertainty > USELESS * Math.abs(fault.throw || measured.throw)) return 'the picks cannot tell'
  const size = throwText(measured, unit)
  return `measured ${side * measured.throw < 0 && parseFloat(size) > 0 ? '−' : ''}${size}`
}

function ThrowField({ fault, entry, side, unit }: ThrowProps): ReactNode {
  const { horizon, proposed, given } = entry
  const change = (drop: number): void => {
    const typed = Number.isNaN(drop) ? 'proposed' : String(side * drop)
    void run('change-fault', { fault: fault.name, throw: { [horizon]: typed } })
  }
  return (
    <div className="throw row small">
      <div className="grow">
        <p className="truncate" title={horizon}>
          {horizon}
        </p>
        <p className="muted">{measuredText({ fault, entry, side, unit })}</p>
      </div>
      <NumberField
        label={`Throw on ${horizon}`}
        hideLabel
        unit={unitLabel(unit)}
        placeholder={proposed === null ? '?' : String(toFigures(side * proposed))}
        value={given === null ? NaN : side * given + 0}
        onChange={change}
      />
    </div>
  )
}

export function FaultPanel({ picked }: { picked: Picked }): ReactNode {
  const { found, horizon } = useInterpretation()
  const fault = found?.faults.find(({ name }) => name === picked.values.name)
  if (!found) return <Loading />
  if (!fault) return null
  const { name, strike, length, throws } = fault
  const side = fault.downthrown === downthrownBearing(strike, -1) ? -1 : 1
  const down = compassPoint(downthrownBearing(strike, side))
  const here = throws.find((entry) => entry.horizon === horizon)?.measured
  const stations = here?.stations.map((station) => ({ ...station, throw: side * station.throw })) ?? []
  return (
    <>
      <div className="reviewing stack">
        <NameField fault={fault} />
        <Facts
          facts={[
            [
              'Largest throw',
              fault.throw === null
                ? 'None is clear'
                : `${measureText(fault.throw, found.verticalUnit)}, down to the ${down}`,
            ],
            ['Length, strike', `${measureText(length, found.horizontalUnit)}, ${bearingText(strike)}`],
          ]}
        />
        <ShapeButtons {...{ fault, found }} />
        <NextProposal found={found} />
      </div>
      <Section title={`Throws, down to the ${down}`}>
        <YoungestStratum fault={fault} />
        <div className="throws">
          {throws.map((entry) => (
            <ThrowField key={entry.horizon} {...{ fault, entry, side }} unit={found.verticalUnit} />
          ))}
        </div>
        <p className="muted small">
          Grey throws are proposed: type your own, or clear one to go back. {VERTICAL_FAULTS}
        </p>
      </Section>
      {here && <Why title={`Across it on ${horizon}`} question={{ fault: name, horizon, at: picked.at }} />}
      <ThrowAlong {...{ stations, length }} units={found} />
    </>
  )
}
