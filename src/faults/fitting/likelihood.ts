/** The degrees of freedom of Student's t, whose tails hold bad picks and faults not yet found. */
const FREEDOM = 4

/** Minus the log-likelihood of a contrast. */
export function costOf(contrast: number): number {
  return ((FREEDOM + 1) / 2) * Math.log(1 + (contrast * contrast) / FREEDOM)
}

/** Adds up changes of that cost, with one logarithm for many. */
export class CostChange {
  #logs = 0
  #product = 1

  add(before: number, after: number): void {
    this.#product *= (FREEDOM + after * after) / (FREEDOM + before * before)
    if (this.#product < 1e100 && this.#product > 1e-100) return
    this.#logs += Math.log(this.#product)
    this.#product = 1
  }

  get total(): number {
    return ((FREEDOM + 1) / 2) * (this.#logs + Math.log(this.#product))
  }
}

export function costOfAll(contrasts: Float64Array): number {
  const cost = new CostChange()
  for (let at = 0; at < contrasts.length; at++) cost.add(0, contrasts[at])
  return cost.total
}

/** The weight of a contrast in least squares that minimise that cost. */
export function trustOf(contrast: number): number {
  return (FREEDOM + 1) / (FREEDOM + contrast * contrast)
}

/** The likeliest scale of some contrasts. */
export function scaleOf(values: number[]): number {
  let scale = 1.35 * (new Float64Array(values.map(Math.abs)).sort()[values.length >> 1] ?? 0)
  for (let round = 0; round < 4 && scale > 0; round++) {
    let sum = 0
    for (let at = 0; at < values.length; at++) sum += trustOf(values[at] / scale) * values[at] ** 2
    scale = Math.sqrt(sum / values.length)
  }
  return scale
}
