import { range } from 'd3-array'
import type { Piezometer, WaterReading, WaterStrike } from '../boreholes/records.ts'
import type { Random } from '../common/random.ts'
import type { ExampleSite } from './site.ts'

const RIVER_LEVEL = 50
/** The water table rises from the river by this share of the ground's rise. */
const RELIEF = 0.6
const [HOLES_A_STANDPIPE, HOLES_A_STRIKE] = [10, 3]

export interface ExampleWater {
  strikes: WaterStrike[]
  piezometers: Piezometer[]
  readings: WaterReading[]
}

/** Strikes in some holes, and a year of monthly readings in a few. The seasons are felt most far from the river. */
export function monitorWater({ records, bedsAt }: ExampleSite, random: Random): ExampleWater {
  const water: ExampleWater = { strikes: [], piezometers: [], readings: [] }
  records.collars.forEach(({ holeId, x, y }, hole) => {
    const height = Math.max(1, bedsAt(x, y)[0].top - RIVER_LEVEL)
    const usual = 0.6 + (1 - RELIEF) * height + 0.1 * random.normal()
    const below = (extra: number): number => Number((usual + extra).toFixed(2))
    if (hole % HOLES_A_STRIKE === 0) {
      water.strikes.push({ holeId, depth: below(random.between(0.8, 2)), roseTo: below(0.3) })
    }
    if (hole % HOLES_A_STANDPIPE !== 0) return
    water.piezometers.push({ holeId, piezometer: null, from: 1, to: 12 })
    for (const month of range(1, 13)) {
      const summer = -Math.cos((Math.PI * (month - 2)) / 6)
      const depth = below((0.2 + 0.05 * height) * summer + 0.05 * random.normal())
      water.readings.push({ holeId, piezometer: null, time: `2024-${String(month).padStart(2, '0')}-15`, depth })
    }
  })
  return water
}
