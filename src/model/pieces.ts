// Interpretation as the geologist gives it, piece by piece, and how the pieces become what the fit obeys.
import { pairs, range } from 'd3-array'
import { planOf, planDistance, type Point2, type Point3 } from '../geometry/points.ts'
import { extentAround, longerSide } from '../geometry/extent.ts'
import { fitGround, groundSurface } from './ground.ts'
import type { ModelInputs } from './inputs.ts'
import type { Control, GuideSurface, Interpretation } from './interpretation.ts'
import { outlyingCollars } from './outlying-collars.ts'
import { PIECE_KINDS, type PieceKind } from './piece-kinds.ts'

export interface Piece {
  kind: PieceKind
  /** The stratum whose top, outcrop or limit it is. Only a dip can do without. */
  stratum: string | null
  /** One point or line, or the rings of an area. A level that is NaN is that of the ground. */
  paths: Point3[][]
  lies?: Control['lies']
  dip?: number
  dipDirection?: number
  surface?: Omit<GuideSurface, 'stratum'>
  /** Null takes that of its kind. */
  tolerance: number | null
  /** Why the geologist thinks so. */
  note: string | null
  enabled: boolean
  /** The file or layer that it came from. */
  source: string | null
}

export type StoredPiece = Piece & { id: number }

/** A line gives a control this many times across the site, besides those at its points. */
const STEPS_ACROSS = 50
const MOST_POINTS_KEPT = 40

/** `metre` is the number of vertical units in one. */
export function toleranceOf({ kind, tolerance }: Piece, metre: number): number {
  return tolerance ?? (PIECE_KINDS[kind].tolerance ?? 0) * (kind === 'dip' ? 1 : metre)
}

/** Long legs are divided. A line of very many points is thinned, or its detail would outweigh the holes. */
function pointsAlong(path: Point3[], step: number): Point3[] {
  const kept = [path[0]]
  for (const point of path.slice(1)) {
    if (
      path.length <= MOST_POINTS_KEPT ||
      point === path.at(-1) ||
      planDistance(point, kept[kept.length - 1]) > step / 2
    )
      kept.push(point)
  }
  const between = pairs(kept).flatMap(([from, to]) => {
    const steps = Math.min(STEPS_ACROSS, Math.ceil(planDistance(from, to) / step)) || 1
    return range(1, steps + 1).map(
      (at) => from.map((value, axis) => value + ((to[axis] - value) * at) / steps) as Point3,
    )
  })
  return [kept[0], ...between]
}

export function interpretationOf(pieces: Piece[], inputs: ModelInputs): Interpretation {
  const ofKind = (kind: PieceKind): (Piece & { stratum: string; tolerance: number })[] =>
    pieces
      .filter((piece) => piece.enabled && piece.kind === kind)
      .map((piece) => ({ ...piece, stratum: piece.stratum as string, tolerance: toleranceOf(piece, inputs.metre) }))
  const extent = extentAround(
    [...inputs.holes.map(({ path }) => path.collar), ...ofKind('control').flatMap(({ paths }) => paths[0])].map(
      ([x, y]): Point2 => [x, y],
    ),
  )
  const step = ((extent && longerSide(extent)) || 1) / STEPS_ACROSS
  let ground: ReturnType<typeof groundSurface> | undefined
  const groundAt = (x: number, y: number): number =>
    (ground ??= groundSurface(fitGround(inputs, outlyingCollars(inputs))))(x, y)
  return {
    controls: ofKind('control').flatMap(({ paths, stratum, lies = 'at', tolerance }) =>
      pointsAlong(paths[0], step).map(([x, y, z]) => ({ x, y, z, stratum, lies, tolerance })),
    ),
    dips: ofKind('dip').map(({ paths: [[[x, y, z]]], dip = 0, dipDirection = 0, stratum, tolerance }) => {
      return { x, y, z: Number.isNaN(z) ? groundAt(x, y) : z, dip, dipDirection, stratum, tolerance }
    }),
    outcrops: ofKind('outcrop').map(({ stratum, paths, tolerance }) => ({
      stratum,
      rings: paths.map(planOf),
      tolerance,
    })),
    contacts: ofKind('contact').map(({ stratum, paths, tolerance }) => ({
      stratum,
      line: planOf(paths[0]),
      tolerance,
    })),
    // A stratum may lie in any of its limits.
    limits: Array.from(
      Map.groupBy(ofKind('limit'), ({ stratum }) => stratum),
      ([stratum, own]) => ({ stratum, rings: own.flatMap(({ paths }) => paths.map(planOf)) }),
    ),
    guides: ofKind('guide').flatMap(({ stratum, surface }) => (surface ? { stratum, ...surface } : [])),
  }
}
