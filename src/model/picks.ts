// Formation tops and other picks, as the model takes them.
import { extent, group, mean } from 'd3-array'
import { baseOf, contactOf, contactsOf, topOf } from '../boreholes/contacts.ts'
import type { Hole } from '../boreholes/holes.ts'
import { positionAt } from '../boreholes/path.ts'
import type { HorizonPick, Interval } from '../boreholes/records.ts'
import { sweepOf } from '../geostatistics/places.ts'
import type { StratumPick } from './inputs.ts'
import { stratigraphicOrder } from './order.ts'

/** A denser horizon, such as one from seismic, is thinned to about this many picks. */
const MOST_PICKS = 10_000

function thinned(picks: HorizonPick[]): HorizonPick[] {
  if (picks.length <= MOST_PICKS) return picks
  const [width, height] = (['x', 'y'] as const).map((axis) =>
    (extent(picks, (pick) => pick[axis]) as number[]).reduce((low, high) => high - low),
  )
  const cell = Math.max(Math.sqrt((width * height) / MOST_PICKS), Math.max(width, height) / MOST_PICKS)
  const cells = group(picks, ({ x, y, holeId }) => holeId ?? `${Math.floor(x / cell)} ${Math.floor(y / cell)}`)
  return Array.from(cells.values(), (within) => within[within.length >> 1])
}

/** "Coal" for "Top of Coal". */
export function stratumUnder(horizon: string): string {
  return horizon.replace(/^top (of )?(?=.)/i, '')
}

/** Whether most of the picks lie under all that the nearest logs show. */
function lieBelowLogs(picks: HorizonPick[], holes: Hole[]): boolean {
  const ends = holes.flatMap(({ path, intervals }) => {
    const last = intervals.findLast(({ stratum }) => stratum !== null)
    return last ? [positionAt(path, last.to)] : []
  })
  const nearest = sweepOf(
    ends.map(([x, y]) => ({ x, y })),
    1,
  )
  return (
    (mean(picks, ({ x, y, z }) => Number(nearest.find(x, y) === 0 || z <= ends[nearest.points[0]][2])) as number) > 0.5
  )
}

/**
 * Picks join the stratum or group that they are named after. Others name strata of their own, unless they lie among
 * the logged ones: such a marker would contradict the logs.
 */
export function placePicks(
  picks: HorizonPick[],
  holes: Hole[],
  groups: { name: string; members: string[] }[] = [],
): { picks: StratumPick[]; markers: string[] } {
  const strata = picks.length > 0 ? stratigraphicOrder(holes, []).map(({ stratum }) => stratum) : []
  const places = new Map<string, Pick<StratumPick, 'stratum' | 'isBase'>>()
  const name = (horizons: string[], stratum: string | undefined, isBase: boolean): void => {
    for (const horizon of stratum === undefined ? [] : horizons)
      places.set(horizon.toLowerCase(), { stratum: stratum as string, isBase })
  }
  for (const { name: unit, members } of [
    ...groups,
    ...strata.map((stratum) => ({ name: stratum, members: [stratum] })),
  ]) {
    const own = strata.filter((stratum) => members.includes(stratum))
    name([unit, topOf(unit), `top ${unit}`], own[0], false)
    name([baseOf(unit), `base ${unit}`, ...strata.map((below) => contactOf(unit, below))], own.at(-1), true)
  }
  const placed: { picks: StratumPick[]; markers: string[] } = { picks: [], markers: [] }
  for (const [horizon, own] of group(picks, (pick) => pick.horizon)) {
    const kept = thinned(own)
    const place =
      places.get(horizon.toLowerCase()) ??
      (lieBelowLogs(kept, holes) ? { stratum: stratumUnder(horizon), isBase: false } : undefined)
    if (place) placed.picks.push(...kept.map((pick) => ({ ...pick, ...place })))
    else placed.markers.push(horizon)
  }
  return placed
}

/** A contact that is kept needs only this much of the stratum beside it. */
const STUB = 1e-3

/** The hole without its word on one contact: the strata on either side become unknown, but for their far ends. */
function withoutContact(hole: Hole, at: number): Hole {
  const { intervals } = hole
  const [above, below] = [intervals[at - 1].stratum, intervals[at].stratum]
  const first = 1 + intervals.findLastIndex(({ stratum }, other) => other < at && stratum !== above)
  const after = intervals.findIndex(({ stratum }, other) => other > at && stratum !== below)
  const [from, to] = [intervals[first].from + STUB, after < 0 ? Infinity : intervals[after - 1].to - STUB]
  const cut = (interval: Interval): Interval[] =>
    [
      { ...interval, to: Math.min(interval.to, from) },
      {
        ...interval,
        from: Math.max(interval.from, from),
        to: Math.min(interval.to, to),
        stratum: null,
        lithology: null,
      },
      { ...interval, from: Math.max(interval.from, to) },
    ].filter((part) => part.to > part.from)
  return { ...hole, intervals: intervals.flatMap(cut) }
}

/** The logs without the contacts that the user has excluded as picks. */
export function withoutExcluded(holes: Hole[], excluded: HorizonPick[]): Hole[] {
  const inHole = group(excluded, ({ holeId }) => holeId)
  return holes.map((whole) =>
    (inHole.get(whole.id) ?? []).reduce((hole, pick) => {
      const contact = contactsOf(hole).find(
        ({ above, below, z }) =>
          Math.abs(z - pick.z) < 1e-3 && [topOf(below), baseOf(above), contactOf(above, below)].includes(pick.horizon),
      )
      const at = hole.intervals.findIndex(
        ({ from }, index) => index > 0 && positionAt(hole.path, from)[2] === contact?.z,
      )
      return at > 0 ? withoutContact(hole, at) : hole
    }, whole),
  )
}
