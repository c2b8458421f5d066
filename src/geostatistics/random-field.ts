import type { Random } from '../common/random.ts'
import { rangeOfStructure, type Variogram } from './variogram.ts'

const WAVES_A_STRUCTURE = 6

/** A structure that adds less than this share to the slope of the roughest is left out. */
const NEGLIGIBLE = 0.003

/** In ranges of the shortest structure. The holes cannot show how fast the nugget varies, and ground is not jagged. */
const NUGGET_RANGE = 3

const STEPS = 1024
const COSINES: Float64Array = new Float64Array(STEPS + 1).map((_, step) => Math.cos((2 * Math.PI * step) / STEPS))

/** East and north frequency, phase and amplitude of each wave, with angles in steps of the table. */
function wavesOf(variance: number, length: number, [xx, xy, yy]: Variogram['anisotropy'], random: Random): number[] {
  const turn = random.next()
  return Array.from({ length: WAVES_A_STRUCTURE }, (_, wave) => {
    // Spreading the directions evenly keeps so few waves from lining up.
    const angle = (Math.PI * (wave + turn)) / WAVES_A_STRUCTURE
    const frequency = (STEPS * Math.sqrt(-2 * Math.log(1 - random.next()))) / (2 * Math.PI * length)
    const [u, v] = [frequency * Math.cos(angle), frequency * Math.sin(angle)]
    return [xx * u + xy * v, xy * u + yy * v, STEPS * random.next(), Math.sqrt((2 * variance) / WAVES_A_STRUCTURE)]
  }).flat()
}

function sumOfWaves(waves: Float64Array, x: number, y: number): number {
  let total = 0
  for (let at = 0; at < waves.length; at += 4) {
    const angle = waves[at] * x + waves[at + 1] * y + waves[at + 2]
    const whole = Math.floor(angle)
    const step = whole & (STEPS - 1)
    total += waves[at + 3] * (COSINES[step] + (angle - whole) * (COSINES[step + 1] - COSINES[step]))
  }
  return total
}

/** An unconditional draw with a given variogram, by the spectral method. It has a value everywhere, on no grid. */
export class RandomField {
  readonly #waves: Float64Array
  readonly #nugget: Float64Array

  constructor(variogram: Variogram, random: Random) {
    const { sills, nugget, anisotropy } = variogram
    const lengths = sills.map((_, structure) => rangeOfStructure(variogram, structure))
    const slopes = sills.map((sill, at) => sill / lengths[at] ** 2)
    const matters = (at: number): boolean =>
      slopes[at] > NEGLIGIBLE * Math.max(...slopes) || sills[at] > NEGLIGIBLE * Math.max(...sills)
    this.#waves = Float64Array.from(
      sills.flatMap((sill, at) => (matters(at) ? wavesOf(sill, lengths[at], anisotropy, random) : [])),
    )
    this.#nugget = Float64Array.from(wavesOf(nugget, NUGGET_RANGE * lengths[lengths.length - 1], [1, 0, 1], random))
  }

  at(x: number, y: number): number {
    return sumOfWaves(this.#waves, x, y)
  }

  /** The nugget's part, which the data do not condition. */
  nuggetAt(x: number, y: number): number {
    return sumOfWaves(this.#nugget, x, y)
  }
}
