// Where a volume is sampled. Surfaces cost little beside lithologies, so they are asked in more places.
import { cross, max, range, sort } from 'd3-array'
import { NearestSweep } from '../../geometry/nearest-sweep.ts'
import type { Place } from '../../geostatistics/places.ts'
import type { StratumGeometry } from '../beds.ts'
import type { FittedModel } from '../method.ts'
import { methodOf } from '../model.ts'
import { FINE_SHARE, patchesOver, type AreaPatch, type BoxPatch, type Polygons } from './patches.ts'

export interface VolumePatch extends AreaPatch {
  /** The places, each for an equal share of the area, whose surfaces are measured. Without any, the centre serves. */
  places?: Place[]
  /** Whether it was made small for the sake of a rare stratum. */
  isSplit?: boolean
}

const MOST_WITH_SURFACES = 2500
const MOST_ACROSS = 3

/** A stratum is rare if no more than this share of the holes that could meet it do. */
const RARE = 0.1
const MOST_RARE_HOLES = 60

/** Shares of the model's reach: patches are split down to the first beside twin holes, and the second in a cluster. */
const SMALL = 1 / 10
const SMALLEST = 1 / 1000

/** The holes that meet the rarest strata, each with the size of patch that shows what lies round it. */
function rareHoles({ coverage }: FittedModel, geometry: StratumGeometry): (Place & { side: number })[] {
  const rare = geometry.occurrences().filter(({ met, tested }) => met.length <= RARE * tested)
  const holes = sort(rare, ({ met }) => met.length).flatMap(({ met }) => met)
  const nearest = new NearestSweep(coverage.x, coverage.y, 4)
  return holes.slice(0, MOST_RARE_HOLES).map(({ x, y }) => {
    const [third, first] = [nearest.distances[nearest.find(x, y) - 1], nearest.distances[1]]
    return {
      x,
      y,
      side: Math.max(SMALLEST * coverage.reach, Math.max(first, Math.min(third, SMALL * coverage.reach)) / 4),
    }
  })
}

function piecesOf({ x, y, area, width, length }: BoxPatch, across: number): BoxPatch[] {
  const offsets = range(across).map((piece) => (piece + 0.5) / across - 0.5)
  return cross(offsets, offsets, (north, east) => ({
    x: x + east * width,
    y: y + north * length,
    area: area / across ** 2,
    width: width / across,
    length: length / across,
  }))
}

function sideOf({ width, length }: BoxPatch): number {
  return Math.max(width, length)
}

/** There are none if the polygons enclose nothing. They do not depend on the levels measured between. */
export function volumePatches(polygons: Polygons, model: FittedModel): VolumePatch[] {
  const { reach } = model.coverage
  const geometry = methodOf(model).geometry?.(model)
  if (!geometry) return patchesOver(polygons, reach)
  const patches = patchesOver(polygons, reach, MOST_WITH_SURFACES)
  const holes = (max(patches, sideOf) ?? 0) > SMALLEST * reach ? rareHoles(model, geometry) : []
  const graded = (patch: BoxPatch, isSplit: boolean): VolumePatch[] => {
    const { x, y, area } = patch
    const side = sideOf(patch)
    if (holes.some((hole) => side > hole.side && Math.hypot(hole.x - x, hole.y - y) < side))
      return piecesOf(patch, 2).flatMap((piece) => graded(piece, true))
    const isNear = isSplit || holes.some((hole) => Math.hypot(hole.x - x, hole.y - y) < reach / 2)
    const wanted = Math.ceil(Math.sqrt(area) / ((isNear ? SMALLEST : FINE_SHARE) * reach) - 0.1)
    const across = Math.min(MOST_ACROSS, wanted)
    const places = across > 1 ? piecesOf(patch, across).map((piece) => ({ x: piece.x, y: piece.y })) : undefined
    return [{ x, y, area, places, isSplit }]
  }
  return patches.flatMap((patch) => graded(patch, false))
}
