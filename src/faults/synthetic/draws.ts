import type { Random } from '../../common/random.ts'

/** A value at each place on the map. Lengths in this folder are in mean pick spacings. */
export type MapField = (x: number, y: number) => number

export function chance(random: Random, probability: number): boolean {
  return random.next() < probability
}

/** Each tenfold range is as likely as the next. */
export function logBetween(random: Random, low: number, high: number): number {
  return low * (high / low) ** random.next()
}

export function eitherSign(random: Random): number {
  return chance(random, 0.5) ? 1 : -1
}

/** Now and then a right angle, since grids and lines of holes are often laid out along the structure. */
export function anyAngle(random: Random): number {
  return chance(random, 0.12) ? (random.below(4) * Math.PI) / 2 : random.between(0, 2 * Math.PI)
}

export function repeat<Item>(count: number, make: (index: number) => Item): Item[] {
  return Array.from({ length: count }, (_, index) => make(index))
}

export function sumOf(fields: MapField[]): MapField {
  return (x, y) => {
    let sum = 0
    for (const field of fields) sum += field(x, y)
    return sum
  }
}
