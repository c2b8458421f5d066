import { useEffect, useEffectEvent, useState, type PointerEvent, type ReactNode } from 'react'
import type { Point2 } from '../../src/geometry/points.ts'
import { pointBetween } from '../../src/geometry/polyline.ts'
import { useOverview } from '../client/commands.ts'
import { useMapState, type Sketch } from '../state/map.ts'
import { useCursor } from '../state/selection.ts'
import { Button, pixelOf } from '../ui/index.ts'
import { toGround, toScreen, type Frame } from '../../src/drawing/map/frame.ts'
import { pathData } from './Highlights.tsx'
import type { MapCanvas } from './map-canvas.ts'
import { describeShape } from './measure.ts'

const FEWEST_POINTS = { point: 1, line: 2, polygon: 3 }

/** The second click of a double click lands within this of the first. */
const SAME_SPOT_PIXELS = 4

interface HandlesProps {
  frame: Frame
  points: Point2[]
  sketch: Sketch
  onChange: (points: Point2[]) => void
  /** Before each change begins. */
  onGrab: () => void
}

/** Dragging a vertex moves it, dragging a midpoint adds one, and a right click removes one. */
function Handles({ frame, points, sketch, onChange, onGrab }: HandlesProps): ReactNode {
  const [dragged, setDragged] = useState<number | null>(null)
  const legs = sketch.shape === 'polygon' ? points : points.slice(0, -1)
  const middles = legs.map((point, at) => pointBetween(point, points[(at + 1) % points.length], 0.5))
  const place = (point: Point2): { cx: number; cy: number } => ({
    cx: toScreen(frame, point)[0],
    cy: toScreen(frame, point)[1],
  })
  const drag = (event: PointerEvent): void => {
    if (dragged !== null) onChange(points.with(dragged, toGround(frame, pixelOf(event))))
  }
  const addAfter = (at: number): void => {
    onChange(points.toSpliced(at + 1, 0, middles[at]))
    setDragged(at + 1)
  }
  const stop = (): void => setDragged(null)
  return (
    <svg
      className={`map-sheet handles ${dragged === null ? '' : 'dragging'}`}
      aria-hidden
      onPointerDownCapture={onGrab}
      onPointerMove={drag}
      onPointerUp={stop}
      onPointerLeave={stop}
    >
      {middles.map((middle, at) => (
        <circle key={at} {...place(middle)} r={3.5} className="middle" onPointerDown={() => addAfter(at)} />
      ))}
      {points.map((point, at) => (
        <circle
          key={at}
          {...place(point)}
          r={5}
          onPointerDown={({ button }) => button === 0 && setDragged(at)}
          onContextMenu={(event) => {
            event.preventDefault()
            if (points.length > FEWEST_POINTS[sketch.shape]) onChange(points.toSpliced(at, 1))
          }}
        />
      ))}
    </svg>
  )
}

/** Lets the user draw a point, line or polygon, or reshape one. */
export function Sketcher({ canvas, frame, sketch }: { canvas: MapCanvas; frame: Frame; sketch: Sketch }): ReactNode {
  const { shape, hint, finish } = sketch
  const isNew = sketch.points === undefined
  const [points, setPoints] = useState(sketch.points ?? [])
  const [earlier, setEarlier] = useState<Point2[][]>([])
  const undo = useEffectEvent(() => {
    setPoints(isNew ? points.slice(0, -1) : (earlier.at(-1) ?? points))
    setEarlier(earlier.slice(0, -1))
  })
  const cursor = useCursor()
  const { horizontalUnit } = useOverview().site
  const isWhole = points.length >= FEWEST_POINTS[shape]
  const isApart = ([x, y]: number[], last?: Point2): boolean =>
    !last || Math.hypot(x - last[0], y - last[1]) > SAME_SPOT_PIXELS * frame.resolution

  const add = useEffectEvent((point: Point2) => {
    if (shape === 'point') finish([point])
    else if (isNew) setPoints((drawn) => (isApart(point, drawn.at(-1)) ? [...drawn, point] : drawn))
  })
  const end = useEffectEvent(() => isWhole && finish(points))
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    if (event.key === 'Escape') finish(null)
    if (event.target !== canvas.map.getCanvas() && event.target !== document.body) return
    if (event.key === 'Enter') end()
    if (event.key === ' ') add(frame.centre)
    if (event.key === 'Backspace') undo()
  })
  useEffect(() => {
    const { map } = canvas
    const listeners = [map.on('click', (event) => add(canvas.groundAt(event))), map.on('dblclick', () => end())]
    const listening = new AbortController()
    addEventListener('keydown', (event) => onKey(event), listening)
    map.doubleClickZoom.disable()
    useMapState.setState({ undoSketch: () => undo() })
    // A menu or dialog that started the sketch first gives the focus back to its button.
    const focusing = setTimeout(() => map.getCanvas().focus(), 100)
    return () => {
      clearTimeout(focusing)
      listeners.forEach((listener) => listener.unsubscribe())
      listening.abort()
      useMapState.setState({ undoSketch: undefined })
      map.doubleClickZoom.enable()
    }
  }, [canvas])

  const drawn =
    isNew && cursor && isApart(cursor, points.at(-1)) ? [...points, [cursor[0], cursor[1]] as Point2] : points
  const help = isNew
    ? 'Click each point, or press Space; double-click or Enter ends.'
    : 'Drag a point; right-click removes it.'
  return (
    <>
      <svg className="map-sheet" aria-hidden>
        <path className={`sketch ${shape}`} d={pathData(frame, drawn, shape === 'polygon')} />
        {isNew && points.map((point, at) => <path key={at} className="vertex" d={pathData(frame, [point], true)} />)}
        <path className="centre-mark" d={`M${frame.width / 2 - 6} ${frame.height / 2}h12m-6 -6v12`} />
      </svg>
      {!isNew && (
        <Handles {...{ frame, points, sketch }} onChange={setPoints} onGrab={() => setEarlier([...earlier, points])} />
      )}
      <div className="sketch-bar floating row">
        <div className="grow">
          <strong>{hint}</strong> <output className="numeric">{describeShape(shape, drawn, horizontalUnit)}</output>
          <p className="muted small">{shape === 'point' ? 'Click the spot.' : help}</p>
        </div>
        <Button onPress={() => finish(null)}>Cancel</Button>
        {shape !== 'point' && (
          <Button variant="primary" isDisabled={!isWhole} onPress={() => finish(points)}>
            Done
          </Button>
        )}
      </div>
    </>
  )
}
