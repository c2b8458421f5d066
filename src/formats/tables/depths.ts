// Depths come as lengths down the hole, as negative numbers, or as elevations under a heading of depth.
import { median } from 'd3-array'
import { depthAtLevel } from '../../boreholes/tops.ts'
import type { Fix } from '../../common/notes.ts'
import { BadRow } from './cells.ts'
import type { KnownHoles, Reading, ReadingOptions } from './reading.ts'

export type DepthSense = NonNullable<ReadingOptions['depths']>

const given = (depths: DepthSense, when: string): Fix => ({ when, input: { depths } })
const AS_ELEVATIONS = given('elevations', 'If they are elevations')
const AS_NEGATIVE = given('negative', 'If they are measured from the collar')

function levelOf(holes: KnownHoles, holeId: string): number {
  return holes.pathOf(holeId)?.collar[2] ?? NaN
}

/** Spans that run downward in number are not depths. Where each log starts tells what they are. */
export function senseOfSpans(
  reading: Reading,
  spans: { holeId: string; from: number; to: number }[],
  holes: KnownHoles,
): DepthSense {
  if (reading.table.layout) return 'down'
  if (reading.options.depths) return reading.options.depths
  const falling = spans.filter(({ from, to }) => from > to)
  if (falling.length < 2 || falling.length <= 0.8 * spans.length) return 'down'
  const starts = new Map<string, number>()
  for (const { holeId, from } of falling) starts.set(holeId, Math.max(from, starts.get(holeId) ?? -Infinity))
  const offCollar = median(starts, ([holeId, start]) => Math.abs(start - levelOf(holes, holeId))) ?? Infinity
  const offZero = median(starts.values(), Math.abs) ?? Infinity
  if (offZero === 0 && falling.every(({ from }) => from <= 0)) {
    reading.remark(
      'negative-depths',
      'The depths are negative numbers, and were taken as lengths down the hole.',
      AS_ELEVATIONS,
    )
    return 'negative'
  }
  // Logs that all end at zero are depths under swapped headings.
  const endAtZero = falling.filter(({ to }) => to === 0).length > starts.size / 2
  if (!endAtZero && offCollar < Math.max(0.5, offZero / 2)) {
    reading.remark('elevations', 'The depths are given as elevations, and were measured from each collar’s level.')
    return 'elevations'
  }
  return reading.refuse(
    'depth-sense',
    'the tops are greater than the bases, so they are not depths.',
    AS_ELEVATIONS,
    given('negative', 'If they are negative depths'),
    { when: 'If the two columns are swapped', input: { map: { from: null, to: null } } },
  )
}

/** Single depths give less to go by: any doubt is the user's to settle. */
export function senseOfDepths(
  reading: Reading,
  rows: { holeId: string; depth: number }[],
  holes: KnownHoles,
): DepthSense {
  if (reading.table.layout) return 'down'
  if (reading.options.depths) return reading.options.depths
  if (rows.filter(({ depth }) => depth < 0).length > Math.max(1, rows.length / 2))
    reading.refuse('depth-sense', 'most depths are negative.', AS_NEGATIVE, AS_ELEVATIONS)
  const isNearCollar = ({ holeId, depth }: (typeof rows)[number]): boolean =>
    depth > Math.max(30, 0.7 * levelOf(holes, holeId)) && depth <= levelOf(holes, holeId)
  if (rows.length >= 5 && rows.every(isNearCollar)) {
    const doubt = 'is a little less than its collar’s level, as an elevation would be.'
    // A deep top may well lie near sea level.
    if (reading.layout.kind === 'tops') reading.remark('depth-sense', `Every depth ${doubt}`, AS_ELEVATIONS)
    else reading.refuse('depth-sense', `every depth ${doubt}`, AS_ELEVATIONS, given('down', 'If they are depths'))
  }
  return 'down'
}

export function toDepth(value: number, sense: DepthSense, holeId: string, holes: KnownHoles): number {
  const depth = toSignedDepth(value, sense, holeId, holes)
  if (sense === 'elevations') {
    // Levels are often rounded more coarsely in the log than at the collar.
    if (depth < -0.5) throw new BadRow(`the elevation ${value} is above the collar of ${holeId}`)
    return Math.max(depth, 0)
  }
  if (depth < 0) throw new BadRow(`the depth ${value} is above the collar`)
  return depth
}

/** Negative above the collar, where water may stand. */
export function toSignedDepth(value: number, sense: DepthSense, holeId: string, holes: KnownHoles): number {
  if (sense !== 'elevations') return sense === 'negative' ? 0 - value : value
  const path = holes.pathOf(holeId)
  const depth = path ? depthAtLevel(path, value) : NaN
  if (Number.isNaN(depth)) throw new BadRow(`hole ${holeId} has no collar level to measure this elevation from`)
  return depth
}
