// Conformal prediction: each range is widened until it holds its stated share of the holes left out.
import { group, max, median, sum } from 'd3-array'
import { loggedMeasures } from '../answers/logged.ts'
import type { MapUnit } from '../answers/map-units.ts'
import {
  isGeometric,
  mapped,
  measurer,
  QUANTITIES,
  RANGE_SHARE,
  type Estimate,
  type Quantity,
} from '../answers/measures.ts'
import type { GroundModel } from '../ground-model.ts'
import { collarSweep, isLogged, type TestSplit } from './splits.ts'

/** What each end of a range is moved out by. Null where too few holes were left out to say. */
export interface Margins {
  quantity: Quantity
  pooled: number | null
  /** Of each stratum and lithology that enough holes log. */
  own: { label: string; margin: number }[]
}

export interface RangeCheck {
  label: string
  quantity: Quantity
  logged: number
  estimate: Estimate
  /** To the nearest hole that the model saw. */
  distance: number
}

/** Surfaces calibrate their own ranges, so only the other units are checked. */
export function checkRanges(model: GroundModel, labels: MapUnit[], { training, testHoles }: TestSplit): RangeCheck[] {
  const units = labels.filter((unit) => !isGeometric(model, unit))
  const measure = measurer(model, units)
  const nearest = collarSweep(training.holes.filter(isLogged), 1)
  return testHoles.flatMap((hole) => {
    nearest.find(hole.path.collar[0], hole.path.collar[1])
    const logged = units.flatMap((unit, index) =>
      loggedMeasures(hole, unit, model.model.order).map((each) => ({ ...each, index })),
    )
    return [...group(logged, ({ at }) => `${at[0]} ${at[1]}`).values()].flatMap((here) => {
      const measures = measure(here[0].at[0], here[0].at[1])
      return here.map(({ quantity, logged: value, index }) => ({
        label: units[index].name,
        quantity,
        logged: value,
        estimate: mapped(measures[index], quantity),
        distance: nearest.distances[0],
      }))
    })
  })
}

const FEWEST_POOLED = 9
const FEWEST_OWN = 20

/** A hole counts for the ground around it, or a few crowded plots would set the range for the whole site. */
function marginOver(checks: RangeCheck[]): number {
  const widest = 2 * (median(checks, ({ distance }) => distance) as number)
  const misses = checks
    .map(({ logged, estimate: [low, , high], distance }) => ({
      miss: Math.max(0, low - logged, logged - high),
      weight: Math.min(distance, widest) ** 2,
    }))
    .sort((a, b) => a.miss - b.miss)
  // The place to be predicted counts as one more hole.
  let wanted = RANGE_SHARE * sum(misses, ({ weight }) => weight) * (1 + 1 / misses.length) * (1 - 1e-9)
  return (misses.find(({ weight }) => (wanted -= weight) <= 0) ?? misses[misses.length - 1]).miss
}

/** Ground where the model and the log agree that there is nothing to measure would make any range look good. */
export function marginsOf(checks: RangeCheck[]): Margins[] {
  const telling = checks.filter(
    ({ logged, estimate: [, best] }) => Number.isFinite(best) && (logged !== 0 || best !== 0),
  )
  return QUANTITIES.map((quantity) => {
    const all = telling.filter((check) => check.quantity === quantity)
    return {
      quantity,
      pooled: all.length >= FEWEST_POOLED ? marginOver(all) : null,
      own: [...Map.groupBy(all, ({ label }) => label)]
        .filter(([, own]) => own.length >= FEWEST_OWN)
        .map(([label, own]) => ({ label, margin: marginOver(own) })),
    }
  })
}

/** A group takes the widest margin of its members. */
export function marginFor(margins: Margins[], quantity: Quantity, { strata, lithologies }: MapUnit): number | null {
  const { pooled, own } = margins[QUANTITIES.indexOf(quantity)]
  return (
    max([...strata, ...lithologies], (member) => own.find(({ label }) => label === member)?.margin ?? pooled) ?? null
  )
}
