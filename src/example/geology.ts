// A river valley cut into till, over gently folded and faulted bedrock. Lengths are metres from the south-west corner.
import type { Random } from '../common/random.ts'
import type { Point2 } from '../geometry/points.ts'
import type { District } from './districts.ts'
import type { SyntheticFault } from './faults.ts'
import { BEDROCK, COVER, type Lithology, type Stratum } from './succession.ts'
import { ramp, waves, type Field } from './waves.ts'

export interface ExampleBed {
  stratum: string
  lithology: Lithology
  top: number
  base: number
}

/** The beds under a point, from the ground down. The last has no base. */
export type BedsAt = (x: number, y: number) => ExampleBed[]

/** Drillers do not log anything thinner. */
const THINNEST_BED = 0.2
const PLOT_RADIUS = 130

/** Divides a stratum that lies between two levels into its beds. */
type Bedding = (x: number, y: number, top: number, base: number) => Omit<ExampleBed, 'top'>[]

function bedding({ name, lithology, lenses }: Stratum, random: Random): Bedding {
  const fields = lenses.map(({ wavelength }) => waves(random, wavelength))
  return (x, y, top, base) => {
    const beds = lenses.flatMap((lens, index) => {
      const half = Math.min(lens.thickness + lens.swell * fields[index](x, y), 0.6 * (top - base)) / 2
      const middle = top - lens.position * (top - base)
      if (half <= 0) return []
      return [
        { stratum: name, lithology, base: middle + half },
        { stratum: name, lithology: lens.lithology, base: Math.max(base, middle - half) },
      ]
    })
    return [...beds, { stratum: name, lithology, base }]
  }
}

/** Each bed keeps only what the younger ones above it have left. */
function stack(ground: number, beds: Omit<ExampleBed, 'top'>[]): ExampleBed[] {
  const kept: ExampleBed[] = []
  for (const { stratum, lithology, base } of beds) {
    const above = kept.at(-1)
    const top = above?.base ?? ground
    if (top - base < THINNEST_BED) continue
    if (above?.stratum === stratum && above.lithology === lithology) above.base = base
    else kept.push({ stratum, lithology, top, base })
  }
  return kept
}

/** The ground, and the base of each stratum of the cover. */
function landscape([, height]: Point2, plots: Point2[], random: Random): (x: number, y: number) => number[] {
  const [meander, hills, knolls, till, scour, tipping] = [1500, 1700, 420, 800, 450, 260].map((length) =>
    waves(random, length),
  )
  return (x, y) => {
    const course = y / height - 0.5 + 0.09 * meander(x, 0.2 * y) + 0.1 * Math.sin((2 * x) / height)
    const fromRiver = Math.abs(course - Math.round(course))
    const upland = ramp(0.07, 0.42, fromRiver)
    const ground = 52 + 0.3 * knolls(x, y) + upland * (13 + 2.6 * hills(x, y) + 0.5 * knolls(x, y))
    let nearest = Infinity
    for (const plot of plots) nearest = Math.min(nearest, (plot[0] - x) ** 2 + (plot[1] - y) ** 2)
    const fill = (3.2 + 0.6 * tipping(x, y)) * ramp(PLOT_RADIUS, 30, Math.sqrt(nearest) + 18 * tipping(y, x))
    const alluvium = (10 + scour(x, y)) * ramp(0.19, 0.02, fromRiver)
    return [ground, ground - fill, ground - alluvium, ground - Math.max(0, 4 + 3.5 * upland + 1.6 * till(x, y))]
  }
}

/** The top of each bedrock stratum before erosion, and the foot of the last one's lenses. */
function structure(faults: SyntheticFault[], random: Random): (x: number, y: number) => number[] {
  const [folds, flexures] = [waves(random, 3400), waves(random, 1100)]
  const swells: Field[] = BEDROCK.map(() => waves(random, 1300))
  return (x, y) => {
    let level = 35 + 3 * folds(x, y) + 0.8 * flexures(x, y)
    const levels = [level + BEDROCK[0].thickness, level]
    for (let index = 1; index < BEDROCK.length; index++) {
      level -= BEDROCK[index].thickness * (1 + 0.07 * swells[index](x, y))
      levels.push(level)
    }
    return levels.map((unfaulted) => faults.reduce((moved, fault) => moved + fault.uplift(x, y, moved), unfaulted))
  }
}

export function layGeology(district: District, plots: Point2[], faults: SyntheticFault[], random: Random): BedsAt {
  const coverLevels = landscape(district.size, plots, random)
  const rockLevels = structure(faults, random)
  const [cover, bedrock] = [COVER, BEDROCK].map((strata) => strata.map((stratum) => bedding(stratum, random)))
  const { name: stratum, lithology } = BEDROCK[BEDROCK.length - 1]
  return (x, y) => {
    const [ground, ...bases] = coverLevels(x, y)
    const tops = rockLevels(x, y)
    return stack(ground, [
      ...cover.flatMap((bedsOf, index) => bedsOf(x, y, ground, bases[index])),
      ...bedrock.flatMap((bedsOf, index) => bedsOf(x, y, tops[index], tops[index + 1])),
      { stratum, lithology, base: -Infinity },
    ])
  }
}
