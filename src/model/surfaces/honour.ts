import { range } from 'd3-array'
import { clamp } from '../../common/clamp.ts'
import { isValue } from '../../geostatistics/fit-prior.ts'
import { MisfitFinder, misfitsAt } from '../../geostatistics/misfits.ts'
import type { Place } from '../../geostatistics/places.ts'
import type { ModelInputs } from '../inputs.ts'
import type { PileSurface, Pile } from './pile.ts'
import type { DataSite, SurfaceReading } from './readings.ts'

/** Moves `fitted` onto every contact and inside every bound. */
export function honour(
  readings: SurfaceReading[],
  sites: DataSite[],
  fitted: Float64Array,
  spacing: number,
): Pick<PileSurface, 'contacts' | 'bounds'> {
  const widest = 1.5 * spacing
  const misfitOf = ({ site, low, high }: SurfaceReading): DataSite & { amount: number } => ({
    ...sites[site],
    amount: clamp(fitted[site], low, high) - fitted[site],
  })
  const move = (finder: MisfitFinder): void => sites.forEach(({ x, y }, site) => (fitted[site] += finder.at(x, y)))
  const levels = readings.filter(isValue)
  const misfits = levels.map(misfitOf)
  const reaching = new MisfitFinder(misfitsAt(misfits, widest))
  // A contact's correction stops short of a hole whose bound it would break, or a stratum would come back beyond that hole.
  const barriers = readings.filter((reading) => {
    const { site, low, high } = reading
    const moved = isValue(reading) ? 0 : reaching.at(sites[site].x, sites[site].y)
    return moved > 0 ? fitted[site] + moved > high : moved < 0 && fitted[site] + moved < low
  })
  const contacts = misfitsAt([...misfits, ...barriers.map(({ site }) => ({ ...sites[site], amount: 0 }))], widest)
  move(new MisfitFinder(contacts))
  // The contacts are among these, with nothing to make up, so that no bound's correction reaches one.
  const bounds = misfitsAt(readings.map(misfitOf), widest)
  move(new MisfitFinder(bounds))
  const room = (limit: 'low' | 'high'): Float64Array =>
    Float64Array.from(readings, (reading) =>
      isValue(reading) || reading.error > 0 ? Infinity : Math.abs(reading[limit] - fitted[reading.site]),
    )
  return {
    contacts: {
      ...contacts,
      isFact: Uint8Array.from([...levels, ...barriers], (one) => Number(isValue(one) && one.error === 0)),
    },
    bounds: { ...bounds, down: room('low'), up: room('high') },
  }
}

/** A surface that must be moved this far to meet a hole, and this many times as far as the next hole is away, has a cliff. */
const [CLIFF_METRES, CLIFF_SLOPE] = [5, 2]

/** Where a hole differs so much from one beside it that the surface can only step between them. */
export function cliffsOf({ surfaces }: Pile, { metre, verticalScale }: ModelInputs): Place[] {
  return surfaces
    .flatMap(({ contacts, bounds }) => [contacts, bounds])
    .flatMap(({ x, y, radius, amount }) =>
      range(x.length)
        .filter(
          (at) => Math.abs(amount[at]) > Math.max(CLIFF_METRES * metre, (CLIFF_SLOPE * 2 * radius[at]) / verticalScale),
        )
        .map((at) => ({ x: x[at], y: y[at] })),
    )
}
