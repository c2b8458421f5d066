import { Deck, type Layer, type OrbitView, type PickingInfo } from '@deck.gl/core'
import { useEffect, useRef, useState, type ReactNode } from 'react'
import { THEME_PAINTS, type Mark } from '../../src/drawing/drawing.ts'
import { circle, label } from '../../src/drawing/marks.ts'
import { axesOf } from '../../src/drawing/scene/axes.ts'
import type { Point2, Point3 } from '../../src/geometry/points.ts'
import { useOverview } from '../client/commands.ts'
import { DrawingView } from '../drawing/DrawingView.tsx'
import type { Size } from '../drawing/Sized.tsx'
import { select, setCursor } from '../state/selection.ts'
import { useTheme } from '../state/theme.ts'
import { useViewState } from '../state/view-state.ts'
import { firstCamera, viewOf, viewStateOf, type OrbitCamera } from './camera.ts'
import { pickedBy } from './picked.ts'
import { cornersOf, type Space } from './space.ts'
import { edgeLayer } from './surface-layers.ts'

/** A place that stays marked whatever stands in front of it. */
export interface Pin {
  /** In the scene's space. */
  at: Point3
  name?: string
}

interface StageProps {
  size: Size
  space: Space
  layers: Layer[]
  bearing: number
  /** How far the top of the scene is lifted, when strata are pulled apart. */
  lift: number
  axes: boolean
  pin?: Pin
  onFailure: (error: Error) => void
}

function pinMarks([x, y]: number[], name?: string): Mark[] {
  if (name !== undefined)
    return [label([x, y - 16], name, { anchor: 'middle', bold: true, fill: 'highlight', halo: true, size: 12 })]
  return [circle([x, y], 5, { fill: 'highlight', stroke: 'paper', strokeWidth: 2 })]
}

/** The canvas, the camera, and the labels that float over them. */
export function Stage({ size, space, layers, bearing, lift, axes, pin, onFailure }: StageProps): ReactNode {
  const holder = useRef<HTMLDivElement>(null)
  const deck = useRef<Deck<OrbitView>>(null)
  const [camera, setCamera] = useViewState<OrbitCamera>('camera', firstCamera(bearing))
  const [hover, setHover] = useState<{ text: string; at: Point2 }>()
  const [isDrawn, setDrawn] = useState(false)
  const theme = useTheme()
  const { site } = useOverview()

  useEffect(() => {
    const onHover = (info: PickingInfo): void => {
      const picked = pickedBy(info)
      setHover(picked && { text: picked.text, at: [info.x, info.y] })
      setCursor(picked?.at ?? null)
    }
    const created = new Deck<OrbitView>({
      parent: holder.current,
      deviceProps: { type: 'webgl' },
      pickingRadius: 2,
      // On slow graphics, picking alone outlasts the usual limit of a click.
      eventRecognizerOptions: { click: { time: 5000 } },
      onHover,
      onClick: (info) => select(pickedBy(info)?.selection ?? null),
      getCursor: ({ isDragging, isHovering }) => (isDragging ? 'grabbing' : isHovering ? 'crosshair' : 'grab'),
      onViewStateChange: ({ viewState: { rotationOrbit = 0, rotationX = 0, zoom, target } }) => {
        setHover(undefined)
        setCamera({ rotationOrbit, rotationX, zoom, target })
      },
      onLoad: () => {
        created
          .getCanvas()
          ?.setAttribute('aria-label', '3D view. Arrow keys move it, Shift and an arrow turn it, plus and minus zoom.')
        setDrawn(true)
      },
      onError: onFailure,
    })
    deck.current = created
    return () => {
      created.finalize()
      setCursor(null)
    }
  }, [onFailure, setCamera])

  const corners = cornersOf(space.bounds).map((corner, index): Point3 => {
    const [x, y, z] = space.toScene(corner)
    return [x, y, index < 4 ? z : z + lift]
  })
  const viewState = viewStateOf(camera, corners, size)
  const view = viewOf(viewState, corners, size)
  const viewport = view.makeViewport({ ...size, viewState })
  const pixelOf = (point: Point3): number[] => viewport?.project(point) ?? [0, 0, 0]
  const { low, high } = space.bounds
  const { grid, labels } = axes
    ? axesOf(low, high, site, (point) => pixelOf(space.toScene(point)), lift === 0)
    : { grid: [], labels: [] }
  const gridLayer = edgeLayer(
    'axes',
    grid.map((edge) => edge.map(space.toScene)),
    THEME_PAINTS.faint[theme],
  )
  // deck.gl cannot take back a layer that it has once dropped, hence the copies.
  useEffect(() =>
    deck.current?.setProps({ views: view, viewState, layers: [gridLayer, ...layers.map((layer) => layer.clone({}))] }),
  )

  const marks = [...labels, ...(pin ? pinMarks(pixelOf(pin.at), pin.name) : [])]
  return (
    <>
      <div ref={holder} className="stage-canvas" aria-busy={!isDrawn} />
      <DrawingView className="stage-labels" drawing={{ ...size, marks }} />
      {hover && (
        <div
          className="stage-tip floating small"
          style={{
            left: hover.at[0],
            top: hover.at[1],
            translate: hover.at[0] > size.width / 2 ? 'calc(-100% - 10px) 14px' : undefined,
          }}
        >
          {hover.text}
        </div>
      )}
    </>
  )
}
