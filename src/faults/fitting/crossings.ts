// Holes along a road or a tunnel make no usable triangles. A fault across them shows as a step in their profile.
import { greatest, range } from 'd3-array'
import { longAxis } from '../../geometry/long-axis.ts'
import { NearestSweep } from '../../geometry/nearest-sweep.ts'
import { movedOn, RADIANS, type Point2, type Points } from '../../geometry/points.ts'
import { pointBetween } from '../../geometry/polyline.ts'
import { sidesOf } from './blocks.ts'
import type { Contrasts } from './contrasts.ts'
import { chooseCut, CLEAR } from './cut.ts'
import type { FaultGuess } from './fit-fault.ts'
import { Zone } from './zone.ts'

const NEIGHBOURS = 12
/** Holes are in line where they spread this many times farther one way than the other. */
const IN_LINE = 4
/** More picks than this are a survey of many lines, which the detector can read. */
const MOST_IN_LINE = 20_000

/** For each pick, the bearing of the line of holes that it lies in, and the next of them that way. */
function linesOfHoles(
  { x, y }: Pick<Points, 'x' | 'y'>,
  picks: number[] = range(x.length),
): ({ bearing: number; next?: number } | null)[] {
  const nearest = new NearestSweep(x, y, NEIGHBOURS)
  return picks.map((own) => {
    const around = Array.from(nearest.points.subarray(0, nearest.find(x[own], y[own])))
    const { bearing, elongation } = longAxis(around.map((pick): Point2 => [x[pick], y[pick]]))
    if (!(elongation > IN_LINE)) return null
    const ahead = (pick: number): number =>
      (x[pick] - x[own]) * Math.sin(bearing * RADIANS) + (y[pick] - y[own]) * Math.cos(bearing * RADIANS)
    return {
      bearing,
      next: greatest(
        around.filter((pick) => ahead(pick) > 0),
        (pick) => -ahead(pick),
      ),
    }
  })
}

/** Whether most of the picks lie along lines. */
export function isInLine(picks: Pick<Points, 'x' | 'y'>): boolean {
  if (picks.x.length > MOST_IN_LINE) return false
  const sampled = linesOfHoles(picks, range(0, picks.x.length, Math.ceil(picks.x.length / 100)))
  return sampled.filter(Boolean).length > sampled.length / 2
}

/** A line across each gap between holes where a step fits, with the downthrown side on its right. The best come first. */
export function guessCrossings(contrasts: Contrasts, surfaces: number[]): FaultGuess[] {
  const { table } = contrasts
  const rows = surfaces.flatMap((surface) => range(table.starts[surface], table.starts[surface + 1]))
  const holes = [...new Map(rows.map((pick) => [table.holeOf[pick], pick])).values()]
  const [x, y] = [table.x, table.y].map((axis) => Float64Array.from(holes, (pick) => axis[pick]))
  const found = linesOfHoles({ x, y }).flatMap((road, own) => {
    if (road?.next === undefined) return []
    const middle = pointBetween([x[own], y[own]], [x[road.next], y[road.next]], 0.5)
    const spacing = contrasts.spacingAt(middle)
    const line = [-1, 1].map((side) => movedOn(middle, road.bearing + 90, side * spacing))
    const zone = new Zone(contrasts, line, spacing, 0, [0, 0])
    const parted = zone.parted(sidesOf(zone, { level: 0, lean: 0 }))
    const { gain, size, throws } = chooseCut(zone, parted, {}, 1)
    const surface = greatest(
      surfaces.filter((at) => throws[at] !== 0),
      (at) => -contrasts.spacingAt(middle, at),
    )
    if (gain < CLEAR || surface === undefined) return []
    return { line: size > 0 ? line : line.reverse(), surface, spacing, isCrossing: true, gain }
  })
  return found.sort((a, b) => b.gain - a.gain)
}
