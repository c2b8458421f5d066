import { mean } from 'd3-array'
import type { ReactNode } from 'react'
import { dipText } from '../../src/views/faults/wording.ts'
import type { Point2 } from '../../src/geometry/points.ts'
import type { Selection } from '../state/selection.ts'
import { Facts, formatValue } from '../ui/index.ts'
import { DoubtPanel } from './DoubtPanel.tsx'
import { FaultPanel } from './FaultPanel.tsx'
import { isPicked, type Picked } from './selecting.ts'
import { TracePanel } from './TracePanel.tsx'
import { Why } from './Why.tsx'

function TrianglePanel({ picked: { values, layer } }: { picked: Picked }): ReactNode {
  const corners = (axis: string): number[] => [1, 2, 3].map((corner) => Number(values[axis + corner]))
  const at: Point2 = [mean(corners('x')) ?? 0, mean(corners('y')) ?? 0]
  return (
    <>
      <div className="reviewing">
        <Facts
          facts={[
            ['Dip', dipText(Number(values.dip), values.dip_direction as number | null)],
            ['Elevations', formatValue(corners('z'))],
            ['Collinearity', formatValue(values.collinearity)],
          ]}
        />
      </div>
      <Why title="The best step through it" question={{ horizon: String(values.horizon), at, run: layer.run }} />
    </>
  )
}

export default function FaultSelection({ selection }: { selection: Selection }): ReactNode {
  if (selection.kind !== 'feature') return null
  const Panel = Object.entries({
    traces: TracePanel,
    faults: FaultPanel,
    suspects: DoubtPanel,
    triangles: TrianglePanel,
  }).find(([layer]) => isPicked(selection, layer))?.[1]
  return Panel && <Panel picked={selection} />
}
