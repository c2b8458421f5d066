import type { LayerRequest } from '../../src/views/layers/options.ts'
import { useCommand } from '../client/commands.ts'
import { useMapMarks } from '../state/map.ts'
import { useViewState } from '../state/view-state.ts'

export const AIM = 'works:aim'

/** Marks the holes that are aimed at a quantity, while the user has one chosen. */
export function AimedHoles(): null {
  const [aim] = useViewState<LayerRequest | null>(AIM, null)
  const { data } = useCommand('layer', aim)
  useMapMarks(data?.kind === 'features' ? data : null)
  return null
}
