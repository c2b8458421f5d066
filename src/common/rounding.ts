/** Clears the noise that arithmetic leaves in a length, so that 0.1 + 0.2 is the 0.3 that a log would show. */
export function tidyLength(length: number): number {
  return Math.round(length * 1e6) / 1e6 + 0
}

export function toFigures(value: number, figures = 3): number {
  return Number(value.toPrecision(figures))
}

/** To the power of ten at or under a tenth of its range, which is all that the range supports. */
export function roundedWithin(value: number, range: number): number {
  const step = 10 ** Math.floor(Math.log10(range / 10))
  return step > 0 && value >= step
    ? toFigures(Math.round(value / step) * step, 12)
    : toFigures(value, step > 0 ? 2 : 12)
}
