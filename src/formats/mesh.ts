import { extent } from 'd3-array'
import type { Point2 } from '../geometry/points.ts'
import type { TriangleMesh } from '../geometry/triangle-mesh.ts'
import { cellCentre } from '../geometry/grid.ts'
import { signedArea } from '../geometry/rings.ts'
import type { RasterLayer, Shapes } from '../layers/layer.ts'
import { firstPath, firstVertex } from '../layers/shapes.ts'
import type { ShapedLayer } from './paths.ts'

/** Shapes whose shared corners are stored once. `corners` takes the place of the shapes' vertices, one for one. */
interface Welded {
  points: Float64Array
  corners: Uint32Array
}

const scratch = new Float64Array(2)
const scratchWords = new Int32Array(scratch.buffer)

function hashOf(x: number, y: number): number {
  scratch[0] = x
  scratch[1] = y
  let hash = 0
  for (let word = 0; word < 4; word++) {
    hash = Math.imul(hash ^ scratchWords[word], 0x9e3779b1)
    hash ^= hash >>> 15
  }
  return hash
}

export function weld(vertices: Float64Array): Welded {
  const corners = new Uint32Array(vertices.length / 3)
  const mask = 2 ** Math.ceil(Math.log2(1.3 * corners.length + 2)) - 1
  // One more than the first vertex seen at each position.
  const firstSeen = new Uint32Array(mask + 1)
  const isSame = (a: number, b: number): boolean =>
    vertices[a] === vertices[b] && vertices[a + 1] === vertices[b + 1] && Object.is(vertices[a + 2], vertices[b + 2])
  let count = 0
  for (let vertex = 0; vertex < corners.length; vertex++) {
    let slot = hashOf(vertices[3 * vertex], vertices[3 * vertex + 1]) & mask
    while (firstSeen[slot] > 0 && !isSame(3 * firstSeen[slot] - 3, 3 * vertex)) slot = (slot + 1) & mask
    corners[vertex] = firstSeen[slot] > 0 ? corners[firstSeen[slot] - 1] : count++
    firstSeen[slot] ||= vertex + 1
  }
  const points = new Float64Array(3 * count)
  for (let at = 0; at < vertices.length; at++) points[3 * corners[Math.floor(at / 3)] + (at % 3)] = vertices[at]
  return { points, corners }
}

/** Calls `visit` with each vertex of a feature's first path, anticlockwise so that a face looks upward. */
export function eachCorner(shapes: Shapes, row: number, visit: (vertex: number) => void): void {
  const path = firstPath(shapes, row)
  const [start, end] = [firstVertex(shapes, path), firstVertex(shapes, path + 1)]
  const backwards = shapes.type === 'polygon' && signedArea(shapes.vertices, start, end) < 0
  for (let step = 0; step < end - start; step++) visit(backwards ? end - 1 - step : start + step)
}

/** Triangles between the centres of the cells that have data, with the raster's values as elevations. */
export function rasterSurface({ grid, values }: RasterLayer): ShapedLayer {
  const [columns, rows] = grid.size
  const vertices = new Float64Array(18 * (columns - 1) * (rows - 1))
  let filled = 0
  const addTriangle = (...cells: number[]): void => {
    for (const cell of cells) {
      vertices[filled++] = cellCentre(grid, 0, cell % columns)
      vertices[filled++] = cellCentre(grid, 1, Math.floor(cell / columns))
      vertices[filled++] = values[cell]
    }
  }
  for (let cell = 0; cell < columns * (rows - 1); cell++) {
    if (cell % columns === columns - 1) continue
    const known = [cell, cell + 1, cell + 1 + columns, cell + columns].filter((corner) => !Number.isNaN(values[corner]))
    if (known.length >= 3) addTriangle(known[0], known[1], known[2])
    if (known.length === 4) addTriangle(known[0], known[2], known[3])
  }
  const count = filled / 9
  const pathStarts = new Uint32Array(count + 1).map((_, path) => 3 * path)
  return {
    kind: 'features',
    count,
    columns: [],
    shapes: { type: 'polygon', vertices: vertices.subarray(0, filled), pathStarts },
  }
}

/** A round place near the middle of meshes. 32-bit numbers and BIM programs both need coordinates that are small. */
export function localOrigin(meshes: TriangleMesh[]): Point2 {
  const along = (axis: number): number[] =>
    meshes.flatMap(({ points }) => extent(points, (value, at) => (at % 3 === axis ? value : undefined)) as number[])
  const [x, y] = [0, 1].map((axis) => {
    const [low = 0, high = 0] = extent(along(axis))
    return 100 * Math.round((low + high) / 200)
  })
  return [x, y]
}
