import { holePath, type HolePath } from './path.ts'
import { type BoreholeRecords, type Interval, type Sample } from './records.ts'

/** A hole that can be placed in space, with its records in order of depth. */
export interface Hole {
  id: string
  path: HolePath
  /** The ground level, where it was given apart from the collar's. */
  ground: number | null
  intervals: Interval[]
  samples: Sample[]
}

function byHole<Row extends { holeId: string }>(rows: Row[], depthOf: (row: Row) => number): (id: string) => Row[] {
  const groups = Map.groupBy(rows, ({ holeId }) => holeId)
  return (id) => groups.get(id)?.sort((a, b) => depthOf(a) - depthOf(b)) ?? []
}

/** Holes in order of ID, so that no result depends on the order of rows. Those with no level are left out. */
export function assembleHoles(records: BoreholeRecords, verticalScale: number): Hole[] {
  const intervalsOf = byHole(records.intervals, ({ from }) => from)
  const samplesOf = byHole(records.samples, ({ depth }) => depth)
  const surveysOf = byHole(records.surveys, ({ depth }) => depth)
  const holes: Hole[] = []
  for (const { holeId: id, x, y, z, ground } of records.collars) {
    const level = z ?? ground
    if (level === null) continue
    const path = holePath([x, y, level], surveysOf(id), verticalScale)
    holes.push({ id, path, ground, intervals: intervalsOf(id), samples: samplesOf(id) })
  }
  return holes.sort((a, b) => (a.id < b.id ? -1 : 1))
}

/** What lies at a contact belongs to the interval below it, and what lies at the end of the log to the last. */
export function intervalAt<Bed extends Interval>(log: Bed[], depth: number): Bed | undefined {
  return log.find(({ from, to }) => from <= depth && depth < to) ?? log.find(({ to }) => to === depth)
}

type Span = Pick<Interval, 'from' | 'to' | 'stratum' | 'lithology'>

/** Joins touching intervals of the same rock, in one hole's log. */
export function joinIntervals(intervals: Span[]): Span[] {
  const joined: Span[] = []
  for (const { from, to, stratum, lithology } of intervals) {
    const last = joined.at(-1)
    if (last?.to === from && last.stratum === stratum && last.lithology === lithology) last.to = to
    else joined.push({ from, to, stratum, lithology })
  }
  return joined
}
