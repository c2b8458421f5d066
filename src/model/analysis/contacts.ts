// How far the maps of tops, bases and thicknesses lie from the holes that the model has not seen.
import { mean, median, quantile, sum } from 'd3-array'
import type { Hole } from '../../boreholes/holes.ts'
import { positionAt } from '../../boreholes/path.ts'
import type { Interval } from '../../boreholes/records.ts'
import type { Grid3 } from '../../geometry/grid.ts'
import type { Point3 } from '../../geometry/points.ts'

import { holds, liesBelow, type MapUnit } from '../answers/map-units.ts'
import { measurer, type Estimate, type Measures, type Quantity } from '../answers/measures.ts'
import { sounder } from '../answers/sounding.ts'
import type { StratumRank } from '../inputs.ts'
import type { Predictor } from '../predictor.ts'
import { collarSweep, isLogged, type TestSplit } from './splits.ts'

export interface Check {
  body: string
  quantity: Quantity
  logged: number
  estimate: Estimate
  /** To the nearest hole that the model saw. */
  distance: number
}

/** Of the depth to the first top of a stratum, in the vertical unit. Null where no top was predicted. */
export interface ContactError {
  name: string
  contacts: number
  /** Those where the model has the stratum too. The errors are theirs. */
  found: number
  median: number | null
  /** Nine errors in ten are smaller. */
  ninetieth: number | null
  /** Positive where the model puts the contact too deep. */
  bias: number | null
}

interface Reading {
  quantity: Quantity
  logged: number
  at: Point3
}

/** A contact counts only where the log shows other rock right against it, so not at a gap or the hole's end. */
function readingsOf({ path, ground, intervals }: Hole, body: MapUnit, order: StratumRank[]): Reading[] {
  const kind = body.strata.length > 0 ? 'stratum' : 'lithology'
  const isOther = (interval?: Interval): boolean => !!interval && interval[kind] !== null && !holds(body, interval)
  const inside = intervals.filter((interval) => holds(body, interval))
  if (inside.length === 0) {
    const isAbsent = intervals.every(isOther) && liesBelow(body, intervals[intervals.length - 1], order)
    return isAbsent ? [{ quantity: 'thickness', logged: 0, at: path.collar }] : []
  }
  const [first, last] = [inside[0], inside[inside.length - 1]]
  const [top, base] = [positionAt(path, first.from), positionAt(path, last.to)]
  const isBuried = isOther(intervals.find(({ to }) => to === first.from))
  const hasTop = isBuried || first.from === 0
  const hasBase = isOther(intervals.find(({ from }) => from === last.to))
  const thickness = sum(inside, ({ from, to }) => positionAt(path, from)[2] - positionAt(path, to)[2])
  const readings: (Reading | false)[] = [
    hasTop && { quantity: 'top', logged: top[2], at: top },
    isBuried && { quantity: 'depth', logged: (ground ?? path.collar[2]) - top[2], at: top },
    hasTop && hasBase && { quantity: 'thickness', logged: thickness, at: top },
    hasBase && { quantity: 'base', logged: base[2], at: base },
  ]
  return readings.filter((reading) => reading !== false)
}

export function checkContacts(
  predictor: Predictor,
  grid: Grid3,
  bodies: MapUnit[],
  { training, testHoles }: TestSplit,
): Check[] {
  const { model } = predictor
  const [sound, measure] = [sounder(predictor, grid), measurer(model, bodies)]
  const nearest = collarSweep(training.holes.filter(isLogged), 1)
  let last = { x: NaN, y: NaN, measures: [] as Measures[] }
  return testHoles.flatMap((hole) => {
    nearest.find(hole.path.collar[0], hole.path.collar[1])
    return bodies.flatMap((body, index) =>
      readingsOf(hole, body, model.order).map(({ quantity, logged, at: [x, y] }) => {
        if (x !== last.x || y !== last.y) last = { x, y, measures: measure(sound(x, y)) }
        return {
          body: body.name,
          quantity,
          logged,
          estimate: last.measures[index][quantity],
          distance: nearest.distances[0],
        }
      }),
    )
  })
}

export function contactError(name: string, checks: Check[]): ContactError {
  const depths = checks.filter(({ quantity }) => quantity === 'depth')
  const errors = depths.map(({ logged, estimate }) => estimate[1] - logged).filter(Number.isFinite)
  return {
    name,
    contacts: depths.length,
    found: errors.length,
    median: median(errors, Math.abs) ?? null,
    ninetieth: quantile(errors, 0.9, Math.abs) ?? null,
    bias: mean(errors) ?? null,
  }
}
