import { useEffect, useEffectEvent, useState } from 'react'
import { flushSync } from 'react-dom'
import { cameraOn, extentShown, type Camera, type Frame } from '../../src/drawing/map/frame.ts'
import { extentAround, overlapOf, type Extent } from '../../src/geometry/extent.ts'
import { layerExtent } from '../../src/layers/layer.ts'
import { useMapState } from '../state/map.ts'
import { getViewState, setViewState } from '../state/view-state.ts'
import type { MapCanvas } from './map-canvas.ts'
import type { ShownLayer } from './shown-layers.ts'

/** Until the user moves the map there is none, and the map keeps all the data in view. */
const CAMERA = 'map:camera'

/** The site's own data; backdrops only where there is nothing else, since they may cover a county. */
function dataExtent(shown: ShownLayer[]): Extent | undefined {
  const around = (layers: ShownLayer[]): Extent | undefined =>
    extentAround(layers.map(({ layer }) => layerExtent(layer)))
  return around(shown.filter(({ row }) => row.group !== 'Backdrop')) ?? around(shown)
}

/** Points the map, keeps its place with the project, and returns what it shows. */
export function useCamera(canvas: MapCanvas, shown: ShownLayer[]): Frame {
  const [frame, setFrame] = useState(() => canvas.frame)
  const target = useMapState((map) => map.target)
  const extent = dataExtent(shown)

  const follow = useEffectEvent(() => {
    const kept = getViewState<Camera | null>(CAMERA, null)
    if (kept && (!extent || overlapOf(extent, extentShown({ ...canvas.frame, ...kept })))) canvas.show(kept)
    else if (extent) canvas.show(cameraOn(extent, canvas.frame))
  })
  const goTo = useEffectEvent((wanted: NonNullable<typeof target>) => {
    useMapState.setState({ target: null })
    const around = wanted === 'all' ? undefined : extentAround(wanted)
    const camera = around && cameraOn(around, canvas.frame)
    // One point is brought to the middle at the present scale.
    if (camera && wanted.length === 1) camera.resolution = canvas.frame.resolution
    setViewState(CAMERA, camera ?? null)
    follow()
  })

  useEffect(() => {
    const { map } = canvas
    let isEasing = false
    const listeners = [
      // At once, so that the labels never trail behind the map.
      map.on('render', () =>
        flushSync(() =>
          setFrame((last) => (JSON.stringify(last) === JSON.stringify(canvas.frame) ? last : canvas.frame)),
        ),
      ),
      map.on('move', () => (isEasing ||= map.isMoving())),
      map.on('resize', () => getViewState(CAMERA, null) ?? requestAnimationFrame(() => follow())),
      map.on('moveend', () => {
        const { centre, resolution } = canvas.frame
        if (isEasing) setViewState(CAMERA, { centre, resolution })
        isEasing = false
        useMapState.setState({ resolution, extent: extentShown(canvas.frame) })
      }),
    ]
    return () => {
      listeners.forEach((listener) => listener.unsubscribe())
      useMapState.setState({ resolution: null })
    }
  }, [canvas])

  const extentKey = extent?.join()
  useEffect(() => follow(), [canvas, extentKey])
  useEffect(() => {
    if (target && extentKey) goTo(target)
  }, [target, extentKey])
  return frame
}
