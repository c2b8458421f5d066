// A Matérn variogram of any smoothness, as nested Gaussian structures whose ranges halve. Unlike the Matérn itself,
// that is smooth at the origin, so a surface bends through each hole and makes no cusp there.

export interface Variogram {
  /** The range of the first structure. */
  longest: number
  /** The variance of each structure. */
  sills: number[]
  nugget: number
  /** The symmetric matrix that takes a lag on the map to one that is alike in all directions. */
  anisotropy: [xx: number, xy: number, yy: number]
}

/** What a variogram is fitted by. */
export interface Matern {
  range: number
  smoothness: number
  /** The semivariance at the usual spacing of the data, and the nugget's share of that. */
  semivariance: number
  nuggetShare: number
  /** The logarithm of the anisotropy matrix: stretch along the axes, and along the diagonals. */
  stretch: [axial: number, diagonal: number]
}

export interface DataSpacing {
  /** The diagonal of the box around the data. */
  extent: number
  /** The usual distance from one datum to the next. */
  spacing: number
}

const STRUCTURES = 13

/** Variation on a scale this many times under the spacing is nugget. */
const FINEST = 5

/** The table runs out to this many times the longest range, evenly in the root of the distance. */
const TABLE_RANGES = 6
const ENTRIES = 2048

const STRUCTURE_TABLES: Float64Array[] = Array.from({ length: STRUCTURES }, (_, structure) => {
  const values = new Float64Array(ENTRIES).map((_zero, entry) =>
    Math.exp(-0.5 * (TABLE_RANGES * 2 ** structure * (entry / ENTRIES) ** 2) ** 2),
  )
  return values.subarray(0, values.findLastIndex((value) => value > 1e-12) + 1)
})

export function rangeOfStructure({ longest }: Pick<Variogram, 'longest'>, structure: number): number {
  return longest / 2 ** structure
}

export function sillOf({ sills }: Variogram): number {
  return sills.reduce((total, sill) => total + sill, 0)
}

export function maternVariogram(matern: Matern, { extent, spacing }: DataSpacing): Variogram {
  const { range, smoothness, semivariance, nuggetShare, stretch } = matern
  const longest = 2 * extent
  const ranges = STRUCTURE_TABLES.map((_, structure) => rangeOfStructure({ longest }, structure)).filter(
    (length, structure) => structure === 0 || length > spacing / FINEST,
  )
  // The Matérn is a gamma mixture of Gaussians in the square of the range.
  const logs = ranges.map((length) => smoothness * (2 * Math.log(length / range) - (length / range) ** 2))
  const weights = logs.map((log) => Math.exp(log - Math.max(...logs)))
  const rise = ranges.reduce((total, length, at) => total - weights[at] * Math.expm1(-0.5 * (spacing / length) ** 2), 0)
  const size = Math.hypot(...stretch)
  const [even, odd] = [Math.cosh(size), size > 0 ? Math.sinh(size) / size : 1]
  return {
    longest,
    sills: weights.map((weight) => (weight * (1 - nuggetShare) * semivariance) / rise),
    nugget: nuggetShare * semivariance,
    anisotropy: [even + odd * stretch[0], odd * stretch[1], even - odd * stretch[0]],
  }
}

/** A variogram's covariance without the nugget, looked up in a table. */
export class Covariance {
  readonly #table = new Float64Array(ENTRIES + 2)
  #xx = 0.5
  #xy = 0.5
  #yy = 0.5

  constructor(variogram?: Variogram) {
    if (variogram) this.use(variogram)
  }

  use({ longest, sills, anisotropy: [xx, xy, yy] }: Variogram): void {
    const table = this.#table.fill(0)
    sills.forEach((sill, structure) => {
      const values = STRUCTURE_TABLES[structure]
      for (let entry = 0; entry < values.length; entry++) table[entry] += sill * values[entry]
    })
    const scale = ENTRIES ** 4 / (TABLE_RANGES * longest) ** 2
    this.#xx = scale * (xx * xx + xy * xy)
    this.#xy = scale * 2 * xy * (xx + yy)
    this.#yy = scale * (yy * yy + xy * xy)
  }

  at(east: number, north: number): number {
    const place = Math.min(
      ENTRIES,
      Math.sqrt(Math.sqrt(east * (this.#xx * east + this.#xy * north) + this.#yy * north * north)),
    )
    const entry = place | 0
    const table = this.#table
    return table[entry] + (place - entry) * (table[entry + 1] - table[entry])
  }
}
