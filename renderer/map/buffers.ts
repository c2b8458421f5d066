// Shapes as the flat arrays that deck.gl takes without visiting each feature.
import type { Point2 } from '../../src/geometry/points.ts'
import type { Extent } from '../../src/geometry/extent.ts'
import type { Shapes } from '../../src/layers/layer.ts'
import { firstPath, firstVertex } from '../../src/layers/shapes.ts'

/** The origin is subtracted in double precision, so seven-digit coordinates lose nothing on the graphics card. */
export function offsetsFrom(origin: Point2, { vertices }: Shapes): Float32Array {
  const offsets = new Float32Array((2 * vertices.length) / 3)
  for (let from = 0, to = 0; from < vertices.length; from += 3, to += 2) {
    offsets[to] = vertices[from] - origin[0]
    offsets[to + 1] = vertices[from + 1] - origin[1]
  }
  return offsets
}

/** The first vertex of each feature, then the number of vertices. */
export function featureStarts(shapes: Shapes, count: number): Uint32Array {
  return new Uint32Array(count + 1).map((_, feature) => firstVertex(shapes, firstPath(shapes, feature)))
}

export function colourEachVertex(colours: Uint8ClampedArray, starts: Uint32Array): Uint8ClampedArray {
  const ofFeature = new Uint32Array(colours.buffer)
  const ofVertex = new Uint32Array(starts[starts.length - 1])
  ofFeature.forEach((colour, feature) => ofVertex.fill(colour, starts[feature], starts[feature + 1]))
  return new Uint8ClampedArray(ofVertex.buffer)
}

/** The two ends of each polygon edge that may cross `within`, which is given in offsets too. */
export function edgesWithin(offsets: Float32Array, pathStarts: Uint32Array, within: Extent): Float32Array {
  const [west, south, east, north] = within
  const ends: number[] = []
  for (let ring = 1; ring < pathStarts.length; ring++) {
    for (
      let to = 2 * pathStarts[ring - 1], from = 2 * pathStarts[ring] - 2;
      to < 2 * pathStarts[ring];
      from = to, to += 2
    ) {
      if (Math.max(offsets[from], offsets[to]) < west || Math.min(offsets[from], offsets[to]) > east) continue
      if (Math.max(offsets[from + 1], offsets[to + 1]) < south || Math.min(offsets[from + 1], offsets[to + 1]) > north)
        continue
      ends.push(offsets[from], offsets[from + 1], offsets[to], offsets[to + 1])
    }
  }
  return Float32Array.from(ends)
}

/** One polygon in the form that deck.gl triangulates. */
export function polygonAt(
  shapes: Shapes,
  offsets: Float32Array,
  feature: number,
): { positions: Float32Array; holeIndices: number[] } {
  const rings = Array.from(
    shapes.pathStarts?.subarray(firstPath(shapes, feature), firstPath(shapes, feature + 1) + 1) ?? [],
  )
  return {
    positions: offsets.slice(2 * rings[0], 2 * rings[rings.length - 1]),
    holeIndices: rings.slice(1, -1).map((start) => 2 * (start - rings[0])),
  }
}
