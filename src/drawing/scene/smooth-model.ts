// The model in 3D as smooth solids and cut faces.
import { range } from 'd3-array'
import { difference, intersection } from 'polyclip-ts'
import { noProgress } from '../../common/progress.ts'
import { remembered } from '../../common/remembered.ts'
import { cornersOfExtent, type Bounds } from '../../geometry/extent.ts'
import { twiceArea, type Point2 } from '../../geometry/points.ts'
import { spansAt } from '../../geometry/rings.ts'
import type { TriangleMesh } from '../../geometry/triangle-mesh.ts'
import { polygonsOfRings } from '../../geometry/union.ts'
import type { Polygons } from '../../model/answers/patches.ts'
import type { Bed } from '../../model/beds.ts'
import type { GroundModel } from '../../model/ground-model.ts'
import { profileOf, type UnitProfile } from '../../model/solids/profile.ts'
import { buildSolids } from '../../model/solids/solids.ts'
import { bedStations, bedStrips, bedsWithin } from '../section/bed-strips.ts'
import type { KnownGround } from './known-ground.ts'

/** Nodes in plan, and stations along a cut. */
const [NODES, STEPS] = [5000, 200]
const MOST_HOLES = 1500

/** A level cut is meshed as a slab this thick, so that the mesh is refined along its contacts, and then flattened. */
const SLAB = 1000

export interface SmoothView {
  /** All of the model. */
  whole: Bounds
  box: Bounds
  cutOut: boolean
  /** Takes in the ground that is far from any hole. */
  extrapolated: boolean
  realisation?: number
  /** Without them, it is the solid block. */
  cuts?: { lines: Point2[][]; level?: number }
}

export interface StratumMesh extends TriangleMesh {
  stratum: string | null
  isExtrapolated: boolean
}

type Span = [low: number, high: number]

function footprintOf({ low, high }: Bounds): Polygons {
  return [[cornersOfExtent([low[0], low[1], high[0], high[1]])]]
}

/** The parts of the model that are shown: each an area in plan, between two levels. */
function prismsOf(
  model: GroundModel,
  known: KnownGround,
  { whole, box, cutOut, extrapolated }: SmoothView,
): [Polygons, Span][] {
  const { boundary } = model.model
  const site = intersection(
    footprintOf(whole),
    ...(boundary ? [polygonsOfRings(boundary)] : []),
    ...(extrapolated ? [] : [known.polygons]),
  )
  const hasPlan = box.high[0] > box.low[0] && box.high[1] > box.low[1]
  const inside = hasPlan ? intersection(site, footprintOf(box)) : []
  const top = box.high[2] < whole.high[2] ? box.high[2] : Infinity
  const prisms: [Polygons, Span][] = cutOut
    ? [
        [difference(site, inside), [whole.low[2], Infinity]],
        [inside, [whole.low[2], box.low[2]]],
        [inside, [top, Infinity]],
      ]
    : [[inside, [box.low[2], top]]]
  return prisms.filter(([polygons, [low, high]]) => polygons.length > 0 && high > low)
}

/** Faces that look up, those that look down and each upright one have points of their own, so that edges stay sharp. */
function creased({ points, triangles }: TriangleMesh): TriangleMesh {
  const kept: number[] = []
  const numbers = new Map<number, number>()
  const copy = (point: number): number => kept.push(...points.subarray(3 * point, 3 * point + 3)) / 3 - 1
  const corners = range(0, triangles.length, 3).flatMap((at) => {
    const own = [...triangles.subarray(at, at + 3)]
    const [a, b, c] = own.map((point) => points.subarray(3 * point))
    const area = twiceArea(a, b, c)
    return own.map((point) =>
      Math.abs(area) < 1e-5 ? copy(point) : remembered(numbers, 2 * point + Number(area > 0), () => copy(point)),
    )
  })
  return { points: Float64Array.from(kept), triangles: Uint32Array.from(corners) }
}

export function smoothModel(model: GroundModel, known: KnownGround, view: SmoothView): StratumMesh[] {
  const { realisation, extrapolated, cuts } = view
  const strata = [...new Set(model.model.classes.map(({ stratum }) => stratum))]
  // Each stratum is two units: as the holes know it, and extrapolated. One more stands for no ground at all.
  const noGround = 2 * strata.length
  const bedsAt = (x: number, y: number, [low, high]: Span): (Bed & { unit: number })[] => {
    const beds = model.beds(x, y, { realisation })
    const floor = extrapolated && !known.isInside(x, y) ? Infinity : known.floorAt(x, y)
    return [bedsWithin(beds, Math.max(low, floor), high), bedsWithin(beds, low, Math.min(high, floor))].flatMap(
      (part, beyond) =>
        part.map((bed) => ({ ...bed, block: 2 * bed.block + beyond, unit: 2 * strata.indexOf(bed.stratum) + beyond })),
    )
  }
  const named = (unit: number, mesh: TriangleMesh): StratumMesh[] =>
    unit === noGround ? [] : [{ stratum: strata[unit >> 1], isExtrapolated: unit % 2 === 1, ...creased(mesh) }]
  const { x, y } = model.model.coverage
  const holes = x.length > MOST_HOLES ? [] : Array.from(x, (east, at): Point2 => [east, y[at]])
  const solidsOver = (
    polygons: Polygons,
    profileAt: (x: number, y: number) => UnitProfile,
  ): ReturnType<typeof buildSolids>['solids'] =>
    buildSolids({ rings: polygons.flat().map((ring) => ring.slice(1)), holes, profileAt, budget: NODES }, noProgress)
      .solids

  function block(polygons: Polygons, span: Span): StratumMesh[] {
    const profileAt = (east: number, north: number): UnitProfile => {
      const beds = bedsAt(east, north, span)
      return profileOf(beds.length > 0 ? beds : [{ unit: noGround, top: span[0] }], span[0])
    }
    return solidsOver(polygons, profileAt).flatMap(({ unit, mesh }) => named(unit, mesh))
  }

  function levelCut(polygons: Polygons, level: number): StratumMesh[] {
    const profileAt = (east: number, north: number): UnitProfile => ({
      units: [bedsAt(east, north, [level - 1e-3, level])[0]?.unit ?? noGround],
      levels: [SLAB, 0],
    })
    return solidsOver(polygons, profileAt).flatMap(({ unit, mesh }) =>
      named(unit, { ...mesh, points: mesh.points.map((value, at) => (at % 3 === 2 ? level : value)) }),
    )
  }

  function fence(polygons: Polygons, span: Span, line: Point2[]): StratumMesh[] {
    const rings = polygons.flat()
    const isInside = (east: number, north: number): boolean =>
      spansAt(rings, north).some(([from, to]) => from <= east && east <= to)
    const stations = bedStations(line, (east, north) => (isInside(east, north) ? bedsAt(east, north, span) : []), STEPS)
    const strips = Map.groupBy(bedStrips(stations), ({ beds }) => (beds[0] as Bed & { unit: number }).unit)
    return [...strips].flatMap(([unit, own]) => {
      const [points, triangles]: number[][] = [[], []]
      for (const { first, beds } of own) {
        beds.forEach(({ top, base }, at) => {
          const last = points.push(...stations[first + at].at, top, ...stations[first + at].at, base) / 3 - 1
          if (at > 0) triangles.push(last - 3, last - 2, last, last - 3, last, last - 1)
        })
      }
      return named(unit, { points: Float64Array.from(points), triangles: Uint32Array.from(triangles) })
    })
  }

  return prismsOf(model, known, view).flatMap(([polygons, span]) => {
    if (!cuts) return block(polygons, span)
    const { lines, level = NaN } = cuts
    return [
      ...lines.flatMap((line) => fence(polygons, span, line)),
      ...(level > span[0] && level <= span[1] ? levelCut(polygons, level) : []),
    ]
  })
}
