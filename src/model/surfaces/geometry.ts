// The one question that everything asks of a model: undo the faults, then look between the surfaces, then in the bodies.
import { range } from 'd3-array'
import { Random } from '../../common/random.ts'
import { remembered } from '../../common/remembered.ts'
import type { Fault, FaultVariation } from '../../faults/fault-surface.ts'
import type { Points } from '../../geometry/points.ts'
import type { KrigingError } from '../../geostatistics/kriging-error.ts'
import { normalQuantile } from '../../geostatistics/normal.ts'
import type { Place } from '../../geostatistics/places.ts'
import { RandomFields } from '../../geostatistics/random-field.ts'
import { ENSEMBLE, REALISATIONS, withBed, type Bed, type StratumGeometry } from '../beds.ts'
import { counterBelow } from '../column.ts'
import { groundError, groundSurface, type Topography } from '../ground.ts'
import type { StratumRank, Relation } from '../inputs.ts'
import { BodyColumn, type Body } from './bodies.ts'
import { FaultBlocks, type BlockPiece } from './fault-blocks.ts'
import type { LeftOutLevels } from './site-levels.ts'
import { PileColumn } from './pile-column.ts'
import type { Pile } from './pile.ts'

/** Plain data. */
export interface Surfaces {
  pile: Pile
  bodies: Body[]
  faults: Fault[]
  /** For each fault, `FAULT_VARIANTS` that are as likely. */
  faultVariations: FaultVariation[][]
  seed: number
}

/** How the base of each stratum lies. */
export function relationsOf({ pile }: Surfaces, order: StratumRank[]): Map<string, Relation> {
  const strata = order.filter(({ intrusion }) => !intrusion)
  return new Map(pile.surfaces.map(({ relation }, at) => [strata[at].stratum, relation]))
}

/** Realisations share this many variations of the faults. */
export const FAULT_VARIANTS = 20

/** Less than this is rounding, and no bed. */
const SLIVER = 1e-9

/** This many draws give a cell's probabilities. */
const CELL_DRAWS = 40

/** Draws of the surfaces at one place. */
interface Draws {
  count: number
  levels: Float64Array
  /** The number of each draw's variation of the faults, from 1; 0 for the faults as they are. */
  variantOf: (draw: number) => number
  bodyScores: (body: number) => ArrayLike<number>
  /** What the faults cut them into, once that is known. */
  piecesOf?: (variant: number) => BlockPiece[]
}

export class Geometry implements StratumGeometry {
  readonly #surfaces: Surfaces
  readonly #order: StratumRank[]
  /** For each stratum of the succession, its index in the order. */
  readonly #units: number[]
  readonly #column: PileColumn
  readonly #bodies: BodyColumn[]
  /** NaN until they are asked for. */
  readonly #contacts: Float64Array
  readonly #groundAt: (x: number, y: number) => number
  readonly #groundError: ReturnType<typeof groundError>
  readonly #blocks: FaultBlocks
  readonly #evenScores = new Map<number, Float64Array>()
  readonly #bodyFields = new Map<string, RandomFields>()
  #place = { x: NaN, y: NaN, hasGround: false, isLeftOut: false }
  /** Kept while the place stays the same and nothing else is drawn. */
  #cellDraws: Draws | undefined
  #present: number[] = []

  constructor(surfaces: Surfaces, order: StratumRank[], ground: Topography) {
    this.#surfaces = surfaces
    this.#order = order
    this.#units = range(order.length).filter((unit) => !order[unit].intrusion)
    this.#column = new PileColumn(surfaces.pile, surfaces.seed)
    this.#bodies = surfaces.bodies.map((body) => new BodyColumn(body))
    this.#blocks = new FaultBlocks(surfaces.faults, surfaces.faultVariations, surfaces.pile)
    this.#contacts = new Float64Array(this.#units.length)
    this.#groundAt = groundSurface(ground)
    this.#groundError = groundError(ground, surfaces.seed)
  }

  /** The level at which each stratum, or an older one, starts. Bodies hang from these, and so move with the faults. */
  get contacts(): Float64Array {
    const contacts = this.#contacts
    if (!Number.isNaN(contacts[0])) return contacts
    contacts.fill(-Infinity)
    this.#eachBed(this.#chosen(), 0, (rank, top, base) => {
      for (let older = rank; top > base && older >= 0 && contacts[older] === -Infinity; older--) contacts[older] = top
    })
    return contacts
  }

  moveTo(x: number, y: number, ground?: number): void {
    const place = this.#place
    const isSameGround = ground === (place.hasGround ? this.#column.levels[0] : undefined)
    if (x === place.x && y === place.y && isSameGround && !place.isLeftOut) return
    this.#column.moveTo(x, y, ground ?? this.#groundAt(x, y))
    this.#arrive(x, y, ground !== undefined, false)
  }

  /** As `moveTo`, for the model as it would be without the hole at this site of the fit. */
  leaveOut(x: number, y: number, site: number, leftOut: LeftOutLevels): void {
    this.#column.leaveOut(site, leftOut)
    this.#arrive(x, y, true, true)
  }

  beds(realisation?: number): Bed[] {
    return this.#bedsOf(this.#chosen(realisation), 0)
  }

  realisations(): Bed[][] {
    const draws = this.#realised()
    return range(draws.count).map((draw) => this.#bedsOf(draws, draw))
  }

  ensemble(): Bed[][] {
    const draws = this.#spread(ENSEMBLE)
    return range(draws.count).map((draw) => this.#bedsOf(draws, draw))
  }

  occurrences(): { met: Place[]; tested: number }[] {
    const { pile, bodies } = this.#surfaces
    const where = (
      { x, y }: Pick<Points, 'x' | 'y'>,
      isMet: (at: number) => boolean,
    ): { met: Place[]; tested: number } => ({
      met: range(x.length).flatMap((at) => (isMet(at) ? { x: x[at], y: y[at] } : [])),
      tested: x.length,
    })
    return [
      // Where a stratum is absent, its base may lie any amount higher.
      ...pile.surfaces.map(({ bounds }) =>
        where(bounds, (at) => bounds.up[at] < Infinity || bounds.down[at] === Infinity),
      ),
      ...bodies.map((body) => where(body, (at) => body.holes[at].distances.some((distance) => distance > 0))),
    ]
  }

  bodyValue(level: number, stratum: string): number {
    const own = this.#present
      .map((at) => this.#bodies[at])
      .filter(({ body }) => this.#order[body.unit].stratum === stratum)
    return Math.max(
      -1,
      ...own.map((column) =>
        Math.min(column.distanceAt(level), (this.contacts[column.body.ceiling] - level) / column.body.scale),
      ),
    )
  }

  /** Writes the probability of each unit at ascending levels, at `unit * stride + row`. */
  probabilities(levels: Float64Array, target: Float32Array, stride: number): void {
    const draws = (this.#cellDraws = this.#cellDraws ?? this.#spread(CELL_DRAWS))
    const rows = levels.length
    target.fill(0)
    // Each bed of each draw adds to a run of rows, so its ends are marked and then summed.
    const rowOf = counterBelow(levels)
    const mark = (rank: number, top: number, base: number): void => {
      if (top <= base) return
      const start = this.#units[rank] * stride
      target[start + rowOf(top)] -= 1 / CELL_DRAWS
      target[start + rowOf(base)] += 1 / CELL_DRAWS
    }
    for (let draw = 0; draw < CELL_DRAWS; draw++) this.#eachBed(draws, draw, mark)
    for (const unit of this.#units) {
      for (let at = unit * stride, total = 0; at < unit * stride + rows; at++) target[at] = total += target[at]
    }
    for (const at of this.#present) this.#bodies[at].layOver(levels, this.contacts, target, stride)
  }

  #arrive(x: number, y: number, hasGround: boolean, leaveOut: boolean): void {
    this.#place = { x, y, hasGround, isLeftOut: leaveOut }
    this.#cellDraws = undefined
    this.#contacts[0] = NaN
    this.#present = range(this.#bodies.length).filter((at) => this.#bodies[at].moveTo(x, y, this, leaveOut))
  }

  #chosen(realisation?: number): Draws {
    if (realisation) return this.#realised(realisation - 1)
    return { count: 1, levels: this.#column.levels, variantOf: () => 0, bodyScores: () => [0] }
  }

  #drawn(count: number, scoresOf: (source: number, error: KrigingError) => Float64Array): Float64Array {
    const { x, y, hasGround } = this.#place
    this.#cellDraws = undefined
    const ground = hasGround ? undefined : this.#groundError(x, y)
    return this.#column.draw(
      count,
      scoresOf,
      ground && scoresOf(0, ground.error).map((score) => score * ground.deviation),
    )
  }

  /** Each source of error takes evenly spaced quantiles, in an order of its own. */
  #spread(count: number): Draws {
    const scoresOf = (source: number): Float64Array =>
      remembered(this.#evenScores, source * (ENSEMBLE + 1) + count, () =>
        new Random(1, source).shuffle(Float64Array.from(range(count), (draw) => normalQuantile((draw + 0.5) / count))),
      )
    return {
      count,
      levels: this.#drawn(count, scoresOf),
      variantOf: (draw) => 1 + (draw % FAULT_VARIANTS),
      bodyScores: (body) => scoresOf(this.#column.sources + body),
    }
  }

  /** One realisation, or all. The second half err the other way from the first, which halves the work and steadies a range. */
  #realised(only?: number): Draws {
    const half = REALISATIONS / 2
    const [first, pairs] = only === undefined ? [0, half] : [only % half, 1]
    const paired = (scores: ArrayLike<number>): Float64Array => {
      if (only !== undefined) return Float64Array.of(only < half ? scores[0] : -scores[0])
      const both = new Float64Array(REALISATIONS)
      for (let pair = 0; pair < half; pair++) both[half + pair] = -(both[pair] = scores[pair])
      return both
    }
    const { x, y } = this.#place
    const bodyScores = new Map(this.#present.map((body) => [body, paired(this.#fieldsOf(body, first, pairs).at(x, y))]))
    const count = only === undefined ? REALISATIONS : 1
    return {
      count,
      levels: this.#drawn(count, (_source, error) => paired(error.scores(first, pairs))),
      variantOf: (draw) => 1 + ((only ?? draw) % FAULT_VARIANTS),
      bodyScores: (body) => bodyScores.get(body) as Float64Array,
    }
  }

  #fieldsOf(body: number, first: number, count: number): RandomFields {
    return remembered(this.#bodyFields, `${body} ${first} ${count}`, () => {
      const { reach, x, y } = this.#surfaces.bodies[body]
      return new RandomFields(
        { longest: reach / 3, sills: [0.6, 0.4], nugget: 0, semivariance: 1, anisotropy: [1, 0, 1] },
        range(count).map((pair) => new Random(this.#surfaces.seed, body * REALISATIONS + first + pair)),
        { x: x[0], y: y[0] },
      )
    })
  }

  #cut({ count, levels }: Draws): (variant: number) => BlockPiece[] {
    const strata = this.#units.length
    return this.#blocks.cut(this.#place.x, this.#place.y, this.#column.levels[0], () => {
      let lowest = Infinity
      for (let at = strata * count; at < 2 * strata * count; at++) if (levels[at] < lowest) lowest = levels[at]
      return lowest
    })
  }

  /** Visits every stratum in every piece. Where it is absent, its top is no higher than its base. */
  #eachBed(draws: Draws, draw: number, visit: (rank: number, top: number, base: number, block: number) => void): void {
    const { count, levels } = draws
    const strata = this.#units.length
    draws.piecesOf ??= this.#cut(draws)
    for (const { top: highest, base: lowest, movements, errors, block } of draws.piecesOf(draws.variantOf(draw))) {
      let top = levels[draw]
      for (let rank = 0; rank < strata; rank++) {
        let base = -Infinity
        if (rank + 1 < strata) {
          const level =
            levels[(strata + rank + 1) * count + draw] +
            movements[rank + 1] +
            (errors[rank + 1] && errors[rank + 1] * this.#column.freedom(rank + 1))
          base = Math.min(top, this.#column.limited(rank + 1, level, top))
        }
        visit(rank, Math.min(top, highest), Math.max(base, lowest), block)
        top = base
      }
    }
  }

  #bedsOf(draws: Draws, draw: number): Bed[] {
    let beds: Bed[] = []
    this.#eachBed(draws, draw, (rank, top, base, block) => {
      if (top > base + SLIVER)
        beds.push({ stratum: this.#order[this.#units[rank]].stratum, top, base, block, isBody: false })
    })
    for (const at of this.#present) {
      const column = this.#bodies[at]
      const { unit, ceiling } = column.body
      // A lens can hide the contact over it, which must then not be drawn down through the lens at the hole.
      const error = draws.levels[ceiling * draws.count + draw] - this.#column.levels[ceiling]
      const roof = this.contacts[ceiling] + error + column.closeness ** 4 * Math.max(0, -error)
      for (const [base, top] of column.spans(column.thresholdFor(draws.bodyScores(at)[draw]))) {
        const highest = Math.min(top, beds[0].top, roof)
        beds = withBed(beds, { stratum: this.#order[unit].stratum, top: highest, base, isBody: true })
      }
    }
    return beds
  }
}
