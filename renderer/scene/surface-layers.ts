import type { Layer, LayerProps } from '@deck.gl/core'
import { LineLayer, SolidPolygonLayer, type LineLayerProps } from '@deck.gl/layers'
import { extent, range } from 'd3-array'
import { coloursOf } from '../../src/drawing/legend/colouring.ts'
import { channelsOf } from '../../src/drawing/legend/palette.ts'
import { faultPanels, type WallPanel } from '../../src/drawing/scene/fault-walls.ts'
import { FaultSurface, type Fault } from '../../src/faults/fault-surface.ts'
import { cellCentre, type Grid2 } from '../../src/geometry/grid.ts'
import { planDistance, vectorAt, type Point3 } from '../../src/geometry/points.ts'
import type { Colour, Colouring } from '../../src/layers/style.ts'
import type { Explained } from './picked.ts'
import type { Space } from './space.ts'

const TERRAIN_STOPS: Colour[] = ['#7fa672', '#c3c88f', '#d9c7a0', '#efe9dc']

const DASHES_ACROSS = 60

/** High in the north-west, as on a shaded map. */
const SUN: Point3 = [-0.45, 0.45, 0.77]

/** From 0.55 for a triangle that is edge on to the sun, to 1 for one that faces it. */
function lightOn([a, b, c]: Point3[]): number {
  const [u, v] = [b, c].map(([x, y, z]) => [x - a[0], y - a[1], z - a[2]])
  const [x, y, z] = [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]]
  return 0.55 + (0.45 * Math.abs(x * SUN[0] + y * SUN[1] + z * SUN[2])) / (Math.hypot(x, y, z) || 1)
}

/** Loose triangles in the project's coordinates, with four bytes of colour each, of which alpha is passed over. */
export function triangleLayer(
  vertices: Float64Array,
  colours: Uint8ClampedArray,
  space: Space,
  props: Partial<Omit<LayerProps, 'data'> & Explained>,
): Layer[] {
  const length = vertices.length / 9
  if (length === 0) return []
  const positions = new Float32Array(vertices.length)
  const shaded = new Uint8ClampedArray(12 * length).fill(255)
  for (let triangle = 0; triangle < length; triangle++) {
    const corners = [0, 1, 2].map((corner) => space.toScene(vectorAt(vertices, 3 * triangle + corner)))
    const light = lightOn(corners)
    corners.forEach((corner, index) => {
      const vertex = 3 * triangle + index
      positions.set(corner, 3 * vertex)
      for (let channel = 0; channel < 3; channel++)
        shaded[4 * vertex + channel] = light * colours[4 * triangle + channel]
    })
  }
  const attributes = {
    getPolygon: { value: positions, size: 3 },
    getFillColor: { value: shaded, size: 4 },
    indices: new Uint32Array(3 * length).map((_, vertex) => vertex),
  }
  const startIndices = new Uint32Array(length + 1).map((_, triangle) => 3 * triangle)
  return [new SolidPolygonLayer({ ...props, data: { length, startIndices, attributes }, _normalize: false })]
}

export function edgeLayer(id: string, edges: Point3[][], colour: Colour, props: Partial<LineLayerProps> = {}): Layer {
  return new LineLayer<Point3[]>({
    ...props,
    id,
    data: edges,
    getSourcePosition: (edge) => edge[0],
    getTargetPosition: (edge) => edge[1],
    getColor: channelsOf(colour),
  })
}

export function groundLayer(grid: Grid2, values: Float32Array, space: Space): Layer[] {
  const [columns] = grid.size
  const [low = 0, high = 0] = extent(values)
  const colouring: Colouring = { kind: 'ramp', range: [low, high], stops: TERRAIN_STOPS }
  const tints = new Uint32Array(coloursOf({ kind: 'raster', grid, values, style: { colouring } }, colouring).buffer)
  const corners = Array.from(values.keys()).flatMap((cell) => {
    const square = [cell, cell + 1, cell + columns + 1, cell, cell + columns + 1, cell + columns]
    return (cell + 1) % columns > 0 && square.every((corner) => Number.isFinite(values[corner])) ? square : []
  })
  const vertices = corners.flatMap((cell) => [
    cellCentre(grid, 0, cell % columns),
    cellCentre(grid, 1, Math.floor(cell / columns)),
    values[cell],
  ])
  const colours = new Uint32Array(corners.length / 3).map((_, triangle) => tints[corners[3 * triangle]])
  return triangleLayer(new Float64Array(vertices), new Uint8ClampedArray(colours.buffer), space, {
    id: 'ground',
    opacity: 0.28,
  })
}

/** Without a model, each fault spans the picks beside it. */
export function fullWalls(faults: Fault[], { bounds: { low, high } }: Space): WallPanel[] {
  const isInside = (...place: Point3): boolean =>
    place.every((value, axis) => value >= low[axis] && value <= high[axis])
  return FaultSurface.of(faults).flatMap((surface) => faultPanels(surface, surface.fault.levels, isInside))
}

export function faultLayers(walls: WallPanel[], space: Space, colour: Colour): Layer[] {
  const isJoined = (before?: WallPanel, after?: WallPanel): boolean =>
    String(before?.corners[1]) === String(after?.corners[0])
  const panels = walls.map((panel, index) => ({
    ...panel,
    isFirst: !isJoined(walls[index - 1], panel),
    isLast: !isJoined(panel, walls[index + 1]),
  }))
  const rims = panels.flatMap(({ name, corners: [a, b, c, d], isFirst, isLast }) =>
    [[a, b], [c, d], ...(isFirst ? [[d, a]] : []), ...(isLast ? [[b, c]] : [])].map((edge) => ({
      name,
      edge: edge.map(space.toScene),
    })),
  )
  const dash = (space.bounds.high[0] - space.bounds.low[0]) / DASHES_ACROSS
  const crests = panels.flatMap(({ corners: [, , end, start] }) => {
    // So steep an edge is where a dipping fault leaves by the model's side.
    if (Math.abs(end[2] - start[2]) > planDistance(start, end)) return []
    const [from, to] = [start, end].map(space.toScene)
    const dashes = Math.ceil(planDistance(from, to) / dash)
    const at = (step: number): Point3 =>
      from.map((value, axis) => value + ((to[axis] - value) * step) / dashes) as Point3
    return range(dashes).map((step) => [at(step), at(step + 0.5)])
  })
  const vertices = new Float64Array(panels.flatMap(({ corners: [a, b, c, d] }) => [a, b, c, a, c, d].flat()))
  const channels = channelsOf(colour)
  const colours = new Uint8ClampedArray(8 * panels.length).map((_, byte) => channels[byte % 4])
  const named: Explained = { explain: ({ index }) => ({ text: rims[index].name }) }
  return [
    edgeLayer(
      'fault rims',
      rims.map(({ edge }) => edge),
      colour,
      { getWidth: 2, pickable: true, ...named },
    ),
    // A buried crest shows dashed through its cover.
    edgeLayer('fault crests', crests, colour, {
      getWidth: 2,
      opacity: 0.7,
      parameters: { depthCompare: 'always', depthWriteEnabled: false },
    }),
    // deck.gl corrects opacity for gamma, so this covers about a sixth.
    ...triangleLayer(vertices, colours, space, {
      id: 'faults',
      opacity: 0.02,
      parameters: { depthWriteEnabled: false },
    }),
  ]
}
