// Chooses, on holes left out, how far to trust each member and how sharp the result may be.
import { mean, sum } from 'd3-array'
import { clamp } from '../../common/clamp.ts'

/** The members' weighted mean is raised to a power, which depends on the distance to the nearest hole. */
export interface Blend {
  /** For the forest, each scheme, and the whole site's mix. */
  weights: number[]
  /** The power is `exp(sharpness + slope * (remoteness - usual))`, with remoteness kept to the range that was seen. */
  sharpness: number
  slope: number
  usual: number
  seen: [low: number, high: number]
}

/** One sample of a hole that was left out. */
export interface LeftOutSample {
  /** Each member's probability of each choice, at `member * choices + choice`. */
  probabilities: Float32Array
  /** See `favourFor`. */
  favour: Float32Array
  truth: number
  /** The logarithm of the distance to the nearest hole. */
  remoteness: number
  hole: number
}

/** What a site starts from, and how many holes' worth of samples it takes to move halfway to its own best. */
const USUAL_WEIGHTS = [0.55, 0.05, 0.06, 0.09, 0.1, 0.06, 0.07, 0.02]
const PRIOR_HOLES = 150
const CALIBRATION_PRIOR_HOLES = 80

/** The probability below which a miss costs no more, so that a class which no other hole has does not set the power. */
const LEAST = 1e-3

/** Averaging over leaves and neighbours dilutes rare units most. These factors, from their shares, give a little back. */
export function favourFor(shares: Float32Array): Float32Array {
  return shares.map((share) => Math.max(share, 0.01) ** -0.1)
}

export function powerOf({ sharpness, slope, usual, seen }: Blend, remoteness: number): number {
  return Math.exp(sharpness + slope * (clamp(remoteness, seen[0], seen[1]) - usual))
}

/** By expectation-maximisation, the weights under which the samples are likeliest. */
function bestWeights(samples: LeftOutSample[]): number[] {
  const members = USUAL_WEIGHTS.length
  const hits = new Float64Array(samples.length * members)
  samples.forEach(({ probabilities, favour, truth }, sample) => {
    for (let at = 0; at < members; at++) hits[sample * members + at] = probabilities[at * favour.length + truth] + LEAST
  })
  let weights = Float64Array.from(USUAL_WEIGHTS)
  for (let round = 0; round < 30; round++) weights = creditFor(hits, weights)
  return [...weights]
}

/** Each member's mean share of the probability that the blend gave to the truth. */
function creditFor(hits: Float64Array, weights: Float64Array): Float64Array<ArrayBuffer> {
  const credit = new Float64Array(weights.length)
  for (let first = 0; first < hits.length; first += weights.length) {
    let total = 0
    for (let at = 0; at < weights.length; at++) total += weights[at] * hits[first + at]
    const scale = weights.length / (total * hits.length)
    for (let at = 0; at < weights.length; at++) credit[at] += weights[at] * hits[first + at] * scale
  }
  return credit
}

interface Odds {
  /** Whether the favourite was right, and the logarithm of each other choice's odds against it. */
  isRight: number
  logOdds: number[]
  remoteness: number
}

function oddsOf({ probabilities, favour, truth, remoteness }: LeftOutSample, weights: number[]): Odds {
  const mixed: number[] = []
  let best = 0
  for (let choice = 0; choice < favour.length; choice++) {
    let probability = 0
    for (let at = 0; at < weights.length; at++) probability += weights[at] * probabilities[at * favour.length + choice]
    mixed.push(favour[choice] * probability)
    if (mixed[choice] > mixed[best]) best = choice
  }
  const others = mixed.filter((probability, choice) => choice !== best && probability > LEAST * mixed[best])
  const logOdds = others.map((probability) => Math.log(probability / mixed[best]))
  return { isRight: Number(best === truth), logOdds, remoteness }
}

/** Gauss-Newton on the squared gap between the favourite's stated probability and whether it was right. */
function calibrate(samples: LeftOutSample[], blend: Blend, holes: number): void {
  const cases = samples.map((sample) => oddsOf(sample, blend.weights))
  const stiffness = (0.02 * CALIBRATION_PRIOR_HOLES * cases.length) / holes
  const slopeStiffness = 10 * stiffness
  for (let round = 0; round < 8; round++) {
    let [aa, ab, bb, ga, gb] = [stiffness, 0, slopeStiffness, stiffness * blend.sharpness, slopeStiffness * blend.slope]
    for (const { isRight, logOdds, remoteness } of cases) {
      const power = powerOf(blend, remoteness)
      let odds = 1
      let change = 0
      for (const log of logOdds) {
        const term = Math.exp(power * log)
        odds += term
        change -= term * log * power
      }
      const gain = change / (odds * odds)
      const offset = remoteness - blend.usual
      aa += gain * gain
      ab += gain * gain * offset
      bb += gain * gain * offset * offset
      ga += gain * (1 / odds - isRight)
      gb += gain * (1 / odds - isRight) * offset
    }
    const within = (step: number): number => clamp(step, -0.3, 0.3)
    blend.sharpness -= within((bb * ga - ab * gb) / (aa * bb - ab * ab))
    blend.slope -= within((aa * gb - ab * ga) / (aa * bb - ab * ab))
  }
}

export function fitBlend(samples: LeftOutSample[]): Blend {
  const blend: Blend = { weights: USUAL_WEIGHTS, sharpness: 0, slope: 0, usual: 0, seen: [0, 0] }
  if (samples.length === 0) return blend
  // The samples of one hole tell much the same story, and a few deep holes may hold most of them.
  const counts = Array.from(Map.groupBy(samples, ({ hole }) => hole).values(), ({ length }) => length)
  const holes = samples.length ** 2 / sum(counts, (count) => count ** 2)
  const trust = holes / (holes + PRIOR_HOLES)
  const remoteness = Float64Array.from(samples, (sample) => sample.remoteness).sort()
  blend.weights = bestWeights(samples).map((weight, at) => trust * weight + (1 - trust) * USUAL_WEIGHTS[at])
  blend.usual = mean(remoteness) as number
  blend.seen = [remoteness[0], remoteness[remoteness.length - 1]]
  calibrate(samples, blend, holes)
  return blend
}
