import type { Layer, PickingInfo } from '@deck.gl/core'
import type { ModelSummary } from '../../src/project/model-runs.ts'
import { clamp } from '../../src/common/clamp.ts'
import { rockName } from '../../src/drawing/legend/legend.ts'
import { FACE_LENGTH } from '../../src/drawing/scene/face-list.ts'
import type { Point3 } from '../../src/geometry/points.ts'
import { FaceLayer } from './face-layer.ts'
import type { UnderPointer } from './picked.ts'
import type { Space } from './space.ts'
import type { Palette } from './textures.ts'

/** How far past a face a pick is taken, in cells, so that it falls in the cell behind the face. */
const INSIDE = 0.02

/** Where a line of sight meets a face, and a little beyond. All is in cells. */
function pointBehind([x0, y0, z0, x1, y1, z1]: Float32Array, near: Point3, far: Point3): Point3 {
  const length = Math.hypot(x1 - x0, y1 - y0)
  const normal = z0 === z1 ? [0, 0, 1] : [(y1 - y0) / length, (x0 - x1) / length, 0]
  const heightOf = ([x, y, z]: Point3): number => (x - x0) * normal[0] + (y - y0) * normal[1] + (z - z0) * normal[2]
  const closing = heightOf(far) - heightOf(near)
  const [from, to] = [
    [x0, y0, z0],
    [x1, y1, z1],
  ]
  return near.map((start, axis) => {
    const met = start - ((far[axis] - start) * heightOf(near)) / closing
    // A pick at a face's rim may fall just off it.
    const margin = Math.min(INSIDE, Math.abs(to[axis] - from[axis]) / 2)
    const [least, most] = [Math.min(from[axis], to[axis]) + margin, Math.max(from[axis], to[axis]) - margin]
    const isSide = Math.abs(normal[axis]) === 1 && Number.isInteger(from[axis])
    return clamp(met, least, most) + (isSide ? INSIDE * Math.sign(closing) * normal[axis] : 0)
  }) as Point3
}

export function modelLayer(
  { grid, classes }: ModelSummary,
  faces: Float32Array,
  palette: Palette,
  space: Space,
): Layer {
  const origin = space.toScene(grid.origin)
  const cell: Point3 = [grid.cell[0], grid.cell[1], grid.cell[2] * space.stretch]
  const explain = ({ index, x, y, viewport }: PickingInfo): UnderPointer => {
    const face = faces.subarray(index * FACE_LENGTH, (index + 1) * FACE_LENGTH)
    const rock = face[FACE_LENGTH - 1] - 1
    const inCells = (depth: number): Point3 =>
      viewport
        ?.unproject([x, y, depth])
        .map(
          (value, axis) => (value - origin[axis] - (axis === 2 ? palette.rocks[rock].lift : 0)) / cell[axis],
        ) as Point3
    const at = pointBehind(face, inCells(-1), inCells(1)).map(
      (cells, axis) => grid.origin[axis] + cells * grid.cell[axis],
    ) as Point3
    return { text: rockName(classes[rock]), at, selection: { kind: 'point', at } }
  }
  return new FaceLayer({ id: 'model', faces, palette, origin, cell, pickable: true }, { explain } as object)
}
