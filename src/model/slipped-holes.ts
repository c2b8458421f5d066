// Holes whose ground and contacts all lie too high or too low together, as they do when a level is mistyped.
import { median, pairs, sum } from 'd3-array'
import type { Hole } from '../boreholes/holes.ts'
import { positionAt } from '../boreholes/path.ts'
import { remembered } from '../common/remembered.ts'
import type { Point3 } from '../geometry/points.ts'
import { krige } from '../geostatistics/field.ts'
import { fitPrior } from '../geostatistics/fit-prior.ts'
import { KrigingError } from '../geostatistics/kriging-error.ts'
import type { Observation, Prior } from '../geostatistics/kriging-system.ts'
import { samplingOf, sweepOf, type Place } from '../geostatistics/places.ts'
import type { ModelInputs } from './inputs.ts'
import { runsOf } from './surfaces/readings.ts'

export interface Slip {
  hole: Hole
  /** How much higher it lies than the other holes predict. */
  shift: number
}

interface Level extends Place {
  hole: number
  level: number
}

const FEWEST_LEVELS = 8
const LEAST_METRES = 3
const DEVIATIONS = 4

const NEIGHBOURS = 10

/** For each level, what is left when the others are kriged, and the error to expect of that there. */
function misfitsOf(levels: Level[], prior: Prior): { hole: number; misfit: number; deviation: number }[] {
  const { field, leftOut } = krige(observationsAt(levels), prior)
  const error = new KrigingError(field, 0)
  const deviations = levels.map(({ x, y }) =>
    Math.hypot(error.deviationAt(x, y, true), Math.sqrt(prior.variogram.nugget)),
  )
  const nearest = sweepOf(levels, NEIGHBOURS + 1)
  return levels.map(({ hole, x, y, level }, at) => {
    const around = [...nearest.points.subarray(0, nearest.find(x, y))].filter((other) => other !== at)
    // One variogram serves a whole site, though a valley side is rougher than its floor.
    const roughness =
      1.48 * (median(around, (other) => Math.abs(levels[other].level - leftOut[other]) / deviations[other]) as number)
    return {
      hole,
      misfit: level - leftOut[at],
      deviation: deviations[at] * Math.sqrt(0.3 + 0.7 * roughness ** 2),
    }
  })
}

function observationsAt(levels: Level[]): Observation[] {
  return levels.map(({ x, y, level }) => ({ x, y, low: level, high: level }))
}

function surfacesOf({ holes, metre }: ModelInputs): Level[][] {
  const surfaces = new Map<string | null, Level[]>()
  holes.forEach((own, hole) => {
    const add = (stratum: string | null, [x, y, level]: Point3): number =>
      remembered(surfaces, stratum, () => []).push({ hole, x, y, level })
    add(null, own.path.collar)
    const runs = runsOf(own, metre)
    for (const [upper, lower] of pairs(runs))
      if (upper.to === lower.from && lower === runs.find(({ stratum }) => stratum === lower.stratum))
        add(lower.stratum, positionAt(own.path, lower.from))
  })
  return [...surfaces.values()].filter(({ length }) => length >= FEWEST_LEVELS)
}

/** A slip also makes its neighbours look wrong, so the worst in each neighbourhood is set aside before they are judged again. */
export function slippedHoles(inputs: ModelInputs): Slip[] {
  const { holes, metre, verticalScale } = inputs
  const surfaces = surfacesOf(inputs).map((levels) => ({
    levels,
    prior: fitPrior(observationsAt(levels), samplingOf(levels, metre * verticalScale), 0.1 * metre),
  }))
  const places = holes.map(({ path }) => ({ x: path.collar[0], y: path.collar[1] }))
  const slips = new Map<number, Slip>()
  for (let round = 0; round < 3 && surfaces.length > 0; round++) {
    const misfits = surfaces.flatMap(({ levels, prior }) =>
      misfitsOf(
        levels.filter(({ hole }) => !slips.has(hole)),
        prior,
      ),
    )
    const judged = new Map(
      Array.from(
        Map.groupBy(misfits, ({ hole }) => hole),
        ([hole, own]) => {
          const precision = sum(own, ({ deviation }) => deviation ** -2)
          const shift = sum(own, ({ misfit, deviation }) => misfit / deviation ** 2) / precision
          const scatter = sum(own, ({ misfit, deviation }) => ((misfit - shift) / deviation) ** 2)
          // With nothing to bear it out, one level that stands apart is as likely a knoll.
          const inflation = own.length > 1 ? Math.sqrt(Math.max(1, scatter / (own.length - 1))) : 2
          return [
            hole,
            {
              shift,
              score: Math.abs(shift) < LEAST_METRES * metre ? 0 : (Math.abs(shift) * Math.sqrt(precision)) / inflation,
            },
          ]
        },
      ),
    )
    const nearest = sweepOf(places, NEIGHBOURS)
    const found = [...judged].filter(
      ([hole, { score }]) =>
        score > DEVIATIONS &&
        nearest.points
          .subarray(0, nearest.find(places[hole].x, places[hole].y))
          .every((other) => (judged.get(other)?.score ?? 0) <= score),
    )
    if (found.length === 0) break
    for (const [hole, { shift }] of found) slips.set(hole, { hole: holes[hole], shift })
  }
  return [...slips.values()]
}
