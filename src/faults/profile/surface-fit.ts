import { sum } from 'd3-array'
import { dot, leastSquares } from '../fitting/least-squares.ts'
import type { NearbyPick, PicksAround } from './nearby.ts'

const REFITS = 3
// A quadric, then the change of throw along the line, then the throw.
const RIDGES = [1e-9, 1e-9, 1e-9, 0.05, 0.05, 0.05, 0.05, 1e-9]
const QUADRIC_TERMS = 6

type Place = Pick<NearbyPick, 'ahead' | 'aside' | 'offset'>

export interface SurfaceFit {
  residuals: number[]
  /** From 0 to 1: how far each pick agrees with the rest. */
  trust: number[]
  /** The weighted root mean square of the residuals. */
  misfit: number
  valueAt(place: Place): number
}

/** A step of height 1, from ½ on the left of the line to −½ on its right. */
export function stepAt(offset: number): number {
  return offset < 0 ? 0.5 : -0.5
}

function termsAt({ ahead, aside, offset }: Place): number[] {
  const step = stepAt(offset)
  return [1, ahead, aside, ahead * ahead, ahead * aside, aside * aside, step * ahead, step]
}

/**
 * Fits a quadric, with or without a step, to a value at each pick. It refits with less trust in the picks that misfit
 * most: bad ones, and those beyond another fault.
 */
export function fitSurface({ picks }: PicksAround, values: number[], stepped: boolean): SurfaceFit {
  const rows = picks.map(termsAt)
  const columns = RIDGES.slice(0, stepped ? undefined : QUADRIC_TERMS).map((_, term) => rows.map((row) => row[term]))
  let trust = picks.map(() => 1)
  for (let refit = 0; ; refit++) {
    const weights = trust.map((trusted, row) => trusted * picks[row].closeness)
    const weighted = columns.map((column) => column.map((term, row) => term * weights[row]))
    const coefficients = leastSquares(weighted, columns, RIDGES, values)
    const residuals = rows.map((row, at) => values[at] - dot(coefficients, row))
    const tolerance = 7 * new Float64Array(residuals.map(Math.abs)).sort()[residuals.length >> 1] || 1
    trust = residuals.map((residual) => 1e-9 + 1 / (1 + ((residual / tolerance) ** 2) ** 2) ** 2)
    if (refit < REFITS) continue
    const misfit = Math.sqrt(sum(residuals, (residual, row) => weights[row] * residual ** 2) / sum(weights))
    return { residuals, trust, misfit, valueAt: (place) => dot(coefficients, termsAt(place)) }
  }
}
