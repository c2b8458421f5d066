// What other parts of the app can ask of the map, without loading it.
import { useEffect, useId } from 'react'
import { create } from 'zustand'
import type { Point2 } from '../../src/geometry/points.ts'
import type { Extent } from '../../src/geometry/extent.ts'
import type { FeatureLayer } from '../../src/layers/layer.ts'
import { getViewState, showView } from './view-state.ts'

export interface SketchRequest {
  shape: 'point' | 'line' | 'polygon'
  /** What to draw, such as "Draw the section line". */
  hint: string
  /** Vertices to reshape, rather than starting afresh. */
  points?: Point2[]
}

export interface Sketch extends SketchRequest {
  id: number
  finish: (points: Point2[] | null) => void
}

interface MapState {
  sketch: Sketch | null
  /** While a sketch is open, Undo takes back its last change. */
  undoSketch?: () => void
  marks: Record<string, FeatureLayer | null>
  /** Points to bring into view, or all that is shown. */
  target: Point2[] | 'all' | null
  /** Map units a screen pixel, while the map is shown. */
  resolution: number | null
  /** What the map last showed. */
  extent?: Extent
}

export const useMapState = create<MapState>(() => ({ sketch: null, marks: {}, target: null, resolution: null }))
let lastSketch = 0

export function revealMap(): void {
  if (!getViewState('mapBeside', false)) showView('map')
}

/** Has the user draw or reshape on the map. It gives null if they give up. */
export function drawOnMap(request: SketchRequest): Promise<Point2[] | null> {
  useMapState.getState().sketch?.finish(null)
  revealMap()
  return new Promise((resolve) => {
    const finish = (points: Point2[] | null): void => {
      useMapState.setState({ sketch: null })
      resolve(points)
    }
    useMapState.setState({ sketch: { ...request, id: ++lastSketch, finish } })
  })
}

/** As `drawOnMap`, but while `save` fails, and so gives nothing, the drawing stays open to be put right. */
export async function drawAndSave<Saved>(
  request: SketchRequest,
  save: (points: Point2[]) => Promise<Saved | undefined>,
): Promise<Saved | undefined> {
  const points = await drawOnMap(request)
  if (!points) return undefined
  return (await save(points)) ?? drawAndSave({ ...request, points }, save)
}

/** Moves the map to these points, now or when it is next shown. */
export function zoomMapTo(target: Point2[] | 'all'): void {
  useMapState.setState({ target })
}

/** Draws a layer of the caller's on top of the map while the caller is mounted. Memoise it. */
export function useMapMarks(layer: FeatureLayer | null): void {
  const id = useId()
  useEffect(() => {
    useMapState.setState(({ marks }) => ({ marks: { ...marks, [id]: layer } }))
    return () => useMapState.setState(({ marks: { [id]: _gone, ...marks } }) => ({ marks }))
  }, [id, layer])
}
