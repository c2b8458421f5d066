import type { ReactNode } from 'react'
import { unitLabel } from '../../src/common/units.ts'
import { useOverview } from '../client/commands.ts'
import { ContourControls } from '../map/ContourControls.tsx'
import type { LayerControlProps } from '../slots.ts'
import { NumberField, Select } from '../ui/index.ts'

const ESTIMATES = [
  { value: 'best', label: 'Best estimate' },
  { value: 'low', label: 'Low end of the 90% range' },
  { value: 'high', label: 'High end of the 90% range' },
  { value: 'range', label: 'Width of the 90% range' },
] as const

function useDepthUnit(): string {
  return unitLabel(useOverview().site.verticalUnit)
}

export function MeasureControls({ request, setOptions }: LayerControlProps): ReactNode {
  return (
    <>
      <Select
        label="Estimate"
        help="Blank where it is absent, or the holes stop too short to tell."
        choices={ESTIMATES}
        value={request.estimate ?? 'best'}
        onChange={(estimate) => setOptions({ estimate })}
      />
      <ContourControls {...{ request, setOptions }} />
    </>
  )
}

export function ProbabilityControls({ request, setOptions }: LayerControlProps): ReactNode {
  const unit = useDepthUnit()
  const [from, to] = request.depths ?? [0, 5]
  const change = (...depths: [number, number]): void => {
    if (depths[0] < depths[1]) setOptions({ depths })
  }
  return (
    <div className="row even">
      <NumberField
        label="From depth"
        unit={unit}
        minValue={0}
        value={from}
        onChange={(top) => change(top, top < to ? to : top + to - from)}
      />
      <NumberField
        label="To depth"
        unit={unit}
        minValue={0}
        value={to}
        onChange={(base) => change(base > from ? from : 0, base)}
      />
    </div>
  )
}

export function ChanceControls({ request, setOptions }: LayerControlProps): ReactNode {
  return (
    <NumberField
      label="Above the level"
      unit={useDepthUnit()}
      placeholder="Its median level"
      value={request.level ?? NaN}
      onChange={(level) => setOptions({ level: Number.isNaN(level) ? undefined : level })}
    />
  )
}

export function DrillControls({ request, setOptions }: LayerControlProps): ReactNode {
  return (
    <div className="row even">
      <NumberField
        label="Holes"
        minValue={1}
        maxValue={500}
        step={1}
        value={request.holes ?? 10}
        onChange={(holes) => setOptions({ holes: holes || undefined })}
      />
      <NumberField
        label="Depth"
        unit={useDepthUnit()}
        placeholder="Usual"
        minValue={0}
        value={request.depth ?? NaN}
        onChange={(depth) => setOptions({ depth: depth || undefined })}
      />
    </div>
  )
}
