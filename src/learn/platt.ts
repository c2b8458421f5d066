// Platt scaling: a straight line from a score to true log-odds.

export interface PlattScaling {
  slope: number
  shift: number
}

export const UNSCALED: PlattScaling = { slope: 1, shift: 0 }

export interface ScoredCase {
  score: number
  /** 1 or 0, or a softened value between. */
  outcome: number
  weight?: number
}

export function logistic(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds))
}

export function logOddsOf(probability: number): number {
  return Math.log(probability / (1 - probability))
}

export function plattProbability(score: number, { slope, shift }: PlattScaling): number {
  return logistic(slope * score + shift)
}

/**
 * The likeliest scaling, by Newton's method. `spread` is how far each term is expected to be from `UNSCALED`, as a
 * standard deviation; 0 holds it there.
 */
export function fitPlatt(cases: ScoredCase[], spread: PlattScaling): PlattScaling {
  const fit = { ...UNSCALED }
  const [slopePrior, shiftPrior] = [spread.slope, spread.shift].map((deviation) => Math.min(1e30, deviation ** -2))
  for (let round = 0; round < 100; round++) {
    let [slopeCurve, mixedCurve, shiftCurve] = [slopePrior, 0, shiftPrior]
    let [bySlope, byShift] = [slopePrior * (fit.slope - 1), shiftPrior * fit.shift]
    for (const { score, outcome, weight = 1 } of cases) {
      const probability = plattProbability(score, fit)
      const [miss, curve] = [weight * (probability - outcome), weight * probability * (1 - probability)]
      slopeCurve += curve * score * score
      mixedCurve += curve * score
      shiftCurve += curve
      bySlope += miss * score
      byShift += miss
    }
    const determinant = slopeCurve * shiftCurve - mixedCurve * mixedCurve
    const slope = (shiftCurve * bySlope - mixedCurve * byShift) / determinant
    const shift = (slopeCurve * byShift - mixedCurve * bySlope) / determinant
    // A full step overshoots where the scores are far too sure.
    const stride = Math.max(1, Math.abs(shift) + (4 * Math.abs(slope)) / Math.max(1, fit.slope))
    fit.slope -= slope / stride
    fit.shift -= shift / stride
    if (Math.abs(slope) + Math.abs(shift) < 1e-9) break
  }
  return fit
}

/**
 * The slope for a machine's decision values, with no shift, so that a probability never contradicts its class. Fit it
 * on rows that the machine was not trained on.
 */
export function fitSteepness(decisions: Float64Array, labels: Uint8Array): number {
  // Platt's softened targets keep it finite where no row is wrong.
  const doubt = 1 / (labels.length / 2 + 2)
  const cases = Array.from(decisions, (score, row) => ({ score, outcome: Math.abs(labels[row] - doubt) }))
  return Math.max(1e-3, fitPlatt(cases, { slope: 1e3, shift: 0 }).slope)
}
