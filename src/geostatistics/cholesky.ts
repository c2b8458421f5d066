/** The Cholesky factor of a covariance matrix, built a row at a time, so that each datum can depend on those before. */
export class Cholesky {
  /** Row i starts at i (i + 1) / 2, and ends in the reciprocal of its diagonal. */
  readonly #rows: Float64Array
  /** The next row: fill it with covariances, then `reduce`, then `append`. */
  readonly row: Float64Array
  size = 0

  constructor(capacity: number) {
    this.#rows = new Float64Array((capacity * (capacity + 1)) / 2)
    this.row = new Float64Array(capacity)
  }

  /** Solves L v = values in place, where the values before `first` are zero. Returns the squared length of v. */
  reduce(values: Float64Array = this.row, first = 0): number {
    const rows = this.#rows
    const size = this.size
    let squares = 0
    let row = first
    // Four rows at once share each load of a value.
    for (; row + 4 <= size; row += 4) {
      const a = (row * (row + 1)) >> 1
      const b = a + row + 1
      const c = b + row + 2
      const d = c + row + 3
      let p = values[row]
      let q = values[row + 1]
      let r = values[row + 2]
      let s = values[row + 3]
      for (let at = first; at < row; at++) {
        const value = values[at]
        p -= rows[a + at] * value
        q -= rows[b + at] * value
        r -= rows[c + at] * value
        s -= rows[d + at] * value
      }
      values[row] = p *= rows[a + row]
      values[row + 1] = q = (q - rows[b + row] * p) * rows[b + row + 1]
      values[row + 2] = r = (r - rows[c + row] * p - rows[c + row + 1] * q) * rows[c + row + 2]
      values[row + 3] = s = (s - rows[d + row] * p - rows[d + row + 1] * q - rows[d + row + 2] * r) * rows[d + row + 3]
      squares += p * p + q * q + r * r + s * s
    }
    for (; row < size; row++) {
      const start = (row * (row + 1)) >> 1
      let left = values[row]
      for (let at = first; at < row; at++) left -= rows[start + at] * values[at]
      values[row] = left *= rows[start + row]
      squares += left * left
    }
    return squares
  }

  /** Adds the reduced row, with the variance of its datum given those before. */
  append(variance: number): void {
    const rows = this.#rows
    const start = (this.size * (this.size + 1)) >> 1
    for (let at = 0; at < this.size; at++) rows[start + at] = this.row[at]
    rows[start + this.size++] = 1 / Math.sqrt(variance)
  }

  /** Solves Lᵀ v = values in place. */
  backSubstitute(values: Float64Array): void {
    const rows = this.#rows
    for (let row = this.size - 1; row >= 0; row--) {
      const start = (row * (row + 1)) >> 1
      const value = (values[row] *= rows[start + row])
      for (let at = 0; at < row; at++) values[at] -= rows[start + at] * value
    }
  }

  /** One diagonal entry of the matrix's inverse. The last rows cost least. */
  precisionOf(row: number): number {
    this.row.fill(0, row, this.size)
    this.row[row] = 1
    return this.reduce(this.row, row)
  }
}
