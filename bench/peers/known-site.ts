// A site whose true surfaces are known, so that every side's accuracy can be measured.
import { range, sum } from 'd3-array'
import { Random } from '../../src/common/random.ts'
import { projectOf } from '../product.ts'
import { scratchCsv } from '../scratch.ts'
import { SEED } from '../sites.ts'

export const SIDE = 2000
export const GROUND = 100
export const DEPTH = 50

const THICKNESS = 8
const WAVES = 24

export interface KnownSite {
  project: string
  /** For the peers: x, y, z and the number of the surface, from 0. */
  contacts: string
  /** The level of the base of each stratum but the last. */
  basesAt: (x: number, y: number) => number[]
  /** Places that were not drilled, and the same as a file. */
  unseen: [x: number, y: number, z: number][]
  points: string
}

/** Waves from 150 to 2,400 m long, the shorter ones lower. */
function relief(random: Random): (x: number, y: number) => number {
  const waves = range(WAVES).map((wave) => {
    const [length, angle] = [150 * 16 ** (wave / (WAVES - 1)), random.between(0, Math.PI)]
    const [east, north] = [Math.cos(angle), Math.sin(angle)].map((share) => (2 * Math.PI * share) / length)
    return { east, north, phase: random.between(0, 2 * Math.PI), height: length / 4000 }
  })
  return (x, y) => sum(waves, ({ east, north, phase, height }) => height * Math.sin(east * x + north * y + phase))
}

export function knownSite(holes: number, strata: number): KnownSite {
  const random = new Random(SEED)
  const [folds, ...own] = range(strata).map(() => relief(random))
  const basesAt = (x: number, y: number): number[] =>
    own.map((at, surface) => GROUND - THICKNESS * (surface + 1) + folds(x, y) + 0.5 * at(x, y))
  const place = (): [number, number] => [Math.floor(SIDE * random.next()), Math.floor(SIDE * random.next())]
  const logs = range(holes)
    .map(place)
    .map(([x, y], hole) => ({ id: `H${hole}`, x, y, bases: basesAt(x, y).map((level) => level.toFixed(2)) }))
  const intervals = logs.flatMap(({ id, bases }) => {
    const depths = [0, ...bases.map((level) => (GROUND - Number(level)).toFixed(2)), DEPTH]
    return range(strata).map((stratum) => [id, depths[stratum], depths[stratum + 1], `Stratum ${stratum}`])
  })
  const unseen = range(2000).map((): KnownSite['unseen'][number] => [...place(), GROUND - DEPTH * random.next()])
  return {
    project: projectOf(
      scratchCsv('collars.csv', [['hole_id', 'x', 'y', 'z'], ...logs.map(({ id, x, y }) => [id, x, y, GROUND])]),
      scratchCsv('intervals.csv', [['hole_id', 'from', 'to', 'stratum'], ...intervals]),
    ),
    contacts: scratchCsv('contacts.csv', [
      ['x', 'y', 'z', 'surface'],
      ...logs.flatMap(({ x, y, bases }) => bases.map((level, surface) => [x, y, level, surface])),
    ]),
    basesAt,
    unseen,
    points: scratchCsv('points.csv', [['x', 'y', 'z'], ...unseen]),
  }
}
