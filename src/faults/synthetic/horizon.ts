import { Random } from '../../common/random.ts'
import type { Point2, Points } from '../../geometry/points.ts'
import { anyAngle, chance, eitherSign, logBetween, repeat, sumOf, type MapField } from './draws.ts'
import { besideFault, curvedFault, displacement, straightFault, type PlantedFault } from './fault.ts'
import { layOutPicks } from './layout.ts'
import { corrugation, dome, flexures, folds, landform, patchiness, roughness } from './relief.ts'

/**
 * A `slope` is a noisy plane with a straight fault. A `folded` horizon is smooth, with noisy picks and a few curved
 * faults. A `rough` one has relief at every scale and swarms of faults, like a mapped reservoir top.
 */
type Terrain = 'slope' | 'folded' | 'rough'

export interface Recipe {
  terrain: Terrain
  picks: number
  faulted: boolean
  /** The share of picks that are wrong by far more than the noise. */
  badShare: number
  /** In pick spacings: how far apart the faults lie, where they cut it all into blocks. */
  blockWidth?: number
}

/** Lengths are in mean pick spacings. Noise and roughness together come to about one unit of elevation. */
export interface SyntheticHorizon {
  points: Points
  faults: PlantedFault[]
  /** The error planted in each bad pick. */
  badPicks: Map<number, number>
}

export function anyRecipe(random: Random): Recipe {
  const kind = random.next()
  const terrain = kind < 0.32 ? 'slope' : kind < 0.68 ? 'folded' : 'rough'
  const [fewest, most] = chance(random, 0.08)
    ? [12, 80]
    : terrain === 'slope'
      ? [60, 350]
      : [150, terrain === 'rough' ? 1400 : 900]
  return {
    terrain,
    picks: Math.round(logBetween(random, fewest, most)),
    faulted: chance(random, 0.8),
    badShare: chance(random, 0.3) ? logBetween(random, 0.003, 0.04) : 0,
  }
}

/** Densely faulted ground, where faults lie only a few picks apart. */
export function blockRecipe(random: Random): Recipe {
  const terrain = chance(random, 0.5) ? 'folded' : 'rough'
  return {
    ...anyRecipe(random),
    terrain,
    picks: Math.round(logBetween(random, 50, 700)),
    faulted: true,
    blockWidth: logBetween(random, 1.4, 5),
  }
}

function scaled(field: MapField, factor: number): MapField {
  return (x, y) => factor * field(x, y)
}

function drawRelief(random: Random, terrain: Terrain, side: number, typicalThrow: number): MapField {
  const [east, north] = repeat(2, () => logBetween(random, 0.1, 30) * random.normal())
  const parts: MapField[] = [(x, y) => east * x + north * y]
  if (terrain === 'slope') return parts[0]
  const bend = logBetween(random, 0.05, 1.5)
  parts.push(
    chance(random, 0.85)
      ? scaled(folds(random, side), bend)
      : dome(random, side / 3, side * random.between(0.2, 0.6), bend),
  )
  const landforms = terrain === 'rough' ? random.below(2 + side / 4) : chance(random, 0.35) ? 1 + random.below(3) : 0
  parts.push(...repeat(landforms, () => landform(random, side, logBetween(random, 0.3, 3))))
  const textures = terrain === 'rough' ? 1 + random.below(3) : Number(chance(random, 0.3))
  for (let texture = 0; texture < textures; texture++) {
    const rough = scaled(roughness(random, side), terrain === 'rough' ? 0.6 / textures : logBetween(random, 0.1, 0.7))
    const patches = patchiness(random, side, random.between(0, terrain === 'rough' ? 2.2 : 1.2))
    parts.push((x, y) => rough(x, y) * patches(x, y))
  }
  if (chance(random, terrain === 'rough' ? 0.5 : 0.08))
    parts.push(scaled(corrugation(random, side), logBetween(random, 0.7, 3.5)))
  if (terrain === 'rough' && chance(random, 0.6))
    parts.push(flexures(random, side, Math.min(15, typicalThrow * random.between(0.15, 0.5))))
  return sumOf(parts)
}

/** Picking errors, which may be bounded or heavy-tailed and may vary across the map. */
function drawNoise(random: Random, terrain: Terrain, side: number): MapField {
  if (chance(random, 0.06)) return () => 0
  const quiet = terrain === 'rough' ? chance(random, 0.75) : chance(random, 0.18)
  const level = quiet ? logBetween(random, 0.005, 0.4) : random.between(0.5, 1)
  const patches = patchiness(random, side, terrain !== 'slope' && chance(random, 0.4) ? random.next() : 0)
  const kind = random.next()
  const draw = (): number => {
    if (kind < 0.25) return random.between(-1.7, 1.7)
    return kind < 0.85 ? random.normal() : 0.8 * random.normal() * Math.exp(0.5 * random.normal())
  }
  return (x, y) => level * patches(x, y) * draw()
}

function drawTypicalThrow(random: Random, terrain: Terrain): number {
  if (chance(random, 0.1)) return logBetween(random, 30, 1000)
  return terrain === 'rough' ? logBetween(random, 7, 40) : logBetween(random, 5, 60)
}

function straightFaults(random: Random, side: number, size: () => number): PlantedFault[] {
  const width = chance(random, 0.15) ? logBetween(random, 0.3, 3.5) : 0
  const [first, second] = repeat(2, () => ({ ...straightFault(random, side, size()), width }))
  if (chance(random, 0.75)) return [first]
  return [first, chance(random, 0.6) ? besideFault(random, second, first, side) : second]
}

function drawFaults(random: Random, terrain: Terrain, side: number, typical: number): PlantedFault[] {
  const size = (): number =>
    chance(random, 0.08) ? logBetween(random, 5, typical) : typical * logBetween(random, 0.55, 1.8)
  if (terrain === 'slope') return straightFaults(random, side, size)
  const natural = chance(random, terrain === 'rough' ? 0.85 : 0.25)
  const width = chance(random, natural ? 0.7 : 0.3) ? logBetween(random, 0.1, chance(random, 0.15) ? 3 : 1.2) : 0
  const blur = terrain === 'rough' && chance(random, 0.4) ? logBetween(random, 0.12, 0.7) : 0
  const style = { natural, width, blur, dying: natural ? 0.85 : 0.55 }
  const [grain, spread] = [anyAngle(random), natural ? logBetween(random, 0.15, 1.5) : 3]
  const faults: PlantedFault[] = []
  for (let left = 1 + random.below(natural ? side / 3.8 : Math.min(3, side / 4)); left > 0; left--) {
    const angle = grain + spread * random.normal() + (chance(random, 0.4) ? Math.PI : 0)
    const fault = curvedFault(random, side, size(), angle, style)
    const follows = faults.length > 0 && chance(random, natural ? 0.45 : 0.15)
    faults.push(follows ? besideFault(random, fault, faults[random.below(faults.length)], side) : fault)
  }
  return faults
}

/** Rows of tilted blocks, most of which drop the same way, and often a second set across them. */
function blockFaults(random: Random, side: number, typical: number, width: number): PlantedFault[] {
  const style = {
    natural: chance(random, 0.7),
    width: chance(random, 0.5) ? logBetween(random, 0.05, 0.6) : 0,
    blur: 0,
    dying: random.between(0, 0.7),
  }
  const [grain, opposed, spread] = [anyAngle(random), random.between(0, 0.5), logBetween(random, 0.04, 0.3)]
  const sets = [
    { angle: grain, apart: width, size: typical },
    {
      angle: grain + random.between(0.8, 2.3),
      apart: width * logBetween(random, 1, 5),
      size: typical * random.between(0.3, 1),
    },
  ]
  const reach = side * (chance(random, 0.7) ? 0.7 : random.between(0.2, 0.5))
  return sets.slice(0, chance(random, 0.7) ? 2 : 1).flatMap(({ angle, apart, size }) => {
    const faults: PlantedFault[] = []
    for (let across = random.between(0, apart) - reach; across < reach; across += apart * random.between(0.4, 1.6)) {
      const heading = angle + spread * random.normal() + (chance(random, opposed) ? Math.PI : 0)
      const fault = curvedFault(random, side, Math.max(5, size * logBetween(random, 0.3, 3)), heading, style)
      const along = side * random.between(-0.3, 0.3)
      const centre: Point2 = [
        along * Math.cos(angle) - across * Math.sin(angle),
        along * Math.sin(angle) + across * Math.cos(angle),
      ]
      faults.push({
        ...fault,
        centre,
        bend: fault.bend / 2,
        drag: { ...fault.drag, share: fault.drag.share / 4 },
        reach: chance(random, 0.5) ? fault.reach : apart * logBetween(random, 0.8, 4),
      })
    }
    return faults
  })
}

export function syntheticHorizon(random: Random, recipe: Recipe = anyRecipe(random)): SyntheticHorizon {
  const { terrain, picks, faulted, badShare, blockWidth } = recipe
  const side = Math.sqrt(picks)
  const places = layOutPicks(random, picks, terrain === 'slope' && chance(random, 0.5))
  const typicalThrow = drawTypicalThrow(random, terrain)
  const faults = blockWidth
    ? blockFaults(random, side, 1.5 * typicalThrow, blockWidth)
    : faulted
      ? drawFaults(random, terrain, side, typicalThrow)
      : []
  const movements = faults.map(
    (fault): MapField =>
      (x, y) =>
        displacement(fault, x, y),
  )
  const elevation = sumOf([
    drawRelief(random, terrain, side, typicalThrow),
    drawNoise(random, terrain, side),
    ...movements,
  ])
  const rounding = chance(random, 0.08) ? logBetween(random, 0.5, 5) : 1e-9
  const badPicks = new Map<number, number>()
  const z = Float64Array.from(places, ([x, y], pick) => {
    if (chance(random, badShare))
      badPicks.set(pick, eitherSign(random) * logBetween(random, 7, chance(random, 0.8) ? 50 : 2000))
    return rounding * Math.round((elevation(x, y) + (badPicks.get(pick) ?? 0)) / rounding)
  })
  const [x, y] = [0, 1].map((axis) => Float64Array.from(places, (place) => place[axis]))
  return { points: { x, y, z }, faults, badPicks }
}

export const BLOCK_SHARE = 0.16

/** One of the endless stream that the detector learns from, of which this share is cut into blocks. */
export function trainingHorizon(seed: number, index: number, blockShare = BLOCK_SHARE): SyntheticHorizon {
  const random = new Random(seed, index)
  return syntheticHorizon(
    random,
    blockShare > 0 && chance(random, blockShare) ? blockRecipe(random) : anyRecipe(random),
  )
}
