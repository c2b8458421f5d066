import { OrbitView, OrbitViewport, type OrbitViewState } from '@deck.gl/core'
import { extent } from 'd3-array'
import type { Point3 } from '../../src/geometry/points.ts'
import type { Size } from '../drawing/Sized.tsx'

/** Without a zoom and a target, it fits the site. */
export interface OrbitCamera extends Partial<Pick<OrbitViewState, 'zoom' | 'target'>> {
  rotationOrbit: number
  rotationX: number
}

/** The room left round the site for the axes' labels, in pixels. */
const MARGIN = { width: 150, height: 76 }

/** From the south-west, or at a slant to the side of a long site. */
export function firstCamera(bearing: number): OrbitCamera {
  return { rotationOrbit: bearing === 0 ? 32 : bearing - 90 + 22, rotationX: 26 }
}

export function viewStateOf(camera: OrbitCamera, corners: Point3[], size: Size): Required<OrbitCamera> {
  const viewport = new OrbitViewport({ ...size, ...camera, zoom: 0, target: [0, 0, 0], orthographic: true })
  const [across, down] = [0, 1].map((axis) => {
    const [least = 0, most = 0] = extent(corners, (corner) => viewport.project(corner)[axis])
    return most - least
  })
  const scale = Math.min(
    Math.max(50, size.width - MARGIN.width) / across,
    Math.max(50, size.height - MARGIN.height) / down,
  )
  const middle = corners[0].map((value, axis) => (value + corners[corners.length - 1][axis]) / 2) as Point3
  return { zoom: Math.log2(scale), target: middle, ...camera }
}

/** Orthographic, so that lengths compare across the picture, and just deep enough to hold the site at this zoom. */
export function viewOf({ zoom, target }: Required<OrbitCamera>, corners: Point3[], { height }: Size): OrbitView {
  const reach = Math.max(...corners.map((corner) => Math.hypot(...corner.map((value, axis) => value - target[axis]))))
  const depth = 2 + (1.5 * reach * 2 ** zoom) / height
  // deck.gl's panning divides by zero if the near and far planes are equally far from the eye.
  return new OrbitView({
    orthographic: true,
    near: -depth,
    far: 2 * depth,
    controller: { keyboard: true, doubleClickZoom: false, inertia: false },
  })
}
