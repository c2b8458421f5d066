import { min } from 'd3-array'
import type { Bed, StratumGeometry } from './beds.ts'
import { coverageFloor } from './coverage.ts'
import type { FittedModel } from './method.ts'
import { methodOf } from './model.ts'
import { Predictor } from './predictor.ts'
import { sampleLog, type VirtualLog, type LogOptions } from './virtual-log.ts'

export interface ColumnOptions {
  /** The ground level, where it is known better than the model knows it. */
  ground?: number
  /** From 1 to `REALISATIONS`; without one, the best model. Only a model of surfaces has any. */
  realisation?: number
}

/**
 * What every map, section, log and volume asks of a model, by any method. Making one takes a while, and questions
 * about one place in a row, or about places close together, cost least.
 */
export class GroundModel {
  readonly model: FittedModel
  readonly predictor: Predictor
  /** Below this level a column is extrapolated. It is infinite far from all holes. */
  readonly floor: (x: number, y: number) => number
  /** The lowest level that any hole reaches. */
  readonly bottom: number
  /** The strata that lie one on another, youngest first. */
  readonly strata: string[]
  readonly #geometry: StratumGeometry | undefined

  constructor(model: FittedModel) {
    this.model = model
    this.predictor = new Predictor(model)
    this.floor = coverageFloor(model.coverage)
    this.bottom = min(model.coverage.bottom) as number
    this.strata = model.order.filter(({ intrusion }) => !intrusion).map(({ stratum }) => stratum)
    this.#geometry = methodOf(model).geometry?.(model)
  }

  get hasSurfaces(): boolean {
    return this.#geometry !== undefined
  }

  ground(x: number, y: number): number {
    return this.predictor.ground(x, y)
  }

  beds(x: number, y: number, { ground, realisation }: ColumnOptions = {}): Bed[] {
    return this.#at(x, y, ground)?.beds(realisation) ?? this.bedsOf(this.log(x, y, this.bottom, { ground }))
  }

  /** The strata of a log, for a method that has no surfaces. */
  bedsOf({ spans }: VirtualLog): Bed[] {
    const strata = spans
      .map(({ rock, top }) => ({ stratum: this.model.classes[rock].stratum, top }))
      .filter(({ stratum }, at, all) => stratum !== all[at - 1]?.stratum)
    return strata.map(({ stratum, top }, at) => ({
      stratum,
      top,
      base: strata[at + 1]?.top ?? -Infinity,
      block: 0,
      isBody: stratum !== null && !this.strata.includes(stratum),
    }))
  }

  /** Equally likely columns, for the ranges at one place. A method with no surfaces has none. */
  ensemble(x: number, y: number, ground?: number): Bed[][] {
    return this.#at(x, y, ground)?.ensemble() ?? []
  }

  /** The column of every realisation, in order. */
  realisations(x: number, y: number): Bed[][] {
    return this.#at(x, y)?.realisations() ?? []
  }

  /** Positive inside an intrusion or a lens of the stratum, and smooth across its edge. */
  bodyValue(x: number, y: number, z: number, stratum: string): number {
    return this.#at(x, y)?.bodyValue(z, stratum) ?? -1
  }

  /** Lithologies and probabilities too, from the ground down to `bottom`. */
  log(x: number, y: number, bottom: number, options: LogOptions = {}): VirtualLog {
    const contacts = this.#at(x, y, options.ground)
      ?.beds()
      .map(({ top }) => top)
    return sampleLog(this.predictor, x, y, bottom, contacts ?? [], options)
  }

  #at(x: number, y: number, ground?: number): StratumGeometry | undefined {
    this.#geometry?.moveTo(x, y, ground)
    return this.#geometry
  }
}
