import { useState, type PointerEvent, type ReactNode } from 'react'
import { pathData } from '../../src/drawing/marks.ts'
import type { SectionFrame } from '../../src/drawing/section/frame.ts'
import type { Section } from '../../src/drawing/section/section.ts'
import type { Point2 } from '../../src/geometry/points.ts'
import { run } from '../client/commands.ts'
import { afterChange, changePieces, selectPiece } from '../interpretation/editing.ts'
import { pixelOf } from '../ui/index.ts'
import { gripAt, placedStroke, strokeOf, type Grip } from './strokes.ts'

/** A press that moves less than this many pixels is a click. */
export const SLIP = 4

interface Props {
  section: Section
  frame: SectionFrame
  /** The stratum whose top a stroke draws; null to drag the contacts that are there. */
  drawn: string | null
}

/** Lies over the section while the user interprets. A press that takes hold of nothing still moves the section. */
export function StrokeLayer({ section, frame, drawn }: Props): ReactNode {
  const [drag, setDrag] = useState<{ grip: Grip; pixels: Point2[] }>()
  const [hovered, setHovered] = useState<Grip>()
  function onPointerDown(event: PointerEvent): void {
    const grip = event.button === 0 && !event.shiftKey && gripAt(section, frame, pixelOf(event), drawn)
    if (!grip) return
    event.stopPropagation()
    event.currentTarget.setPointerCapture(event.pointerId)
    setDrag({ grip, pixels: [pixelOf(event)] })
  }
  function onPointerMove(event: PointerEvent): void {
    const pixel = pixelOf(event)
    setHovered(drag?.grip ?? gripAt(section, frame, pixel, drawn))
    setDrag((now) => now && { ...now, pixels: [...now.pixels, pixel] })
  }
  function onPointerUp(event: PointerEvent): void {
    if (!drag) return
    const { grip } = drag
    const pixels = [...drag.pixels, pixelOf(event)]
    const isClick = pixels.every(([x, y]) => Math.hypot(x - pixels[0][0], y - pixels[0][1]) <= SLIP)
    const points = placedStroke(section, strokeOf(section, frame, grip, pixels))
    setDrag(undefined)
    if (grip.kind === 'point' && isClick) selectPiece({ id: grip.piece.id, kind: 'control' })
    else if (grip.kind === 'point') void changePieces({ pieces: [grip.piece.id], points })
    else if (grip.kind === 'new' || !isClick)
      void run('interpret', { kind: 'control', stratum: grip.stratum, points }).then(afterChange)
  }
  const stroke = drag ? strokeOf(section, frame, drag.grip, drag.pixels).map(frame.toPixel) : []
  const handlers = {
    onPointerDown,
    onPointerMove,
    onPointerUp,
    onPointerCancel: () => setDrag(undefined),
    onClick: (event: { stopPropagation(): void }) => hovered && event.stopPropagation(),
  }
  return (
    <svg className="strokes" data-grip={hovered?.kind} aria-hidden {...handlers}>
      <path d={pathData({ paths: [stroke] })} />
      {stroke.map(([cx, cy], at) => (
        <circle key={at} {...{ cx, cy }} r={3.5} />
      ))}
    </svg>
  )
}
