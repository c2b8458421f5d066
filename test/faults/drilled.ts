// Synthetic sites 600 m square, drilled through layers, folds, channels and dipping faults.
import { range } from 'd3-array'
import { assembleHoles } from '../../src/boreholes/holes.ts'
import type { BoreholeRecords } from '../../src/boreholes/records.ts'
import { Random } from '../../src/common/random.ts'
import { RADIANS, type Point2 } from '../../src/geometry/points.ts'

export interface TrueFault {
  /** A point of it at level 50. */
  through: Point2
  dip: number
  dipDirection: number
  /** How far the hanging wall drops; negative for a reverse fault. */
  throw: number
  halfLength?: number
  /** Its curvature in plan. */
  bend?: number
}

export interface Geology {
  seed: number
  holes?: number
  faults?: TrueFault[]
  /** The height of the folds and of the hills. */
  folds?: number
  hills?: number
  /** The strata hang from the ground, as a weathering mantle does. */
  isMantle?: boolean
  channelDepth?: number
  isRoad?: boolean
  /** How much the thicknesses vary, and the error of a logged depth. */
  relief?: number
  noise?: number
}

export const STRATA = ['Soil', 'Gravel', 'A', 'B', 'C', 'D', 'E', 'F', 'G', 'H']

function waves(random: Random, height: number, shortest: number) {
  const parts = range(6).map(() => [
    random.between(0, 7),
    (2 * Math.PI) / (shortest * random.between(1, 4)),
    random.between(0, 7),
  ])
  return (x: number, y: number) =>
    (height / Math.sqrt(3)) *
    parts.reduce(
      (sum, [angle, number, phase]) => sum + Math.sin(number * (x * Math.cos(angle) + y * Math.sin(angle)) + phase),
      0,
    )
}

export function drilledSite(geology: Geology) {
  const {
    seed,
    holes = 140,
    faults = [],
    folds = 4,
    hills = 2,
    isMantle,
    channelDepth = 0,
    isRoad,
    relief = 1.5,
    noise = 0.15,
  } = geology
  const random = new Random(seed)
  const [ground, fold, soil] = [waves(random, hills, 200), waves(random, folds, 300), waves(random, 0.6, 120)]
  const beds = range(7).map(() => ({
    thickness: random.between(10, 22) * (isMantle ? 0.5 : 1),
    vary: waves(random, relief, 180),
  }))
  const [east, north, bank] = [0.03 * random.normal(), 0.03 * random.normal(), random.between(30, 80)]
  const riseAt = (x: number, y: number, z: number) =>
    faults.reduce((rise, { through, dip, dipDirection, throw: drop, halfLength = Infinity, bend = 0 }) => {
      const [sine, cosine] = [Math.sin(dipDirection * RADIANS), Math.cos(dipDirection * RADIANS)]
      const along = (x - through[0]) * cosine - (y - through[1]) * sine
      const across = (x - through[0]) * sine + (y - through[1]) * cosine - (bend * along ** 2) / 2
      const size = drop * Math.max(0, 1 - (along / halfLength) ** 2) * Math.exp(-((across / halfLength) ** 2))
      return rise + (across > (50 - z) / Math.tan(dip * RADIANS) ? -size / 2 : size / 2)
    }, 0)
  const columnAt = (x: number, y: number) => {
    const surface = 100 + ground(x, y)
    const cover = surface - 3 - soil(x, y)
    const channel = cover - channelDepth * (1 - ((x - 300 - 60 * Math.sin(y / 110 + seed)) / bank) ** 4)
    let level = isMantle ? cover : 92 + fold(x, y) + east * (x - 300) + north * (y - 300)
    const bases = beds.map(({ thickness, vary }) => (level -= Math.max(0, thickness + vary(x, y))))
    const stratumAt = (z: number) => {
      if (z > cover) return 'Soil'
      if (z > channel && channelDepth > 0) return 'Gravel'
      const restored = z - riseAt(x, y, z)
      return STRATA[2 + bases.filter((base) => base > restored).length]
    }
    return { surface, stratumAt }
  }
  const records: BoreholeRecords = { collars: [], intervals: [], samples: [], surveys: [] }
  for (const hole of range(holes)) {
    const x = random.between(0, 600)
    const y = isRoad ? 150 + 0.5 * x + random.between(-1, 1) : random.between(0, 600)
    const { surface, stratumAt } = columnAt(x, y)
    const [holeId, depth] = [`H${hole}`, random.between(0.3, 1) * (isMantle ? 40 : isRoad ? 70 : 130)]
    records.collars.push({ holeId, x, y, z: surface, ground: null })
    for (let [from, at, stratum] = [0, 0.1, 'Soil']; from < depth; at += 0.1) {
      const next = stratumAt(surface - at)
      if (next === stratum && at < depth) continue
      const to = at < depth ? Math.max(from + 0.05, at + noise * random.normal()) : Math.max(at, from + 0.05)
      records.intervals.push({ holeId, from, to, stratum, lithology: null })
      ;[from, stratum] = [to, next]
    }
  }
  const order = STRATA.filter((name) => records.intervals.some(({ stratum }) => stratum === name)).map((stratum) => ({
    stratum,
    intrusion: false,
  }))
  return {
    records,
    columnAt,
    site: { holes: assembleHoles(records, 1), picks: new Map(), excluded: [], order, verticalScale: 1 },
  }
}

/** The angle between two planes, in degrees. */
export function angleBetween(first: { dip: number; dipDirection: number }, second: typeof first) {
  const [a, b, turn] = [first.dip, second.dip, first.dipDirection - second.dipDirection].map((angle) => angle * RADIANS)
  return (
    Math.acos(Math.min(1, Math.abs(Math.cos(a) * Math.cos(b) + Math.sin(a) * Math.sin(b) * Math.cos(turn)))) / RADIANS
  )
}
