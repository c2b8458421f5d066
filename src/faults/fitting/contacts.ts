// The evidence for faults: every contact in the logs and every imported pick, sorted into surfaces that were once whole.
import { range } from 'd3-array'
import { baseOf, contactsOf, topOf } from '../../boreholes/contacts.ts'
import type { Hole } from '../../boreholes/holes.ts'
import type { HorizonPick } from '../../boreholes/records.ts'
import { remembered } from '../../common/remembered.ts'
import type { Point3, Points } from '../../geometry/points.ts'
import { sharedArray } from '../../parallel/shared.ts'
import { unconformableStrata } from '../horizons.ts'
import { joinPicks, picksOf, placeOfPick, withoutPicks, type Picks } from '../picks.ts'

/** What the evidence is gathered from. To leave holes out, give fewer. */
export interface DrilledSite {
  holes: Hole[]
  /** Imported picks, by horizon. */
  picks: Map<string, Picks>
  excluded: HorizonPick[]
  /** Youngest first. */
  order: { stratum: string; intrusion: boolean }[]
  /** Horizontal units in one vertical unit. */
  verticalScale: number
}

export interface ContactSurface {
  /** The name of its horizon. */
  name: string
  /** The place among the strata of the one that lies on it, where the logs give one. */
  rank: number | null
  /** No fault moves the ground, so a step that a surface shares with it is topography. */
  kind: 'ground' | 'erosional' | 'conformable'
  /** Where it is drilled. A hole through a reverse fault meets it twice. */
  picks: Picks
}

export interface SiteContacts {
  surfaces: ContactSurface[]
  /** Where a hole passes from a stratum into a younger one, as it does through a reverse fault. */
  reversals: Point3[]
  /** Youngest first, without intrusions. */
  strata: string[]
  verticalScale: number
}

export function gatherContacts({ holes, picks, excluded, order, verticalScale }: DrilledSite): SiteContacts {
  const strata = order.filter(({ intrusion }) => !intrusion).map(({ stratum }) => stratum)
  const ranks = new Map(strata.map((stratum, rank) => [stratum, rank]))
  const logged = holes.flatMap(contactsOf).flatMap((contact) => {
    const [upper, lower] = [ranks.get(contact.above), ranks.get(contact.below)]
    return upper === undefined || lower === undefined ? [] : { ...contact, upper, lower }
  })
  const inOrder = logged.filter(({ upper, lower }) => upper < lower)
  const unconformable = unconformableStrata(inOrder)
  const surfaces = new Map<string, ContactSurface>()
  const named = Map.groupBy(inOrder, ({ above, below }) => (unconformable.has(above) ? baseOf(above) : topOf(below)))
  for (const [name, found] of named) {
    const [{ above, upper, lower }] = found
    const [rank, kind] = unconformable.has(above) ? [upper, 'erosional' as const] : [lower - 1, 'conformable' as const]
    surfaces.set(name, { name, rank, kind, picks: picksOf(found) })
  }
  const tops = new Map(strata.map((stratum, rank) => [topOf(stratum), rank - 1]))
  for (const [name, given] of picks) {
    const own = surfaces.get(name)
    surfaces.set(
      name,
      own
        ? { ...own, picks: joinPicks(own.picks, given) }
        : { name, rank: tops.get(name) ?? null, kind: 'conformable', picks: given },
    )
  }
  const collars = holes.map(({ id, ground, path: { collar } }) => ({
    x: collar[0],
    y: collar[1],
    z: ground ?? collar[2],
    holeId: id,
  }))
  return {
    surfaces: [
      { name: '', rank: null, kind: 'ground', picks: picksOf(collars) },
      ...surfaces.values().map((surface) => ({
        ...surface,
        picks: withoutPicks(
          surface.picks,
          excluded.filter(({ horizon }) => surface.rank !== null || horizon === surface.name),
        ),
      })),
    ],
    reversals: logged.filter(({ upper, lower }) => upper > lower).map(({ x, y, z }) => [x, y, z]),
    strata,
    verticalScale,
  }
}

/** All the surfaces' picks in one table. */
export interface ContactTable extends Points {
  /** From the highest down. */
  surfaces: Omit<ContactSurface, 'picks'>[]
  /** Surface s has the rows from `starts[s]` up to `starts[s + 1]`. */
  starts: number[]
  surfaceOf: Int32Array
  /** Picks from one hole, or at one spot, share a number. */
  holeOf: Int32Array
  holes: number
}

const LEVELLINGS = 40

/** Each surface's level, by fitting elevation = surface + hole. Its mean would mislead where the beds dip. */
function levelsOf(surfaces: ContactSurface[], holesOf: number[][], holes: number): number[] {
  const [rises, counts] = [new Float64Array(holes), new Float64Array(holes)]
  for (const own of holesOf) for (const hole of own) counts[hole]++
  let levels: number[] = []
  for (let round = 0; round < LEVELLINGS; round++) {
    levels = surfaces.map(
      ({ picks: { z } }, at) => holesOf[at].reduce((sum, hole, pick) => sum + z[pick] - rises[hole], 0) / z.length,
    )
    rises.fill(0)
    surfaces.forEach(({ picks: { z } }, at) =>
      holesOf[at].forEach((hole, pick) => (rises[hole] += (z[pick] - levels[at]) / counts[hole])),
    )
  }
  return levels
}

export function tabulate(given: ContactSurface[]): ContactTable {
  const numbers = new Map<string, number>()
  const holesOf = given.map(({ picks: { x, y, holeIds } }) =>
    holeIds.map((id, at) => remembered(numbers, placeOfPick({ holeId: id, x: x[at], y: y[at] }), () => numbers.size)),
  )
  const levels = given.length > 1 ? levelsOf(given, holesOf, numbers.size) : [0]
  // The logs' own order is surer than levels, so their surfaces take their places in it.
  const byLevel = range(given.length).sort(
    (a, b) => Number(given[b].kind === 'ground') - Number(given[a].kind === 'ground') || levels[b] - levels[a],
  )
  const byRank = byLevel
    .filter((at) => given[at].rank !== null)
    .sort((a, b) => (given[a].rank ?? 0) - (given[b].rank ?? 0))
  const order = byLevel.map((at) => (given[at].rank === null ? at : (byRank.shift() ?? at)))
  const starts = [0]
  for (const at of order) starts.push(starts[starts.length - 1] + holesOf[at].length)
  const count = starts[order.length]
  const [x, y, z] = [0, 1, 2].map(() => sharedArray(Float64Array, count))
  const [surfaceOf, holeOf] = [0, 1].map(() => sharedArray(Int32Array, count))
  order.forEach((at, surface) => {
    x.set(given[at].picks.x, starts[surface])
    y.set(given[at].picks.y, starts[surface])
    z.set(given[at].picks.z, starts[surface])
    holeOf.set(holesOf[at], starts[surface])
    surfaceOf.fill(surface, starts[surface], starts[surface + 1])
  })
  return {
    x,
    y,
    z,
    surfaces: order.map((at) => given[at]).map(({ picks: _picks, ...surface }) => surface),
    starts,
    surfaceOf,
    holeOf,
    holes: numbers.size,
  }
}
