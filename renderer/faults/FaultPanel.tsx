import { Trash2 } from 'lucide-react'
import { useRef, useState, type ReactNode } from 'react'
import { toFigures } from '../../src/common/rounding.ts'
import { capitalised } from '../../src/common/text.ts'
import { unitLabel, type LengthUnit } from '../../src/common/units.ts'
import { mainThrowOf, throwAt, type HorizonThrow } from '../../src/faults/fault-surface.ts'
import { compassPoint } from '../../src/geometry/points.ts'
import type { DescribedFault } from '../../src/views/faults/accepted.ts'
import {
  downthrownBearing,
  faultDipText,
  measureText,
  NOT_MEASURABLE,
  throwText,
} from '../../src/views/faults/wording.ts'
import { run, useCommand } from '../client/commands.ts'
import { select } from '../state/selection.ts'
import { Facts, IconButton, Loading, NumberField, Section, Select, TextField } from '../ui/index.ts'
import { FaultDip } from './FaultDip.tsx'
import { ThrowAlong, Why } from './Why.tsx'
import { NextProposal, ShapeButtons, strikeText } from './controls.tsx'
import { show } from './editing.ts'
import { useInterpretation, type Picked } from './selecting.ts'

function NameField({
  fault,
  onRename,
}: {
  fault: DescribedFault
  onRename: (name: Promise<string>) => void
}): ReactNode {
  const [name, setName] = useState(fault.name)
  const rename = async (wanted: string): Promise<string> => {
    const result = await run('change-fault', { fault: fault.name, name: wanted })
    show(result)
    return result?.fault ?? fault.name
  }
  const save = (): void => {
    const wanted = name.trim()
    setName(fault.name)
    if (wanted && wanted !== fault.name) onRename(rename(wanted))
  }
  const remove = async (): Promise<void> => {
    if (await run('delete-fault', { fault: fault.name })) select(null)
  }
  return (
    <div className="row">
      <form className="grow" onSubmit={(event) => (event.preventDefault(), save())}>
        <TextField label="Name" hideLabel value={name} onChange={setName} onBlur={save} />
      </form>
      <IconButton icon={Trash2} label="Delete this fault" onPress={() => void remove()} />
    </div>
  )
}

function YoungestStratum({ fault }: { fault: DescribedFault }): ReactNode {
  const strata = useCommand('order', (fault.youngestStratum ?? fault.proposedStratum) === null ? null : {}).data?.strata
  if (!strata) return null
  return (
    <Select
      label="Youngest stratum that it cuts"
      choices={[
        {
          value: 'proposed',
          label: fault.proposedStratum === null ? 'As proposed' : `${fault.proposedStratum} (proposed)`,
        },
        ...strata.map(({ stratum }) => ({ value: stratum, label: stratum })),
      ]}
      value={fault.youngestStratum ?? 'proposed'}
      onChange={(youngest) => void run('change-fault', { fault: fault.name, youngest })}
    />
  )
}

interface ThrowProps {
  fault: DescribedFault
  entry: HorizonThrow
  /** 1 where the fields count a drop to the right as positive, and -1 where to the left. */
  side: number
  unit: LengthUnit | null
}

function measuredText({ entry: { measured }, side, unit }: ThrowProps): string {
  if (!measured) return NOT_MEASURABLE
  if (measured.throw === 0) return 'not moved'
  const size = throwText(measured, unit)
  return `measured ${side * measured.throw < 0 && parseFloat(size) > 0 ? '−' : ''}${size}`
}

function ThrowField({ fault, entry, side, unit }: ThrowProps): ReactNode {
  const { horizon, source, throw: size, measured } = entry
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
        placeholder={size === 0 && !measured ? '?' : String(toFigures(side * size))}
        value={source === 'user' ? side * size + 0 : NaN}
        onChange={change}
      />
    </div>
  )
}

export function FaultPanel({ picked }: { picked: Picked }): ReactNode {
  const { found, horizon } = useInterpretation()
  // Pressing a button ends a rename, which the button's command must wait for.
  const renaming = useRef<Promise<string>>(undefined)
  const fault = found?.faults.find(({ name }) => name === picked.values.name)
  if (!found) return <Loading />
  if (!fault) return null
  const { name, strike, length, throws, profile } = fault
  const nameNow = async (): Promise<string> => (await renaming.current) ?? name
  const side = fault.downthrown === downthrownBearing(strike, -1) ? -1 : 1
  const down = compassPoint(downthrownBearing(strike, side))
  const here = throws.find((entry) => entry.horizon === horizon)
  const plotted = here?.throw ? here : mainThrowOf(fault)
  const stations = plotted
    ? profile.map(({ along }) => ({ along, ...throwAt({ ...plotted, throw: side * plotted.throw }, profile, along) }))
    : []
  const unmeasured = profile.map(({ isMeasured }) => !isMeasured)
  return (
    <>
      <div className="reviewing stack">
        <NameField
          key={name}
          fault={fault}
          onRename={(renamed) => void (renaming.current = renamed.finally(() => (renaming.current = undefined)))}
        />
        <Facts
          facts={[
            [
              'Largest throw',
              fault.throw === null
                ? capitalised(NOT_MEASURABLE)
                : `${measureText(fault.throw, found.verticalUnit)}, down to the ${down}`,
            ],
            ['Length, strike', strikeText(fault, fault, found)],
            ['Dip', [faultDipText(fault), fault.sense].filter(Boolean).join(', ')],
          ]}
        />
        <ShapeButtons {...{ fault, found, nameNow }} />
        <NextProposal found={found} />
      </div>
      <FaultDip {...{ fault, found }} />
      <Section title={`Mean throws, down to the ${down}`}>
        <YoungestStratum fault={fault} />
        <div className="throws">
          {throws.map((entry) => (
            <ThrowField key={entry.horizon} {...{ fault, entry, side }} unit={found.verticalUnit} />
          ))}
        </div>
        <p className="muted small">Grey throws are proposed: type your own, or clear one to go back.</p>
      </Section>
      {here?.measured && here.throw !== 0 && (
        <Why title={`Across it on ${horizon}`} question={{ fault: name, horizon, at: picked.at }} />
      )}
      <ThrowAlong {...{ stations, length, unmeasured }} horizon={plotted?.horizon} units={found} />
    </>
  )
}
