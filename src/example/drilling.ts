import type { BoreholeRecords, Interval, Sample } from '../boreholes/records.ts'
import type { Random } from '../common/random.ts'
import type { Point2 } from '../geometry/points.ts'
import type { District } from './districts.ts'
import type { ExampleBed } from './geology.ts'
import { LITHOLOGIES } from './succession.ts'

const PLOTS = [
  [0.12, 0.74],
  [0.36, 0.3],
  [0.47, 0.82],
  [0.68, 0.55],
  [0.88, 0.2],
]
const SAMPLE_SPACING = 4

export interface PlannedHole {
  position: Point2
  depth: number
}

/** The middles of a district's building plots, where holes crowd and the ground is made up. */
export function layPlots(district: District, random: Random): Point2[] {
  return PLOTS.map(([east, north]) =>
    district.at(east + random.between(-0.04, 0.04), north + random.between(-0.04, 0.04)),
  )
}

/** Three campaigns: a deep survey of the whole district, a road across it, and shallower holes on the plots. */
export function planHoles(district: District, plots: Point2[], count: number, random: Random): PlannedHole[] {
  const [surveyed, onRoad] = [Math.round(0.6 * count), Math.round(0.12 * count)]
  const columns = Math.ceil(Math.sqrt((surveyed * district.size[0]) / district.size[1]))
  const rows = Math.ceil(surveyed / columns)
  const squares = random.shuffle(Array.from({ length: columns * rows }, (_, square) => square)).slice(0, surveyed)
  const survey = squares.map((square) => ({
    position: district.at(
      ((square % columns) + random.between(0.05, 0.95)) / columns,
      (Math.floor(square / columns) + random.between(0.05, 0.95)) / rows,
    ),
    depth: random.between(42, 75),
  }))
  const road = Array.from({ length: onRoad }, (_, index) => {
    const along = (index + random.next()) / onRoad
    const north = 0.12 + 0.72 * along + 0.07 * Math.sin(5 * along) + 0.008 * random.normal()
    return { position: district.at(along, north), depth: random.between(25, 55) }
  })
  const built = Array.from({ length: count - surveyed - onRoad }, (_, index) => ({
    position: plots[index % plots.length].map(
      (middle) => middle + 0.06 * district.size[1] * random.between(-1, 1),
    ) as Point2,
    depth: 12 + 45 * random.next() ** 1.5,
  }))
  return [...survey, ...road, ...built]
}

function toCentimetre(length: number): number {
  return Math.round(100 * length) / 100
}

function testSamples(log: (Interval & ExampleBed)[], random: Random): Sample[] {
  const samples: Sample[] = []
  let depth = 0.5 + random.below(SAMPLE_SPACING)
  for (const { holeId, to, lithology } of log) {
    const [capacity, angle] = LITHOLOGIES[lithology]
    for (; depth < to; depth += SAMPLE_SPACING) {
      const bearing = Math.round(capacity * (1 + depth / 150) * Math.exp(0.2 * random.normal()))
      const friction = Math.round(10 * (angle + 1.8 * random.normal())) / 10
      samples.push(
        { holeId, depth, property: 'bearing_capacity_kpa', value: bearing },
        { holeId, depth, property: 'friction_angle_deg', value: friction },
      )
    }
  }
  return samples
}

/** Adds one hole's collar, log and, for most holes, laboratory tests. */
export function drillInto(
  records: BoreholeRecords,
  holeId: string,
  { position, depth }: PlannedHole,
  bedsAt: (x: number, y: number) => ExampleBed[],
  random: Random,
): void {
  const [x, y] = position.map(toCentimetre)
  const beds = bedsAt(x, y)
  const z = toCentimetre(beds[0].top)
  const end = Math.round(2 * depth) / 2
  const log = beds
    .map((bed) => ({ ...bed, holeId, from: Math.abs(toCentimetre(z - bed.top)), to: toCentimetre(z - bed.base) }))
    .filter(({ from }) => from < end)
  log[log.length - 1].to = end
  records.collars.push({ holeId, x, y, z, ground: null })
  records.intervals.push(...log.map(({ from, to, stratum, lithology }) => ({ holeId, from, to, stratum, lithology })))
  if (random.next() < 0.7) records.samples.push(...testSamples(log, random))
}
