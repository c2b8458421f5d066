import { greatest, range } from 'd3-array'
import { factorOf } from './least-squares.ts'

/** Least squares for values that start near `usual` and walk at random. Each equation has two of them. */
export class RandomWalk {
  readonly #count: number
  readonly #usual: number
  readonly #normal: Float64Array
  readonly #moments: Float64Array

  constructor(count: number, usual: number) {
    this.#count = count
    this.#usual = usual
    this.#normal = new Float64Array(count * count)
    this.#moments = new Float64Array(count)
  }

  /** Says that `a` times the `first` value and `b` times the `second` add up to `value`. */
  add(first: number, a: number, second: number, b: number, value: number, trust: number): void {
    const [normal, count] = [this.#normal, this.#count]
    const rest = trust * (value - this.#usual * (a + b))
    this.#moments[first] += a * rest
    this.#moments[second] += b * rest
    normal[first * count + first] += trust * a * a
    normal[first * count + second] += trust * a * b
    normal[second * count + first] += trust * a * b
    normal[second * count + second] += trust * b * b
  }

  /** By whichever size of step is likeliest. The steps are in `unit`. */
  fit(steps: number[], unit: number): { values: number[]; errors: number[]; information: number[] } {
    const [normal, count] = [this.#normal, this.#count]
    const level = (2 * unit * count) ** -2
    const fits = steps.map((step) => {
      const link = (step * unit) ** -2
      const linksAt = (row: number, column: number): number =>
        row === column ? Number(row > 0) + Number(row + 1 < count) : -Number(row === column + 1)
      const { factor, logDeterminant } = factorOf(
        count,
        (row, column) => level + link * linksAt(row, column) + normal[row * count + column],
      )
      const explained = this.#moments.slice()
      // The last term is all of the prior's determinant that differs between the steps.
      return { factor, explained, evidence: factor.reduce(explained) - logDeterminant + (count - 1) * Math.log(link) }
    })
    const { factor, explained } = greatest(fits, ({ evidence }) => evidence) ?? fits[0]
    factor.backSubstitute(explained)
    return {
      values: Array.from(explained, (value) => value + this.#usual),
      errors: range(count).map((at) => Math.sqrt(factor.precisionOf(at))),
      information: range(count).map((at) => normal[at * (count + 1)]),
    }
  }
}
