// How traces, faults and doubtful picks become the selection, whether picked on the map or in a list.
import type { Point2 } from '../../src/geometry/points.ts'
import { extentAround, longerSide, widened } from '../../src/geometry/extent.ts'
import type { FaultReview, ListedTrace } from '../../src/views/faults/review.ts'
import type { DoubtfulPick } from '../../src/views/faults/suspects.ts'
import { useCommand } from '../client/commands.ts'
import { useHorizon } from '../map/layer-rows.ts'
import { revealMap, useMapState, zoomMapTo } from '../state/map.ts'
import { select, type Selection } from '../state/selection.ts'
import { setViewState, showSideTab } from '../state/view-state.ts'

export type Picked = Extract<Selection, { kind: 'feature' }>

export function isPicked(selection: Selection | null, layer: string): selection is Picked {
  return selection?.kind === 'feature' && selection.layer.layer === layer
}

function selectIn(layer: string, values: Picked['values'], horizon?: string): void {
  if (horizon !== undefined) setViewState('horizon', horizon)
  showSideTab('Faults')
  select({ kind: 'feature', layer: { layer, horizon }, title: layer, row: 0, values })
}

export function selectTrace({ horizon, number }: ListedTrace): void {
  selectIn('traces', { horizon, trace: number }, horizon)
}

export function isSelectedTrace({ values }: Picked, { number, horizon }: ListedTrace): boolean {
  return values.trace === number && values.horizon === horizon
}

export function selectFault(name: string): void {
  selectIn('faults', { name })
}

export function selectDoubt({ horizon, holeId, x, y, z }: DoubtfulPick): void {
  selectIn('suspects', { horizon, hole_id: holeId, x, y, z }, horizon)
}

export function isSelectedDoubt({ values }: Picked, { x, y, z }: DoubtfulPick): boolean {
  return values.x === x && values.y === y && values.z === z
}

/** Moves the map only if these points are out of its view, or too small in it to see. */
export function bringIntoView(points: Point2[]): void {
  const [around, shown] = [extentAround(points), useMapState.getState().extent]
  revealMap()
  if (!around || !shown) return
  const isInside = around[0] >= shown[0] && around[1] >= shown[1] && around[2] <= shown[2] && around[3] <= shown[3]
  if (isInside && (points.length === 1 || longerSide(around) > longerSide(shown) / 25)) return
  const [west, south, east, north] = widened(around, longerSide(around) / 2)
  zoomMapTo(
    points.length === 1
      ? points
      : [
          [west, south],
          [east, north],
        ],
  )
}

/** The faults, and the traces of one horizon: by default, the map's. */
export function useInterpretation(wanted?: string): { horizon?: string; found?: FaultReview } {
  const shown = useHorizon().horizon
  const horizon = wanted ?? shown
  return { horizon, found: useCommand('interpretation', { horizon }).data }
}
