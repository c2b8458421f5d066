import type { PickingInfo } from '@deck.gl/core'
import type { Point3 } from '../../src/geometry/points.ts'
import type { Selection } from '../state/selection.ts'

/** What lies under the pointer. */
export interface UnderPointer {
  text: string
  at?: Point3
  selection?: Selection
}

/** Each layer that can be picked carries this among its props. */
export interface Explained {
  explain: (info: PickingInfo) => UnderPointer
}

export function pickedBy(info: PickingInfo): UnderPointer | undefined {
  return info.index < 0 ? undefined : (info.layer?.props as Partial<Explained> | undefined)?.explain?.(info)
}
