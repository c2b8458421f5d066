import type { MapMouseEvent } from 'maplibre-gl'
import { useDeferredValue, useEffect, useEffectEvent, useLayoutEffect, useRef, useState, type ReactNode } from 'react'
import { slot } from '../state/features.ts'
import { useMapState } from '../state/map.ts'
import { select, setCursor } from '../state/selection.ts'
import { useTheme } from '../state/theme.ts'
import { useViewState } from '../state/view-state.ts'
import { Guard } from '../window/Guard.tsx'
import { annotate } from './annotate.ts'
import type { Frame } from '../../src/drawing/map/frame.ts'
import { MapTools, ScaleBar } from './Furniture.tsx'
import { Highlights } from './Highlights.tsx'
import { useLayerRows } from './layer-rows.ts'
import { Legend } from './Legend.tsx'
import { MapCanvas } from './map-canvas.ts'
import { selectionAt } from './picking.ts'
import { opacityOf, useShownLayers, withOverlays, type ShownLayer } from './shown-layers.ts'
import { Sketcher } from './Sketcher.tsx'
import { useCamera } from './use-camera.ts'

function Annotations({ frame, shown }: { frame: Frame; shown: ShownLayer[] }): ReactNode {
  const sheet = useRef<HTMLCanvasElement>(null)
  const [withGrid] = useViewState('map:grid', true)
  const { marks } = useMapState()
  useLayoutEffect(() => {
    const layers = [...Object.values(marks), ...shown.map(({ row, layer }) => (row.labels ? layer : null))]
    // A few features, such as the sites to drill next, get their labels before the many do.
    const labelled = layers.filter((layer) => layer?.kind === 'features').sort((a, b) => a.count - b.count)
    if (sheet.current) annotate(sheet.current, frame, labelled, withGrid)
  })
  return <canvas ref={sheet} className="map-sheet" aria-hidden />
}

function MapContent({ canvas, shown }: { canvas: MapCanvas; shown: ShownLayer[] }): ReactNode {
  const theme = useTheme()
  const marks = useMapState((map) => map.marks)
  const sketch = useMapState((map) => map.sketch)
  // The list of layers is a legend too, and covers none of the map.
  const [withLegend] = useViewState('map:legend', useViewState('leftHidden', false)[0])
  const frame = useCamera(canvas, shown)

  useEffect(() => {
    const marked = Object.entries(marks).flatMap(([id, layer]) =>
      layer ? [{ id, layer, opacity: opacityOf(layer) }] : [],
    )
    const listed = shown.map(({ row, layer }) => ({
      id: row.key,
      layer,
      opacity: opacityOf(layer, row),
    }))
    canvas.draw([...marked, ...listed], theme)
  }, [canvas, marks, shown, theme])

  const onClick = useEffectEvent((event: MapMouseEvent) => {
    if (!sketch) select(selectionAt(shown, canvas.groundAt(event), frame.resolution))
  })
  useEffect(() => {
    const listeners = [
      canvas.map.on('click', (event) => onClick(event)),
      canvas.map.on('mousemove', (event) => setCursor(canvas.groundAt(event))),
      canvas.map.on('mouseout', () => setCursor(null)),
    ]
    return () => listeners.forEach((listener) => listener.unsubscribe())
  }, [canvas])

  return (
    <>
      <Annotations frame={frame} shown={shown} />
      <Highlights frame={frame} shown={shown} />
      <ScaleBar resolution={frame.resolution} />
      {withLegend && <Legend shown={shown} />}
      {sketch && <Sketcher key={sketch.id} {...{ canvas, frame, sketch }} />}
    </>
  )
}

export default function MapView(): ReactNode {
  const [canvas, setCanvas] = useState<MapCanvas>()
  const [isLost, setLost] = useState(false)
  const [attach] = useState(() => (container: HTMLDivElement) => {
    const made = new MapCanvas(container)
    made.map.on('webglcontextlost', () => setLost(true))
    setCanvas(made)
    return () => made.map.remove()
  })
  // The list of layers answers a click first, and the map follows.
  const wanted = useLayerRows()
  const rows = useDeferredValue(wanted)
  const { shown, isLoading } = useShownLayers(withOverlays(rows))
  if (isLost) throw new Error('the graphics card stopped drawing the map. Your work is saved.')
  return (
    <div className="map" aria-busy={isLoading || rows !== wanted}>
      <div ref={attach} className="map-ground" />
      {canvas && <MapContent canvas={canvas} shown={shown} />}
      {canvas && <MapTools canvas={canvas} />}
      {slot('mapOverlays').map((Overlay, index) => (
        <Guard key={index}>
          <Overlay />
        </Guard>
      ))}
    </div>
  )
}
