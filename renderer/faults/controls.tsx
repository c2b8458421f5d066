import { ArrowRight, Merge, Spline, Split } from 'lucide-react'
import { useEffect, useEffectEvent, type ReactNode } from 'react'
import type { Units } from '../../src/common/units.ts'
import type { FaultShape } from '../../src/faults/fault-surface.ts'
import { bearingText } from '../../src/geometry/points.ts'
import type { FaultReview } from '../../src/views/faults/review.ts'
import { measureText } from '../../src/views/faults/wording.ts'
import { useMapState } from '../state/map.ts'
import { Button } from '../ui/index.ts'
import { isTyping, shortcutOf } from '../window/shortcuts.ts'
import { join, joinable, reshape, split, type Editable } from './editing.ts'
import { bringIntoView, selectTrace } from './selecting.ts'

/** A bare key, for going through many traces. Menus, dialogs, tables and text fields keep their own. */
export function useKey(key: string, act: (() => unknown) | undefined): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const isFree = document.activeElement === document.body || document.activeElement?.closest('.map, .reviewing')
    if (!act || shortcutOf(event) !== key || event.repeat || !isFree || isTyping() || useMapState.getState().sketch)
      return
    event.stopPropagation()
    act()
  })
  useEffect(() => {
    const listening = new AbortController()
    addEventListener('keydown', (event) => onKey(event), { capture: true, signal: listening.signal })
    return () => listening.abort()
  }, [])
}

export function ShapeButtons({
  fault,
  found,
  nameNow,
}: {
  fault: Editable
  found: FaultReview
  nameNow?: () => Promise<string>
}): ReactNode {
  const others = joinable(fault, found)
  const edit = (act: (named: Editable) => Promise<void>) => (): void =>
    void Promise.resolve(nameNow?.() ?? fault.name).then((name) => act({ ...fault, name }))
  return (
    <div className="row buttons">
      <Button icon={Spline} onPress={edit(reshape)}>
        Reshape
      </Button>
      <Button icon={Split} onPress={edit(split)}>
        Split
      </Button>
      <Button icon={Merge} isDisabled={others.length === 0} onPress={edit((named) => join(named, others))}>
        Join
      </Button>
    </div>
  )
}

/** Goes on to the next trace of this horizon that awaits a decision. */
export function NextProposal({ found, after = 0 }: { found: FaultReview; after?: number }): ReactNode {
  const open = found.traces.filter(({ status, number }) => status === 'proposed' && number !== after)
  const next = open.find(({ number }) => number > after) ?? open.at(0)
  const go =
    next &&
    ((): void => {
      selectTrace(next)
      bringIntoView(next.line)
    })
  useKey('N', go)
  if (!go) return null
  return (
    <Button variant="quiet" icon={ArrowRight} onPress={go}>
      Next of {open.length} proposed <kbd aria-hidden>N</kbd>
    </Button>
  )
}

export function Dash({ colour, isDot = false }: { colour: string; isDot?: boolean }): ReactNode {
  return <span className={`swatch ${isDot ? 'point' : 'line'}`} style={{ background: colour }} />
}

export function strikeText(
  { length, strike }: { length: number; strike: number },
  shape: FaultShape | null,
  { horizontalUnit }: Units,
): string {
  return shape?.errors.strike
    ? 'Unknown: one line of holes crosses it'
    : `${measureText(length, horizontalUnit)}, ${bearingText(strike)}`
}
