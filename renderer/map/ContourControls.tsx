import type { ReactNode } from 'react'
import { unitLabel } from '../../src/common/units.ts'
import { useOverview } from '../client/commands.ts'
import type { LayerControlProps } from '../slots.ts'
import { NumberField } from '../ui/index.ts'

export function ContourControls({ request, setOptions }: LayerControlProps): ReactNode {
  return (
    <NumberField
      label="Contour interval"
      placeholder="A round one"
      unit={unitLabel(useOverview().site.verticalUnit)}
      value={request.interval ?? NaN}
      onChange={(interval) => setOptions({ interval: interval > 0 ? interval : undefined })}
    />
  )
}
