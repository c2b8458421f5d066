import type { Layer } from '@deck.gl/core'
import { SolidPolygonLayer } from '@deck.gl/layers'
import { channelsOf } from '../../src/drawing/legend/palette.ts'
import type { StratumMesh } from '../../src/drawing/scene/smooth-model.ts'
import type { Point3 } from '../../src/geometry/points.ts'
import type { Colour } from '../../src/layers/style.ts'
import type { Explained } from './picked.ts'
import type { Space } from './space.ts'

/** High in the west, so that relief shows and the two sides that face the first camera differ. */
const SUN: Point3 = [-0.62, -0.2, 0.76]
const AMBIENT = 0.58

const INSIDE = 0.05

/** How far extrapolated ground pales. */
const PALING = 0.45

/** The sum of the normals of the faces around each point. */
function normalsOf(positions: Float32Array, triangles: Uint32Array): Float32Array {
  const normals = new Float32Array(positions.length)
  for (let at = 0; at < triangles.length; at += 3) {
    const [a, b, c] = [3 * triangles[at], 3 * triangles[at + 1], 3 * triangles[at + 2]]
    for (let axis = 0; axis < 3; axis++) {
      const [p, q] = [(axis + 1) % 3, (axis + 2) % 3]
      const part =
        (positions[b + p] - positions[a + p]) * (positions[c + q] - positions[a + q]) -
        (positions[b + q] - positions[a + q]) * (positions[c + p] - positions[a + p])
      normals[a + axis] += part
      normals[b + axis] += part
      normals[c + axis] += part
    }
  }
  return normals
}

export function smoothLayer(
  { stratum, isExtrapolated, points, triangles }: StratumMesh,
  id: string,
  colour: Colour,
  lift: number,
  space: Space,
): Layer {
  const count = points.length / 3
  const positions = new Float32Array(points.length)
  for (let at = 0; at < points.length; at += 3) {
    positions.set(space.toScene(points.subarray(at, at + 3)), at)
    positions[at + 2] += lift
  }
  const normals = normalsOf(positions, triangles)
  const channels = channelsOf(colour).map((channel) => channel + (isExtrapolated ? PALING * (240 - channel) : 0))
  const colours = new Uint8ClampedArray(4 * count).fill(255)
  for (let point = 0; point < count; point++) {
    const [x, y, z] = normals.subarray(3 * point, 3 * point + 3)
    // Cut faces are seen from either side.
    const facing =
      Math.abs(z) < 1e-3 * Math.hypot(x, y)
        ? 0.3 + (0.55 * Math.abs(x * SUN[0] + y * SUN[1])) / Math.hypot(x, y)
        : (Math.sign(z) * (x * SUN[0] + y * SUN[1] + z * SUN[2])) / (Math.hypot(x, y, z) || 1)
    const light = AMBIENT + 0.52 * Math.max(0, facing)
    for (let channel = 0; channel < 3; channel++) colours[4 * point + channel] = light * channels[channel]
  }
  const explain: Explained['explain'] = ({ coordinate }) => {
    const text = `${stratum}${isExtrapolated ? ' (extrapolated)' : ''}`
    if (coordinate?.length !== 3) return { text }
    const at = space.fromScene([coordinate[0], coordinate[1], coordinate[2] - lift])
    // Just inside the stratum, where the click is on its top.
    at[2] -= INSIDE
    return { text, at, selection: { kind: 'point', at } }
  }
  const attributes = {
    getPolygon: { value: positions, size: 3 },
    getFillColor: { value: colours, size: 4 },
    indices: triangles,
  }
  const data = { length: 1, startIndices: Uint32Array.of(0, count), attributes }
  return new SolidPolygonLayer<unknown, Explained>({ id, data, _normalize: false, pickable: '3d', explain })
}
