import type { Random } from '../common/random.ts'
import { FieldMemory } from './kernel.ts'
import type { Place } from './places.ts'
import { rangeOfStructure, type Variogram } from './variogram.ts'

const WAVES_A_STRUCTURE = 6

/** A structure that adds less than this share to the slope of the roughest is left out. */
const NEGLIGIBLE = 0.003

/** In ranges of the shortest structure. The holes cannot show how fast the nugget varies, and ground is not jagged. */
const NUGGET_RANGE = 3

/** The kernel takes this many fields at once, and a wave is this many numbers. */
const [LANES, WAVE] = [4, 4]

interface Structure {
  variance: number
  length: number
  anisotropy: Variogram['anisotropy']
}

/** The nugget comes last. */
function structuresOf(variogram: Variogram): Structure[] {
  const { sills, nugget, anisotropy } = variogram
  const all = sills.map((variance, at) => ({ variance, length: rangeOfStructure(variogram, at), anisotropy }))
  const slopeOf = ({ variance, length }: Structure): number => variance / length ** 2
  const [steepest, largest] = [Math.max(...all.map(slopeOf)), Math.max(...sills)]
  return [
    ...all.filter((each) => slopeOf(each) > NEGLIGIBLE * steepest || each.variance > NEGLIGIBLE * largest),
    { variance: nugget, length: NUGGET_RANGE * all[all.length - 1].length, anisotropy: [1, 0, 1] },
  ]
}

/** Unconditional draws with a given variogram, by the spectral method. They have a value everywhere, on no grid. */
export class RandomFields {
  readonly #memory = FieldMemory.shared
  readonly #origin: Place
  readonly #wavesEach: number
  readonly #groups: number
  /** As the kernel reads them, with angles in turns. */
  readonly #waves: Float32Array
  #copy = { round: -1, waves: 0, sums: new Float32Array() as Float32Array }

  /** One field for each random stream. Places are measured from an origin among them, to keep their digits. */
  constructor(variogram: Variogram, streams: Random[], origin: Place) {
    const structures = structuresOf(variogram)
    this.#origin = origin
    this.#wavesEach = WAVES_A_STRUCTURE * structures.length
    this.#groups = Math.ceil(streams.length / LANES)
    const waves = (this.#waves = new Float32Array(this.#groups * this.#wavesEach * WAVE * LANES))
    streams.forEach((random, field) => {
      let at = Math.floor(field / LANES) * this.#wavesEach * WAVE * LANES + (field % LANES)
      for (const { variance, length, anisotropy } of structures) {
        const turn = random.next()
        for (let wave = 0; wave < WAVES_A_STRUCTURE; wave++, at += WAVE * LANES) {
          // Spreading the directions evenly keeps so few waves from lining up.
          const angle = (Math.PI * (wave + turn)) / WAVES_A_STRUCTURE
          const frequency = Math.sqrt(-2 * Math.log(1 - random.next())) / (2 * Math.PI * length)
          const east = frequency * (anisotropy[0] * Math.cos(angle) + anisotropy[1] * Math.sin(angle))
          const north = frequency * (anisotropy[1] * Math.cos(angle) + anisotropy[2] * Math.sin(angle))
          waves[at] = east
          waves[at + LANES] = north
          waves[at + 2 * LANES] = (random.next() + east * origin.x + north * origin.y) % 1
          waves[at + 3 * LANES] = Math.sqrt((2 * variance) / WAVES_A_STRUCTURE)
        }
      }
    })
  }

  /** Each field's value, and some padding, until the next question to any field. Data do not condition the nugget. */
  at(x: number, y: number, withNugget = false): Float32Array {
    const memory = this.#memory
    if (this.#copy.round !== memory.round) {
      memory.makeRoom()
      const copy = memory.array(Float32Array, this.#waves.length)
      copy.set(this.#waves)
      this.#copy = {
        round: memory.round,
        waves: copy.byteOffset,
        sums: memory.array(Float32Array, LANES * this.#groups),
      }
    }
    const { waves, sums } = this.#copy
    const used = this.#wavesEach - (withNugget ? 0 : WAVES_A_STRUCTURE)
    memory.kernel.sumWaves(
      sums.byteOffset,
      waves,
      this.#groups,
      this.#wavesEach,
      used,
      x - this.#origin.x,
      y - this.#origin.y,
    )
    return sums
  }
}
