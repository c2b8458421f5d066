// How far each surface lies from the holes that the model has not seen, and how far inverse distance would have.
import { group, mean, median, min, quantile } from 'd3-array'
import type { Hole } from '../../boreholes/holes.ts'
import { sweepOf } from '../../geostatistics/places.ts'
import { loggedMeasures, pickedMeasures, type LoggedMeasure } from '../answers/logged.ts'
import { holds, mainUnits, type MapUnit } from '../answers/map-units.ts'
import { measurer, type Estimate } from '../answers/measures.ts'
import type { GroundModel } from '../ground-model.ts'
import type { StratumPick, StratumRank } from '../inputs.ts'
import type { TestSplit } from './splits.ts'

/** One contact of a hole left out. The levels are of the top of the `surface`th stratum, or of any older one. */
export interface ContactCheck {
  surface: number
  /** The strata that the hole has on either side of it, by their places in the order. */
  above: number
  below: number
  logged: number
  estimate: Estimate
  /** Whether the model has the lower stratum there at all. */
  isFound: boolean
  /** By inverse distance, on elevation and on depth. */
  simple: [number, number]
}

/** In the vertical unit. Null where there is nothing to judge by; runs of version 1 lack the last four. */
export interface ContactError {
  name: string
  contacts: number
  /** Those where the model has the stratum too. */
  found: number
  median: number | null
  /** Nine errors in ten are smaller. */
  ninetieth: number | null
  /** Positive where the model puts the contact too deep. */
  bias: number | null
  mean?: number | null
  /** The share that the 90% range held, and its mean width. */
  held?: number | null
  range?: number | null
  /** The mean error of inverse distance, on elevation or on depth, whichever did better. */
  inverseDistance?: number | null
}

const NEIGHBOURS = 12

/** Each stratum with all that is older or, where the logs have no strata, each lithology. */
export function surfaceUnits(order: StratumRank[], lithologies: MapUnit[]): MapUnit[] {
  const strata = order.map(({ stratum }) => stratum)
  return order.length > 0
    ? strata.map((name, rank) => ({ name, strata: strata.slice(rank), lithologies: [] }))
    : lithologies
}

type Contact = LoggedMeasure & Pick<ContactCheck, 'above' | 'below'> & { ground: number | undefined }

function contactsOn(
  unit: MapUnit,
  surface: number,
  holes: Hole[],
  picks: StratumPick[],
  order: StratumRank[],
  grounds: Map<string | null, number>,
): Contact[] {
  const rankOf = (stratum?: string | null): number =>
    order.length > 0 ? order.findIndex((rank) => rank.stratum === stratum) : surface
  const logged = holes.flatMap((hole) => {
    const at = hole.intervals.findIndex((interval) => holds(unit, interval))
    const sides = { above: rankOf(hole.intervals[at - 1]?.stratum), below: rankOf(hole.intervals[at]?.stratum) }
    return loggedMeasures(hole, unit, order)
      .filter(({ quantity }) => quantity === 'depth')
      .map((measure) => ({ ...measure, ...sides }))
  })
  const picked = pickedMeasures(picks, unit, order, () => 0).filter(
    ({ quantity }) => quantity === 'top' && !order[surface].intrusion,
  )
  return [...logged, ...picked.map((measure) => ({ ...measure, above: surface - 1, below: surface }))].map(
    (contact) => ({ ...contact, ground: grounds.get(contact.holeId) }),
  )
}

/** `order` and `units` are the whole site's, of which a fold's model may lack some. */
export function checkContacts(
  model: GroundModel,
  order: StratumRank[],
  units: MapUnit[],
  { training, testHoles, testPicks }: TestSplit,
): ContactCheck[] {
  const grounds = new Map<string | null, number>(
    [...training.holes, ...testHoles].map(({ id, ground, path }) => [id, ground ?? path.collar[2]]),
  )
  const groundOf = ({ ground, at }: Contact): number => ground ?? model.ground(at[0], at[1])
  const tested = units.flatMap((unit, surface) => {
    const known = contactsOn(unit, surface, training.holes, training.picks, order, grounds)
    const nearest = sweepOf(
      known.map(({ at: [x, y] }) => ({ x, y })),
      NEIGHBOURS,
    )
    const simpleAt = (contact: Contact): ContactCheck['simple'] => {
      let [levels, depths, weights] = [0, 0, 0]
      for (let at = 0, found = nearest.find(contact.at[0], contact.at[1]); at < found; at++) {
        const [other, weight] = [known[nearest.points[at]], (nearest.distances[at] + 1e-6) ** -2]
        ;[levels, depths, weights] = [
          levels + weight * other.at[2],
          depths + weight * (groundOf(other) - other.at[2]),
          weights + weight,
        ]
      }
      return [levels / weights, groundOf(contact) - depths / weights]
    }
    return contactsOn(unit, surface, testHoles, testPicks, order, grounds).map((contact) => ({
      ...contact,
      surface,
      simple: simpleAt(contact),
    }))
  })
  const own = order.length > 0 ? mainUnits(order.map(({ stratum }) => ({ stratum, lithology: null }))) : []
  const measure = measurer(model, [...units, ...own])
  return [...group(tested, ({ at }) => `${at[0]} ${at[1]}`).values()].flatMap((contacts) => {
    const measures = measure(contacts[0].at[0], contacts[0].at[1], { ground: contacts[0].ground })
    return contacts.map(({ surface, above, below, at, simple }) => {
      const isFound = measures[own.length > 0 ? units.length + below : surface].isMet
      return { surface, above, below, logged: at[2], estimate: measures[surface].top, isFound, simple }
    })
  })
}

/** Only a model of surfaces can say where a stratum that it misses would have been. */
export function contactError(name: string, checks: ContactCheck[], hasSurfaces: boolean): ContactError {
  const judged = checks.filter(({ isFound }) => isFound || hasSurfaces)
  const errors = judged.map(({ logged, estimate }) => logged - estimate[1])
  const simple = [0, 1].map((frame) => mean(judged, (check) => Math.abs(check.simple[frame] - check.logged)))
  return {
    name,
    contacts: checks.length,
    found: checks.filter(({ isFound }) => isFound).length,
    median: median(errors, Math.abs) ?? null,
    ninetieth: quantile(errors, 0.9, Math.abs) ?? null,
    bias: mean(errors) ?? null,
    mean: mean(errors, Math.abs) ?? null,
    held: hasSurfaces
      ? (mean(judged, ({ logged, estimate: [low, , high] }) => Number(low - 1e-6 <= logged && logged <= high + 1e-6)) ??
        null)
      : null,
    range: hasSurfaces ? (mean(judged, ({ estimate: [low, , high] }) => high - low) ?? null) : null,
    inverseDistance: min(simple, (error) => error) ?? null,
  }
}

/** Those of the top or the base of some strata, given by their places in the order. */
export function checksOf(checks: ContactCheck[], ranks: number[], side: 'top' | 'base'): ContactCheck[] {
  const step = side === 'top' ? -1 : 1
  // A group's strata need not follow one another, and each run of them has a top and a base of its own.
  const endOfRun = (rank: number): number => (ranks.includes(rank + step) ? endOfRun(rank + step) : rank)
  return checks.filter(({ surface, above, below }) => {
    const [inside, outside] = side === 'top' ? [below, above] : [above, below]
    return ranks.includes(inside) && !ranks.includes(outside) && surface === endOfRun(inside) + Math.max(0, step)
  })
}
