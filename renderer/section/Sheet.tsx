import { useEffect, useMemo, useRef, type KeyboardEvent, type MouseEvent, type ReactNode, type WheelEvent } from 'react'
import { useMove } from 'react-aria'
import { clamp } from '../../src/common/clamp.ts'
import { drawSection } from '../../src/drawing/section/draw-section.ts'
import {
  frameOf,
  panelsOf,
  type SectionFrame,
  type SectionLook,
  type SectionView,
} from '../../src/drawing/section/frame.ts'
import type { Section } from '../../src/drawing/section/section.ts'
import type { Point2, Point3 } from '../../src/geometry/points.ts'
import { lineLength, nearestOnLine, pointAlong } from '../../src/geometry/polyline.ts'
import { DrawingView, pickOf } from '../drawing/DrawingView.tsx'
import { select, setCursor, useCursor } from '../state/selection.ts'
import { pixelOf } from '../ui/index.ts'
import { useInterpreting } from './settings.ts'
import { SLIP, StrokeLayer } from './StrokeLayer.tsx'

interface SheetProps {
  section: Section
  look: SectionLook
  view: SectionView
  /** The scale at which the whole section fits. */
  fittedScale: number
  onView: (view: SectionView) => void
}

const ZOOMS = { least: 0.25, most: 500 }
const KEY_ZOOMS = new Map([
  ['+', 1.5],
  ['=', 1.5],
  ['-', 1 / 1.5],
])

/** How many pixels an arrow key moves the section. */
const KEY_STEP = 40

/** Where the pointer is on the line, whether it is over the section or over the map. */
function Cursor({ section, frames }: { section: Section; frames: SectionFrame[] }): ReactNode {
  const cursor = useCursor()
  if (!cursor) return null
  const { along, offset } = nearestOnLine(section.line, cursor)
  const [{ box, toPixel }, last] = [frames[0], frames[frames.length - 1].box]
  const [left] = toPixel([along, 0])
  if (Math.abs(offset) > section.buffer || left < box.x || left > box.x + box.width) return null
  return <div className="sheet-cursor" style={{ left, top: box.y, height: last.y + last.height - box.y }} />
}

/** The drawing of a section, which drags, zooms and picks. */
export function Sheet({ section, look, view, fittedScale, onView }: SheetProps): ReactNode {
  const drawing = useMemo(() => drawSection(section, look, view), [section, look, view])
  const frames = panelsOf(section, look).map((box) => frameOf(section, box, view))
  const { isOn, drawn } = useInterpreting()
  const dragged = useRef(0)
  const pressed = useRef<SectionView>(view)
  useEffect(() => () => setCursor(null), [])

  const frameAt = ([x, y]: Point2): SectionFrame | undefined =>
    frames.find(({ box }) => x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height)

  function pointAt(event: MouseEvent): Point3 | null {
    const [along, level] = frameAt(pixelOf(event))?.fromPixel(pixelOf(event)) ?? [-1, 0]
    return along < 0 || along > lineLength(section.line) ? null : [...pointAlong(section.line, along), level]
  }

  function zoom(factor: number, about: Point2): void {
    const scale = clamp(view.scale * factor, ZOOMS.least * fittedScale, ZOOMS.most * fittedScale)
    const centre = about.map((fixed, axis) => fixed + ((view.centre[axis] - fixed) * view.scale) / scale) as Point2
    onView({ ...view, scale, centre })
  }

  const { moveProps } = useMove({
    onMoveStart: () => (pressed.current = view),
    onMove({ deltaX, deltaY, pointerType }) {
      const step = pointerType === 'keyboard' ? -KEY_STEP : 1
      const { toPixel, fromPixel } = frames[0]
      // Moves may come faster than the drawing follows, so each starts from the last, not from what is shown.
      const [x, y] = toPixel(pressed.current.centre)
      dragged.current += Math.hypot(deltaX, deltaY)
      pressed.current = { ...view, centre: fromPixel([x - step * deltaX, y - step * deltaY]) }
      onView(pressed.current)
    },
  })

  const handlers = {
    ...moveProps,
    onPointerDownCapture: () => void (dragged.current = 0),
    onPointerMove: (event: MouseEvent) => setCursor(pointAt(event)),
    onPointerLeave: () => setCursor(null),
    onWheel: (event: WheelEvent) =>
      zoom(Math.exp(-event.deltaY / 500), frameAt(pixelOf(event))?.fromPixel(pixelOf(event)) ?? view.centre),
    onKeyDownCapture({ key, ctrlKey, metaKey }: KeyboardEvent) {
      const factor = KEY_ZOOMS.get(key)
      if (factor && !ctrlKey && !metaKey) zoom(factor, view.centre)
    },
    onClick(event: MouseEvent) {
      if (dragged.current > SLIP) return
      const [holeId, at] = [pickOf(event), pointAt(event)]
      select(holeId === undefined ? at && { kind: 'point', at } : { kind: 'hole', holeId })
    },
    tabIndex: 0,
  }
  return (
    <div {...handlers} role="application" aria-label="Section. Arrow keys move it, plus and minus zoom.">
      <DrawingView drawing={drawing} label={section.name} />
      {isOn && <StrokeLayer section={section} frame={frames[0]} drawn={drawn} />}
      <Cursor section={section} frames={frames} />
    </div>
  )
}
