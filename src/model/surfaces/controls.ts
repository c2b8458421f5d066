// Control points bend a fitted surface. The bend is kriged from their misfits, is nothing at the logged contacts, and
// dies away over the distances on which the surface itself varies. So an opinion here moves nothing far off.
import { range } from 'd3-array'
import { clamp } from '../../common/clamp.ts'
import type { KrigedField } from '../../geostatistics/field.ts'
import { isValue } from '../../geostatistics/fit-prior.ts'
import type { Observation } from '../../geostatistics/kriging-system.ts'
import { DEVIATIONS_FOR_90 } from '../../geostatistics/normal.ts'
import { sweepOf } from '../../geostatistics/places.ts'
import { rangeOfStructure, type Variogram } from '../../geostatistics/variogram.ts'
import type { Control } from '../interpretation.ts'
import type { PileColumn } from './pile-column.ts'
import type { Pile } from './pile.ts'
import type { DataSite, Readings, SurfaceReading } from './readings.ts'
import { krigeAtSites } from './site-levels.ts'
import type { Succession } from './succession.ts'

/** In spacings of the holes, the shortest and the longest range of a bend. */
const [SHORTEST, LONGEST] = [0.3, 1.2]

const NEIGHBOURS = 6

/** A tolerance holds nine times in ten. */
export function errorOf({ tolerance }: { tolerance: number }): number {
  return Math.max(1e-6, tolerance / DEVIATIONS_FOR_90)
}

/** The surfaces that move with one: the rest of its series, and those next to it whose base is conformable. */
function conformableWith(surface: number, { structures, surfaces }: Pile): number[] {
  const run = new Set(structures.find(({ members }) => members.includes(surface))?.members)
  for (let below = surface + 1; surfaces[below - 1]?.relation === 'conformable'; below++) run.add(below)
  return [...run].filter((other) => other !== surface)
}

/** `unsteered` gives the surfaces at a place as the facts alone have them. */
export function readControls(
  controls: Control[],
  readings: Readings,
  { rankOf, isBody }: Succession,
  pile: Pile,
  unsteered: (x: number, y: number) => PileColumn,
): void {
  const ordered = controls.filter(({ stratum }) => !isBody(stratum) && rankOf(stratum) > 0)
  const carried: (() => void)[] = []
  for (const control of ordered) {
    const { x, y, z, stratum, lies } = control
    const [rank, error, { levels, strata }] = [rankOf(stratum), errorOf(control), unsteered(x, y)]
    const isDrawn = (other: number): boolean =>
      ordered.some((near) => rankOf(near.stratum) === other && Math.hypot(near.x - x, near.y - y) < 2 * pile.spacing)
    // The contact is the base of the first stratum above that is there. Those between must stay absent.
    let surface = rank
    while (surface > 1 && levels[surface - 1] === levels[rank] && !isDrawn(surface - 1)) surface--
    const level = readings.restored([x, y, z], rank)
    const moved =
      lies === 'at' ? level - levels[rank] : (lies === 'above' ? Math.max : Math.min)(0, level - levels[rank])
    readings.control(surface, x, y, lies === 'below' ? -Infinity : level, lies === 'above' ? Infinity : level, error)
    for (const other of range(1, rank + 1)) {
      if (lies !== 'below' && other !== surface) readings.control(other, x, y, level, Infinity, error)
    }
    // To raise the top of a stratum that is absent is to put it there.
    if (moved > 0 && levels[rank + 1] === levels[rank] && rank + 1 < strata && !isDrawn(rank + 1))
      readings.control(rank + 1, x, y, -Infinity, levels[rank], error)
    // An erosion surface cuts what lies under it, which stays where it was.
    const cuts = pile.surfaces[surface - 1].relation === 'erosional'
    const others = moved === 0 ? [] : cuts ? range(surface + 1, strata) : conformableWith(surface, pile)
    for (const other of others.filter((each) => !isDrawn(each) && (each < surface || each > rank))) {
      const target = levels[strata + other] + (cuts ? 0 : moved)
      carried.push(() => readings.control(other, x, y, target, target, error + (cuts ? 0 : Math.abs(moved) / 4), true))
    }
  }
  for (const carry of carried) carry()
}

/** A variogram's structures, with those out of range moved to the nearest that is in, and scaled to a variance. */
function bendVariogram(variogram: Variogram, spacing: number, variance: number): Variogram {
  const [first, last] = [LONGEST, SHORTEST].map((share) =>
    Math.max(0, Math.ceil(Math.log2(variogram.longest / (share * spacing)))),
  )
  const sills = range(last + 1).map(() => 0)
  variogram.sills.forEach((sill, structure) => {
    const seen = -Math.expm1(-0.5 * (spacing / rangeOfStructure(variogram, structure)) ** 2)
    sills[clamp(structure, first, last)] += structure < first ? sill * seen : sill
  })
  sills[last] += variogram.nugget
  const total = sills.reduce((all, sill) => all + sill)
  return {
    ...variogram,
    // One long structure alone would swing far past the holes that hold it.
    sills: sills.map((sill, at) => (at < first ? 0 : (variance * (sill / total + 1 / (last + 1 - first))) / 2)),
    nugget: 1e-3 * variance,
    semivariance: variance,
  }
}

/** A step between two points close together would carry on past them as a deep hollow, so such a pull counts for less. */
function loosened(pulls: Observation[], held: Observation[], reach: number): Observation[] {
  const all = [...pulls, ...held]
  const nearest = sweepOf(all, NEIGHBOURS)
  return pulls.map((pull) => {
    const steps = range(nearest.find(pull.x, pull.y)).map(
      (at) => (pull.low - all[nearest.points[at]].low) * Math.max(0, 1 - nearest.distances[at] / reach),
    )
    return { ...pull, noise: (pull.noise ?? 0) + Math.max(...steps.map((step) => step * step)) }
  })
}

/** Moves `fitted` by the bend, if the controls call for one. */
export function bendTo(
  controls: SurfaceReading[],
  facts: SurfaceReading[],
  sites: DataSite[],
  fitted: Float64Array,
  { variogram }: KrigedField,
  spacing: number,
): KrigedField | null {
  const misfits = controls.map(({ site, low, high, error }) => ({
    ...sites[site],
    low: low - fitted[site],
    high: high - fitted[site],
    noise: (error / 3) ** 2,
    isSmooth: true,
  }))
  const largest = Math.max(0, ...misfits.map(({ low, high }) => Math.max(low, -high)))
  if (largest < 1e-6) return null
  // A bound that already holds with room to spare would only push the surface farther from it.
  const pulling = misfits
    .filter(({ low, high }) => Math.max(low, -high) > -1e-6)
    .map((misfit) =>
      misfit.low > 0
        ? { ...misfit, high: misfit.low }
        : misfit.high < 0
          ? { ...misfit, low: misfit.high }
          : { ...misfit, low: 0, high: 0 },
    )
  const nearest = sweepOf(pulling, 1)
  const isNear = ({ x, y }: DataSite): boolean => nearest.find(x, y) > 0 && nearest.distances[0] < 4 * LONGEST * spacing
  const held = facts
    .filter((reading) => isValue(reading) && isNear(sites[reading.site]))
    .map(({ site }) => ({ ...sites[site], low: 0, high: 0 }))
  const prior = {
    variogram: bendVariogram(variogram, spacing, largest ** 2),
    origin: [pulling[0].x, pulling[0].y] as [number, number],
    mean: 0,
    meanVariance: 0,
    slopeVariance: 0,
  }
  const bend = krigeAtSites(
    [
      ...loosened(pulling, held, SHORTEST * spacing),
      ...held.map((contact) => ({ ...contact, isSmooth: true, noise: prior.variogram.nugget })),
    ],
    prior,
    sites,
  )
  bend.fitted.forEach((amount, site) => (fitted[site] += amount))
  return bend.field
}
