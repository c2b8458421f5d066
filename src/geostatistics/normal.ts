// The standard normal distribution.

/** Nine values in ten lie within this many standard deviations of the mean. */
export const DEVIATIONS_FOR_90 = 1.645

const LOG_ROOT_TWO_PI = 0.5 * Math.log(2 * Math.PI)

/** The upper tail over the density, for z of 0 or more: by its series near 0, and its continued fraction beyond. */
function millsRatio(z: number): number {
  if (z < 2.5) {
    let total = 0
    for (let term = z, odd = 3; term > 1e-9; term *= (z * z) / odd, odd += 2) total += term
    return 0.5 * Math.exp(0.5 * z * z + LOG_ROOT_TWO_PI) - total
  }
  let fraction = z
  for (let depth = 16; depth > 0; depth--) fraction = z + depth / fraction
  return 1 / fraction
}

export function logDensity(z: number): number {
  return -0.5 * z * z - LOG_ROOT_TWO_PI
}

/** The logarithm of the probability of a value above z. */
export function logUpperTail(z: number): number {
  if (z >= 0) return logDensity(z) + Math.log(millsRatio(z))
  return Math.log1p(-Math.exp(logDensity(z)) * millsRatio(-z))
}

export function normalQuantile(probability: number): number {
  if (probability > 0.5) return -normalQuantile(1 - probability)
  let z = Math.sqrt(-2 * Math.log(probability))
  for (let step = 0; step < 8; step++)
    z += (logUpperTail(z) - Math.log(probability)) * Math.exp(logUpperTail(z) - logDensity(z))
  return -z
}
