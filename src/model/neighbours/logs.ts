import { max, range } from 'd3-array'
import type { Hole } from '../../boreholes/holes.ts'
import { positionAt } from '../../boreholes/path.ts'
import type { Point3 } from '../../geometry/points.ts'
import { sharedCopy } from '../../parallel/shared.ts'
import type { ClassTable } from '../classes.ts'
import type { ModelInputs } from '../inputs.ts'
import type { Segment } from '../segments.ts'
import { loggedLabels, type LoggedLabel } from './labels.ts'

/** The logs as flat arrays: segments, each a run of beds from the top down. */
export interface Logs {
  labels: LoggedLabel[]
  lithologies: number
  /** For each segment. */
  hole: Int32Array
  x: Float64Array
  y: Float64Array
  ground: Float64Array
  /** How far its beds stray from x and y. */
  stray: Float32Array
  /** The first bed of each segment, then the number of beds. */
  starts: Uint32Array
  /** For each bed. */
  label: Uint16Array
  top: Float64Array
  base: Float64Array
  /** For each bed, east and north of the segment at its top and then at its base; empty if every hole is vertical. */
  offsets: Float32Array
}

interface Bed {
  label: number
  top: Point3
  base: Point3
}

/** A curved hole is followed in straight pieces no longer than this. */
const PIECE_METRES = 1

function bedsOf({ intervals }: Segment, { path }: Hole, labelOf: (at: number) => number, metre: number): Bed[] {
  const runs: { label: number; from: number; to: number }[] = []
  intervals.forEach(({ from, to }, at) => {
    const [label, last] = [labelOf(at), runs.at(-1)]
    if (last?.label === label && from <= last.to) last.to = Math.max(last.to, to)
    else runs.push({ label, from, to })
  })
  return runs
    .flatMap(({ label, from, to }) => {
      const pieces = path.stations.length === 0 ? 1 : Math.ceil((to - from) / (PIECE_METRES * metre))
      return range(pieces).map((piece) => {
        const [start, end] = [piece, piece + 1].map((at) =>
          positionAt(path, at === pieces ? to : from + ((to - from) * at) / pieces),
        )
        return start[2] >= end[2] ? { label, top: start, base: end } : { label, top: end, base: start }
      })
    })
    .sort((a, b) => b.top[2] - a.top[2])
}

export function packLogs(
  { holes, metre }: ModelInputs,
  segments: Segment[],
  table: ClassTable,
  groundOver: (segment: Segment) => number,
): Logs {
  const labels = loggedLabels(
    segments.flatMap(({ intervals }) => intervals),
    table,
  )
  const isInclined = holes.some(({ path }) => path.stations.length > 0)
  const [starts, stray, label, top, base, offsets]: number[][] = [[0], [], [], [], [], []]
  for (const segment of segments) {
    const beds = bedsOf(segment, holes[segment.hole], (at) => labels.indexOf(segment.intervals[at]), metre)
    for (const bed of beds) {
      label.push(bed.label)
      top.push(bed.top[2])
      base.push(bed.base[2])
      if (isInclined)
        offsets.push(bed.top[0] - segment.x, bed.top[1] - segment.y, bed.base[0] - segment.x, bed.base[1] - segment.y)
    }
    starts.push(label.length)
    stray.push(
      isInclined
        ? (max(
            beds.flatMap((bed) => [bed.top, bed.base]),
            ([x, y]) => Math.hypot(x - segment.x, y - segment.y),
          ) as number)
        : 0,
    )
  }
  return {
    labels: labels.list,
    lithologies: labels.lithologies.length,
    hole: Int32Array.from(segments, ({ hole }) => hole),
    x: Float64Array.from(segments, ({ x }) => x),
    y: Float64Array.from(segments, ({ y }) => y),
    ground: Float64Array.from(segments, groundOver),
    stray: new Float32Array(stray),
    starts: new Uint32Array(starts),
    label: sharedCopy(Uint16Array, label),
    top: sharedCopy(Float64Array, top),
    base: sharedCopy(Float64Array, base),
    offsets: sharedCopy(Float32Array, offsets),
  }
}
