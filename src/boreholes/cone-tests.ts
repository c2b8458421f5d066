// Soil behaviour types from cone tests, by the index Ic of Robertson (2009). Stresses are in kPa and depths in metres.
import { least } from 'd3-array'
import { clamp } from '../common/clamp.ts'
import { tidyLength } from '../common/rounding.ts'
import { averaged } from './curves.ts'
import type { Curve } from './records.ts'

export const CONE_CURVES = {
  resistance: 'Cone resistance (MPa)',
  friction: 'Sleeve friction (MPa)',
  porePressure: 'Pore pressure u2 (MPa)',
} as const

/** Each type, and the index that it runs up to. */
const BEHAVIOUR_TYPES: [lithology: string, highest: number][] = [
  ['Gravelly sand', 1.31],
  ['Sand', 2.05],
  ['Silty sand', 2.6],
  ['Clayey silt', 2.95],
  ['Clay', 3.6],
  ['Organic soil', Infinity],
]

const ATMOSPHERE = 100
const WATER_WEIGHT = 9.81
const STEP = 0.1
/** A cone feels the ground some way ahead and behind, so thinner beds are mostly the passage from one to the next. */
const THINNEST_BED = 0.3

export interface ConeTest {
  resistance: Curve
  friction: Curve
  porePressure?: Curve
  /** The cone's net area ratio. */
  areaRatio: number
  waterDepth: number
}

export function behaviourIndex(corrected: number, friction: number, total: number, effective: number): number {
  const net = Math.max(corrected - total, 1)
  const across = Math.log10(clamp((100 * friction) / net, 0.1, 10)) + 1.22
  let [index, exponent] = [NaN, 1]
  for (let round = 0; round < 20; round++) {
    const normalised = (net / ATMOSPHERE) * (ATMOSPHERE / effective) ** exponent
    index = Math.hypot(3.47 - Math.log10(Math.max(normalised, 1)), across)
    const next = Math.min(1, 0.381 * index + (0.05 * effective) / ATMOSPHERE - 0.15)
    if (Math.abs(next - exponent) < 0.005) break
    exponent = (exponent + next) / 2
  }
  return index
}

/** By Robertson and Cabal (2010). */
function unitWeight(corrected: number, friction: number): number {
  const ratio = clamp((100 * friction) / corrected, 0.1, 10)
  return WATER_WEIGHT * clamp(0.27 * Math.log10(ratio) + 0.36 * Math.log10(corrected / ATMOSPHERE) + 1.236, 1.1, 2.2)
}

interface Bed {
  from: number
  to: number
  index: number
}

function typeOf({ index }: Bed): string {
  return BEHAVIOUR_TYPES.find(([, highest]) => index < highest)?.[0] ?? ''
}

function joined(upper: Bed, lower: Bed): Bed {
  const [above, below] = [upper.to - upper.from, lower.to - lower.from]
  return { from: upper.from, to: lower.to, index: (above * upper.index + below * lower.index) / (above + below) }
}

function joinAlike(beds: Bed[]): Bed[] {
  const all: Bed[] = []
  for (const bed of beds) {
    const last = all.at(-1)
    if (last?.to === bed.from && typeOf(last) === typeOf(bed)) all[all.length - 1] = joined(last, bed)
    else all.push(bed)
  }
  return all
}

/** Thinnest first, each thin bed goes to the neighbour that it is most like, and takes its type. */
function withoutThinBeds(steps: Bed[]): Bed[] {
  let beds = joinAlike(steps)
  for (let limit = 1.5 * STEP; limit < THINNEST_BED; limit += STEP) {
    beds.forEach((bed, at) => {
      if (bed.to - bed.from >= limit) return
      const touching = [beds[at - 1], beds[at + 1]].filter((other) => other?.to === bed.from || other?.from === bed.to)
      const [above] = touching
      // The bed above may have just taken this one's type.
      if (above?.to === bed.from && typeOf(above) === typeOf(bed)) return
      bed.index = least(touching, ({ index }) => Math.abs(index - bed.index))?.index ?? bed.index
    })
    beds = joinAlike(beds)
  }
  return beds
}

/** `metres` is the length of the curves' unit of depth. */
export function classifyCone(test: ConeTest, metres: number): { from: number; to: number; lithology: string }[] {
  const { resistance, areaRatio, waterDepth } = test
  const stepOf = (depth: number): number => Math.floor((depth * metres) / STEP + 1e-9)
  const byStep = (curve?: Curve): Map<number, number> =>
    new Map(curve && averaged(curve, STEP / metres).map(({ depth, value }) => [stepOf(depth), 1000 * value]))
  const [frictions, pressures] = [byStep(test.friction), byStep(test.porePressure)]
  const steps: Bed[] = []
  let [reached, total] = [0, 0]
  for (const [step, tip] of byStep(resistance)) {
    const [friction, depth] = [frictions.get(step), (step + 0.5) * STEP]
    const corrected = tip + (1 - areaRatio) * (pressures.get(step) ?? 0)
    if (friction === undefined || !(corrected > 0)) continue
    total += (depth - reached) * unitWeight(corrected, friction)
    reached = depth
    const effective = Math.max(1, total - WATER_WEIGHT * Math.max(0, depth - waterDepth * metres))
    const [last, top] = [steps.at(-1), tidyLength(step * STEP)]
    // Some cones are read only every 0.2 m or 0.5 m.
    if (last && top - last.to < 0.45) last.to = top
    steps.push({ from: top, to: tidyLength(top + STEP), index: behaviourIndex(corrected, friction, total, effective) })
  }
  const end = resistance.depths[resistance.depths.length - 1]
  return withoutThinBeds(steps)
    .map((bed) => ({
      from: tidyLength(bed.from / metres),
      to: Math.min(end, tidyLength(bed.to / metres)),
      lithology: typeOf(bed),
    }))
    .filter(({ from, to }) => to > from)
}
