import type { ReactNode } from 'react'
import { MOST_CLUSTERS } from '../../src/views/layers/options.ts'
import type { LayerControlProps } from '../slots.ts'
import { Segmented, Select } from '../ui/index.ts'

export function ClusterControls({ request, setOptions }: LayerControlProps): ReactNode {
  const counts = Array.from({ length: MOST_CLUSTERS - 1 }, (_, at) => ({ value: at + 2, label: String(at + 2) }))
  const vectors = [
    { value: 'dip', label: 'Dip vectors' },
    { value: 'normal', label: 'Normals' },
  ] as const
  return (
    <div className="row even">
      <Segmented
        label="Cluster"
        choices={vectors}
        value={request.vectors ?? 'dip'}
        onChange={(chosen) => setOptions({ vectors: chosen })}
      />
      <Select
        label="Clusters"
        choices={counts}
        value={request.clusters ?? 3}
        onChange={(clusters) => setOptions({ clusters })}
      />
    </div>
  )
}

export function DetectableNote(): ReactNode {
  return (
    <p className="muted small">
      A fault with less throw than this could pass unseen. Where it is large, “no fault found” says little.
    </p>
  )
}
