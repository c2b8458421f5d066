// Edits that are made on the map. A fault is named as the commands take it: by its name, or as "trace 3".
import { least } from 'd3-array'
import type { FaultReview } from '../../src/views/faults/review.ts'
import type { Point2 } from '../../src/geometry/points.ts'
import { nearestOnLine } from '../../src/geometry/polyline.ts'
import { simplifyLine } from '../../src/geometry/simplify.ts'
import { run } from '../client/commands.ts'
import { changeLayer } from '../map/layer-rows.ts'
import { drawAndSave, drawOnMap, useMapState } from '../state/map.ts'
import { notify } from '../state/notices.ts'
import { selectFault } from './selecting.ts'

/** In pixels: how far the handles may stray from a smooth trace, and a click from the line that it means. */
const [HANDLE_ERROR, CLICK_ERROR] = [1.5, 24]

export interface Editable {
  name: string
  line: Point2[]
}

function pixels(count: number): number {
  return count * (useMapState.getState().resolution ?? 0)
}

export function show(result?: { fault: string }): void {
  if (!result) return
  changeLayer('faults', { listed: true, visible: true })
  selectFault(result.fault)
}

export async function drawFault(): Promise<void> {
  show(await drawAndSave({ shape: 'line', hint: 'Draw the fault' }, (line) => run('draw-fault', { line: line.flat() })))
}

export async function reshape({ name, line }: Editable): Promise<void> {
  const points = simplifyLine(line, pixels(HANDLE_ERROR))
  await drawAndSave({ shape: 'line', hint: `Reshape ${name}`, points }, async (moved) => {
    if (moved === points) return true
    const changed = await run('change-fault', { fault: name, line: moved.flat() })
    show(changed)
    return changed
  })
}

export async function split({ name }: Editable): Promise<void> {
  const [at] = (await drawOnMap({ shape: 'point', hint: `Where should ${name} be split?` })) ?? []
  if (!at) return
  const result = await run('split-fault', { fault: name, at })
  if (result) notify(result.message)
  show(result)
}

export function joinable({ name }: Editable, { faults, traces }: FaultReview): Editable[] {
  const open = traces.filter(({ status }) => status === 'proposed')
  return [...faults, ...open.map(({ number, line }) => ({ name: `trace ${number}`, line }))].filter(
    (other) => other.name !== name,
  )
}

export async function join({ name }: Editable, others: Editable[]): Promise<void> {
  const [at] = (await drawOnMap({ shape: 'point', hint: `Which fault or trace joins ${name}?` })) ?? []
  if (!at) return
  const distanceOf = ({ line }: Editable): number => Math.abs(nearestOnLine(line, at).offset)
  const other = least(others, distanceOf)
  if (other && distanceOf(other) <= pixels(CLICK_ERROR))
    show(await run('join-faults', { fault: name, other: other.name }))
  else notify('There is no other fault or proposed trace there, so nothing was joined.', 'danger')
}
