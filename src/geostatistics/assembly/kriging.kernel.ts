// The inner loops of kriging, two doubles at a time. Arrays of rows are padded to a multiple of eight.
//
// A Cholesky factor is kept in panels of eight rows. A panel has its columns one after another, and each diagonal
// entry is a reciprocal.

/** As in variogram.ts. */
const ENTRIES: f64 = 2048

function entryOf(factor: usize, row: i32, column: i32): usize {
  const panel = row >> 3
  return factor + ((4 * panel * (panel + 1) + column) << 6) + ((row & 7) << 3)
}

function total(pair: v128): f64 {
  return f64x2.extract_lane(pair, 0) + f64x2.extract_lane(pair, 1)
}

/** The covariances at two lags. The table is followed by the three factors of the squared distance. */
function covariances(table: usize, east: v128, north: v128): v128 {
  const xx = v128.load64_splat(table, 16400)
  const xy = v128.load64_splat(table, 16408)
  const yy = v128.load64_splat(table, 16416)
  const squared = f64x2.add(
    f64x2.mul(east, f64x2.add(f64x2.mul(xx, east), f64x2.mul(xy, north))),
    f64x2.mul(f64x2.mul(yy, north), north),
  )
  const place = f64x2.pmin(f64x2.splat(ENTRIES), f64x2.sqrt(f64x2.sqrt(squared)))
  const entry = f64x2.floor(place)
  // Adding 2⁵² leaves a whole number in the low bits.
  const bits = f64x2.add(entry, f64x2.splat(4503599627370496))
  const first = v128.load(table + (i32x4.extract_lane(bits, 0) << 3))
  const second = v128.load(table + (i32x4.extract_lane(bits, 2) << 3))
  const low = v128.shuffle<f64>(first, second, 0, 2)
  return f64x2.add(low, f64x2.mul(f64x2.sub(place, entry), f64x2.sub(v128.shuffle<f64>(first, second, 1, 3), low)))
}

/** The weighted sum of the covariances from a place to each site. */
export function estimate(table: usize, xs: usize, ys: usize, weights: usize, count: i32, x: f64, y: f64): f64 {
  let sum = f64x2.splat(0)
  for (let at = 0; at < count << 3; at += 16) {
    const east = f64x2.sub(v128.load(xs + at), f64x2.splat(x))
    const north = f64x2.sub(v128.load(ys + at), f64x2.splat(y))
    sum = f64x2.add(sum, f64x2.mul(v128.load(weights + at), covariances(table, east, north)))
  }
  return total(sum)
}

/** The covariances from a place to each site, with those of an unknown mean and slope. */
export function fillRow(
  row: usize,
  table: usize,
  xs: usize,
  ys: usize,
  count: i32,
  x: f64,
  y: f64,
  meanVariance: f64,
  slopeVariance: f64,
): void {
  for (let at = 0; at < count << 3; at += 16) {
    const east = v128.load(xs + at)
    const north = v128.load(ys + at)
    const along = f64x2.add(f64x2.mul(f64x2.splat(x), east), f64x2.mul(f64x2.splat(y), north))
    const trend = f64x2.add(f64x2.splat(meanVariance), f64x2.mul(f64x2.splat(slopeVariance), along))
    const own = covariances(table, f64x2.sub(east, f64x2.splat(x)), f64x2.sub(north, f64x2.splat(y)))
    v128.store(row + at, f64x2.add(own, trend))
  }
}

export function dot(first: usize, second: usize, from: i32, to: i32): f64 {
  let sum = f64x2.splat(0)
  let at = from << 3
  for (; at + 8 < to << 3; at += 16) sum = f64x2.add(sum, f64x2.mul(v128.load(first + at), v128.load(second + at)))
  return total(sum) + (at < to << 3 ? load<f64>(first + at) * load<f64>(second + at) : 0)
}

function less(left: v128, entries: usize, value: v128): v128 {
  return f64x2.sub(left, f64x2.mul(v128.load(entries), value))
}

/** Solves two rows at the diagonal, given what is left of their values. */
function solvePair(left: v128, diagonal: usize, values: usize): v128 {
  const first = f64x2.extract_lane(left, 0) * load<f64>(diagonal)
  const second = (f64x2.extract_lane(left, 1) - load<f64>(diagonal, 8) * first) * load<f64>(diagonal, 72)
  const both = f64x2.replace_lane(f64x2.splat(first), 1, second)
  v128.store(values, both)
  return both
}

function lessPair(left: v128, entries: usize, pair: v128): v128 {
  return less(
    less(left, entries, v128.shuffle<f64>(pair, pair, 0, 0)),
    entries + 64,
    v128.shuffle<f64>(pair, pair, 1, 1),
  )
}

/**
 * Solves L v = values in place, from a row that is a multiple of eight, before which all are zero. Returns the squared
 * length of v. The padding is left with rubbish.
 */
export function reduce(factor: usize, values: usize, first: i32, size: i32): f64 {
  for (let row = first; row < size; row += 8) {
    const own = values + (row << 3)
    let a = v128.load(own)
    let b = v128.load(own, 16)
    let c = v128.load(own, 32)
    let d = v128.load(own, 48)
    let column = entryOf(factor, row, first)
    for (let at = values + (first << 3); at < own; at += 8, column += 64) {
      const value = v128.load64_splat(at)
      a = less(a, column, value)
      b = less(b, column + 16, value)
      c = less(c, column + 32, value)
      d = less(d, column + 48, value)
    }
    a = solvePair(a, column, own)
    if (row + 2 >= size) break
    b = solvePair(lessPair(b, column + 16, a), column + 144, own + 16)
    if (row + 4 >= size) break
    c = solvePair(lessPair(lessPair(c, column + 32, a), column + 160, b), column + 288, own + 32)
    if (row + 6 >= size) break
    solvePair(lessPair(lessPair(lessPair(d, column + 48, a), column + 176, b), column + 304, c), column + 432, own + 48)
  }
  return dot(values, values, first, size)
}

/** Adds a reduced row, with the variance of its datum given those before. */
export function append(factor: usize, row: usize, size: i32, variance: f64): void {
  let entry = entryOf(factor, size, 0)
  for (let at = 0; at < size << 3; at += 8, entry += 64) store<f64>(entry, load<f64>(row + at))
  store<f64>(entry, 1 / Math.sqrt(variance))
}

/** Solves Lᵀ v = values in place. */
export function backSubstitute(factor: usize, values: usize, size: i32): void {
  for (let row = size - 1; row >= 0; row--) {
    const value = load<f64>(values + (row << 3)) * load<f64>(entryOf(factor, row, row))
    store<f64>(values + (row << 3), value)
    let entry = entryOf(factor, row, 0)
    for (let at = values; at < values + (row << 3); at += 8, entry += 64)
      store<f64>(at, load<f64>(at) - load<f64>(entry) * value)
  }
}

/** One diagonal entry of the matrix's inverse. The last rows cost least. */
export function precisionOf(factor: usize, scratch: usize, row: i32, size: i32): f64 {
  for (let at = row & ~7; at < size; at += 2) v128.store(scratch + (at << 3), f64x2.splat(0))
  store<f64>(scratch + (row << 3), 1)
  return reduce(factor, scratch, row & ~7, size)
}

/** The cosine of so many turns, to about 1e-6. */
function cosine(turns: v128): v128 {
  const sine = f32x4.sub(f32x4.splat(0.25), f32x4.abs(f32x4.sub(turns, f32x4.nearest(turns))))
  const square = f32x4.mul(sine, sine)
  let series = f32x4.add(f32x4.splat(81.34072), f32x4.mul(square, f32x4.splat(-70.9935)))
  series = f32x4.add(f32x4.splat(-41.337146), f32x4.mul(square, series))
  return f32x4.mul(sine, f32x4.add(f32x4.splat(6.283164), f32x4.mul(square, series)))
}

/** Sums the first `used` waves of each group of four fields. A wave is its east and north frequency, phase and amplitude. */
export function sumWaves(sums: usize, waves: usize, groups: i32, stored: i32, used: i32, x: f32, y: f32): void {
  const east = f32x4.splat(x)
  const north = f32x4.splat(y)
  for (let group = 0; group < groups; group++) {
    const first = waves + ((group * stored) << 6)
    let sum = f32x4.splat(0)
    for (let at = first; at < first + (used << 6); at += 64) {
      const turns = f32x4.add(f32x4.mul(v128.load(at), east), f32x4.mul(v128.load(at, 16), north))
      sum = f32x4.add(sum, f32x4.mul(v128.load(at, 48), cosine(f32x4.add(turns, v128.load(at, 32)))))
    }
    v128.store(sums + (group << 4), sum)
  }
}
