import type { Layer, PickingInfo } from '@deck.gl/core'
import { LineLayer, ScatterplotLayer } from '@deck.gl/layers'
import { range } from 'd3-array'
import { clamp } from '../../src/common/clamp.ts'
import { THEME_PAINTS } from '../../src/drawing/drawing.ts'
import { rockName } from '../../src/drawing/legend/legend.ts'
import { channelsOf } from '../../src/drawing/legend/palette.ts'
import type { PickedHorizon } from '../../src/drawing/picked-horizons.ts'
import type { HoleTracks } from '../../src/drawing/scene/hole-tracks.ts'
import { vectorAt, type Point3 } from '../../src/geometry/points.ts'
import type { Colour } from '../../src/layers/style.ts'
import type { Explained, UnderPointer } from './picked.ts'
import type { Space } from './space.ts'

const CASING: Colour = '#20242a'

/** Tracks as they stand in the scene. */
export interface PlacedHoles {
  tracks: HoleTracks
  space: Space
  /** Of each of the tracks' classes. */
  rocks: { colour: Colour; lift: number; hidden: boolean }[]
}

function raised(space: Space, point: Point3, lift: number): Point3 {
  const [x, y, z] = space.toScene(point)
  return [x, y, z + lift]
}

/** A collar rises, and hides, with the rock beneath it. */
function topRock({ tracks, rocks }: PlacedHoles, hole: number): PlacedHoles['rocks'][number] | undefined {
  const { starts } = tracks
  return starts[hole] < starts[hole + 1] ? rocks[tracks.rocks[starts[hole]]] : undefined
}

export function collarOf(placed: PlacedHoles, hole: number): Point3 {
  return raised(placed.space, vectorAt(placed.tracks.collars, hole), topRock(placed, hole)?.lift ?? 0)
}

/** With `highlight`, the holes are drawn whole, through whatever stands in front of them. */
export function holeLayers(placed: PlacedHoles, shown: number[], highlight?: Colour): Layer[] {
  const { tracks, space } = placed
  const { ids, collars, classes, tops, bases, starts } = tracks
  const rockOf = (piece: number): PlacedHoles['rocks'][number] => placed.rocks[tracks.rocks[piece]]
  const id = highlight ? 'selected hole' : 'holes'
  const colours = placed.rocks.map(({ colour }) => channelsOf(colour))
  const width = highlight ? 7 : clamp(42 / Math.sqrt(shown.length), 1.5, 5)
  const depthCompare = highlight ? 'always' : 'less-equal'
  const edge = channelsOf(highlight ?? CASING)
  const course = {
    data: shown
      .flatMap((hole) => range(starts[hole], starts[hole + 1]))
      .filter((piece) => highlight || !rockOf(piece).hidden),
    getSourcePosition: (piece: number) => raised(space, vectorAt(tops, piece), rockOf(piece).lift),
    getTargetPosition: (piece: number) => raised(space, vectorAt(bases, piece), rockOf(piece).lift),
  }
  const picked = (hole: number, detail = ''): UnderPointer => ({
    text: ids[hole] + detail,
    at: vectorAt(collars, hole),
    selection: { kind: 'hole', holeId: ids[hole] },
  })
  const pickedPiece = (piece: number): UnderPointer =>
    picked(
      starts.findLastIndex((start) => start <= piece),
      `: ${rockName(classes[tracks.rocks[piece]])}`,
    )
  return [
    new LineLayer<number>({
      ...course,
      id: `${id} casing`,
      visible: width > 2,
      getColor: edge,
      getWidth: width + (highlight ? 5 : 1.3),
      parameters: { depthCompare, depthWriteEnabled: false },
    }),
    new LineLayer<number, Explained>({
      ...course,
      id,
      getColor: (piece) => colours[tracks.rocks[piece]],
      getWidth: width,
      parameters: { depthCompare },
      pickable: true,
      explain: ({ object }: PickingInfo) => pickedPiece(object as number),
    }),
    new ScatterplotLayer<number, Explained>({
      id: `${id} collars`,
      data: shown.filter((hole) => highlight || !topRock(placed, hole)?.hidden),
      getPosition: (hole) => collarOf(placed, hole),
      billboard: true,
      radiusUnits: 'pixels',
      getRadius: width / 2 + (highlight ? 2.5 : 0.6),
      getFillColor: highlight ? edge : channelsOf(THEME_PAINTS.muted.light),
      parameters: { depthCompare },
      pickable: true,
      explain: ({ object }: PickingInfo) => picked(object as number),
    }),
  ]
}

export function pickLayer({ name, colour, points }: PickedHorizon, space: Space): Layer {
  return new ScatterplotLayer<unknown, Explained>({
    id: `picks ${name}`,
    data: { length: points.length / 3 },
    getPosition: (_, { index }) => space.toScene(vectorAt(points, index)),
    billboard: true,
    radiusUnits: 'pixels',
    getRadius: 2.2,
    getFillColor: channelsOf(colour),
    pickable: true,
    explain: ({ index }) => ({ text: name, at: vectorAt(points, index) }),
  })
}
