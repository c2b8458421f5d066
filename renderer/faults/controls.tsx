import { ArrowRight, Merge, Spline, Split } from 'lucide-react'
import { useEffect, useEffectEvent, type ReactNode } from 'react'
import type { Interpretation } from '../../src/views/faults/interpretation.ts'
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

export function ShapeButtons({ fault, found }: { fault: Editable; found: Interpretation }): ReactNode {
  const others = joinable(fault, found)
  return (
    <div className="row buttons">
      <Button icon={Spline} onPress={() => void reshape(fault)}>
        Reshape
      </Button>
      <Button icon={Split} onPress={() => void split(fault)}>
        Split
      </Button>
      <Button icon={Merge} isDisabled={others.length === 0} onPress={() => void join(fault, others)}>
        Join
      </Button>
    </div>
  )
}

/** Goes on to the next trace of this horizon that awaits a decision. */
export function NextProposal({ found, after = 0 }: { found: Interpretation; after?: number }): ReactNode {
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
