import { useIsFetching } from '@tanstack/react-query'
import { useEffect, useState, type ReactNode } from 'react'
import type { LayerRequest } from '../../src/views/layers/options.ts'
import { unitLabel } from '../../src/common/units.ts'
import { useCommand, useOverview } from '../client/commands.ts'
import type { LayerControlProps } from '../slots.ts'
import { Checkbox, formatNumber, Segmented, Select, Slider, type Choice } from '../ui/index.ts'
import { changeLayer, useLayerRows } from './layer-rows.ts'

type Axis = 'depth' | 'level'

const AXES: Choice<Axis>[] = [
  { value: 'depth', label: 'Depth' },
  { value: 'level', label: 'Level' },
]

const SHOWN: Choice<LayerRequest['show']>[] = [
  { value: 'class', label: 'Stratum and lithology' },
  { value: 'stratum', label: 'Stratum' },
  { value: 'entropy', label: 'Entropy' },
  { value: 'probability', label: 'Probability' },
]

function sliceAt(axis: Axis, value: number): void {
  changeLayer('slice', { options: { depth: undefined, level: undefined, [axis]: value } })
}

function SliceSlider({ request }: { request: LayerRequest }): ReactNode {
  const range = useCommand('slice-range', {}).data
  const unit = unitLabel(useOverview().site.verticalUnit)
  const axis: Axis = request.level === undefined ? 'depth' : 'level'
  const asked = request[axis] ?? 0
  const [dragged, setDragged] = useState<number>()
  const isBusy = useIsFetching({ queryKey: ['cell-layer'] }) > 0
  // One slice at a time, so that the map keeps up with a drag instead of starting afresh at each step.
  useEffect(() => {
    if (dragged !== undefined && dragged !== asked && !isBusy) sliceAt(axis, dragged)
  }, [axis, asked, dragged, isBusy])
  if (!range) return null

  const value = dragged ?? asked
  const { level, step } = range
  const middle = level[0] + step * Math.round((level[1] - level[0]) / 2 / step)
  const settle = (settled: number): void => {
    setDragged(undefined)
    sliceAt(axis, settled)
  }
  return (
    <div className="slice-bar floating row">
      <Segmented
        label="Slice by"
        hideLabel
        choices={AXES}
        value={axis}
        onChange={(by) => sliceAt(by, by === 'level' ? middle : 0)}
      />
      <div className="grow">
        <Slider
          label={`Slice ${axis}`}
          hideLabel
          minValue={range[axis][0]}
          maxValue={range[axis][1]}
          step={step}
          value={value}
          onChange={setDragged}
          onChangeEnd={settle}
        />
      </div>
      <output className="numeric small">{`${formatNumber(value)} ${unit}`}</output>
    </div>
  )
}

/** Moves the slice through the model, while the map shows it. */
export function SliceBar(): ReactNode {
  const row = useLayerRows()?.find(({ key, visible }) => key === 'slice' && visible)
  return row && <SliceSlider request={row.request} />
}

export function SliceControls({ request, setOptions }: LayerControlProps): ReactNode {
  return (
    <>
      <Select
        label="Colour by"
        choices={SHOWN}
        value={request.show ?? 'class'}
        onChange={(show) => setOptions({ show })}
      />
      <Checkbox
        label="Extrapolated cells"
        help="Far from any hole, or below them all."
        value={request.extrapolated ?? false}
        onChange={(extrapolated) => setOptions({ extrapolated })}
      />
    </>
  )
}
