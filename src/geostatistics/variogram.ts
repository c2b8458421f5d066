// A smooth and a rough Matérn variogram, as nested Gaussian structures whose ranges halve. Unlike a rough Matérn,
// that is smooth at the origin, so a surface bends through each hole and makes no cusp there.

export interface Variogram {
  /** The range of the first structure. */
  longest: number
  /** The variance of each structure. */
  sills: number[]
  nugget: number
  /** At the usual spacing of the data. */
  semivariance: number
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
  /** The share of the rest that is rough and short in range, as small faults and ragged erosion are. */
  roughShare: number
  /** The logarithm of the anisotropy matrix: stretch along the axes, and along the diagonals. */
  stretch: [axial: number, diagonal: number]
}

export interface DataSpacing {
  /** The diagonal of the box around the data. */
  extent: number
  /** The usual distance from one datum to the next. */
  spacing: number
  /** The distance between the closer pairs. */
  closest: number
}

const STRUCTURES = 13

const ROUGH = { smoothness: 0.35, spacings: 3 }

/** Variation on a scale this many times under the spacing is nugget, unless close pairs of data can show it. */
const FINEST = 5

/** The table runs out to this many times the longest range, evenly in the root of the distance. */
const TABLE_RANGES = 6
const ENTRIES = 2048
const TABLE_ERROR = 6e-6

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

export function maternVariogram(matern: Matern, { extent, spacing, closest }: DataSpacing): Variogram {
  const { range, smoothness, semivariance, nuggetShare, roughShare, stretch } = matern
  const longest = 2 * extent
  const ranges = STRUCTURE_TABLES.map((_, structure) => rangeOfStructure({ longest }, structure)).filter(
    (length, structure) => structure === 0 || length > Math.min(spacing / FINEST, closest / 3),
  )
  // The Matérn is a gamma mixture of Gaussians in the square of the range.
  const sillsOf = (order: number, reach: number, share: number): number[] => {
    const logs = ranges.map((length) => order * (2 * Math.log(length / reach) - (length / reach) ** 2))
    const weights = logs.map((log) => Math.exp(log - Math.max(...logs)))
    const rise = ranges.reduce(
      (total, length, at) => total - weights[at] * Math.expm1(-0.5 * (spacing / length) ** 2),
      0,
    )
    return weights.map((weight) => (weight * share * (1 - nuggetShare) * semivariance) / rise)
  }
  const rough = sillsOf(ROUGH.smoothness, ROUGH.spacings * spacing, roughShare)
  const size = Math.hypot(...stretch)
  const [even, odd] = [Math.cosh(size), size > 0 ? Math.sinh(size) / size : 1]
  return {
    longest,
    sills: sillsOf(smoothness, range, 1 - roughShare).map((sill, at) => sill + rough[at]),
    semivariance,
    nugget: nuggetShare * semivariance,
    anisotropy: [even + odd * stretch[0], odd * stretch[1], even - odd * stretch[0]],
  }
}

/** A variogram's covariance without the nugget, looked up in a table. */
export class Covariance {
  /** Its entries, two zeros, and the three factors of the squared distance. The kernel reads it too. */
  readonly table = new Float64Array(ENTRIES + 5)
  /** A nugget of this size outweighs the table's own error, which could make a kriging system singular. */
  error = 0.5

  constructor(variogram?: Variogram) {
    if (variogram) this.use(variogram)
  }

  use({ longest, sills, anisotropy: [xx, xy, yy] }: Variogram): void {
    const table = this.table.fill(0)
    // The table spends no entries on structures that add nothing.
    const first = Math.max(
      0,
      sills.findIndex((sill) => sill > 1e-5 * Math.max(...sills)),
    )
    this.error = 0
    sills.slice(first).forEach((sill, structure) => {
      const values = STRUCTURE_TABLES[structure]
      this.error += TABLE_ERROR * 2 ** structure * sill
      for (let entry = 0; entry < values.length; entry++) table[entry] += sill * values[entry]
    })
    const scale = ENTRIES ** 4 / (TABLE_RANGES * rangeOfStructure({ longest }, first)) ** 2
    table.set([scale * (xx * xx + xy * xy), scale * 2 * xy * (xx + yy), scale * (yy * yy + xy * xy)], ENTRIES + 2)
  }

  /** Writes the covariance from a place to each of the first `count` others. */
  fill(target: Float64Array, xs: Float64Array, ys: Float64Array, count: number, x: number, y: number): void {
    const { table } = this
    const xx = table[ENTRIES + 2]
    const xy = table[ENTRIES + 3]
    const yy = table[ENTRIES + 4]
    for (let at = 0; at < count; at++) {
      const east = xs[at] - x
      const north = ys[at] - y
      const place = Math.sqrt(Math.sqrt(east * (xx * east + xy * north) + yy * north * north))
      const entry = place < ENTRIES ? place | 0 : ENTRIES
      target[at] = table[entry] + (place - entry) * (table[entry + 1] - table[entry])
    }
  }

  get sill(): number {
    return this.table[0]
  }
}
