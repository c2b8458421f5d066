// Tries every gap between the values of one feature in a node. It sorts runs of rows that share a value and a class,
// for the samples down a hole make few runs in easting and northing.
//
// A run is 64 bits. From the top: 24 for the rank of its value, 16 for its class, and 24 for its draws.

const FEW_RUNS = 24

/** `buckets` has room for this many digits. */
const MOST_DIGIT_BITS = 11

function rankOf(run: u64): u32 {
  return <u32>(run >> 40)
}

function insertionSort(runs: usize, end: usize): void {
  for (let next = runs + 8; next < end; next += 8) {
    const run = load<u64>(next)
    let at = next
    for (; at > runs && load<u64>(at - 8) > run; at -= 8) store<u64>(at, load<u64>(at - 8))
    store<u64>(at, run)
  }
}

/** Returns which of the two arrays holds the result. */
function radixSort(runs: usize, spare: usize, count: i32, low: u32, bits: i32, buckets: usize): usize {
  // Many more buckets than runs would cost more to clear than another pass does.
  const most = min(MOST_DIGIT_BITS, 33 - clz(count))
  const passes = (bits + most - 1) / most
  const digitBits = (bits + passes - 1) / passes
  const mask: u32 = (1 << digitBits) - 1
  for (let shift = 0; shift < bits; shift += digitBits) {
    const end = runs + (count << 3)
    for (let at = buckets; at <= buckets + (mask << 2); at += 16) v128.store(at, i32x4.splat(0))
    for (let at = runs; at < end; at += 8) {
      const bucket = buckets + ((((rankOf(load<u64>(at)) - low) >> shift) & mask) << 2)
      store<u32>(bucket, load<u32>(bucket) + 8)
    }
    for (let at = buckets, next = spare; at <= buckets + (mask << 2); at += 4) {
      const bytes = load<u32>(at)
      store<usize>(at, next)
      next += bytes
    }
    for (let at = runs; at < end; at += 8) {
      const run = load<u64>(at)
      const bucket = buckets + ((((rankOf(run) - low) >> shift) & mask) << 2)
      const place = load<usize>(bucket)
      store<u64>(place, run)
      store<usize>(bucket, place + 8)
    }
    const sorted = spare
    spare = runs
    runs = sorted
  }
  return runs
}

function bestGap(runs: usize, count: i32, counts: usize, left: usize, total: f64, squares: f64, gap: usize): f64 {
  let leftTotal: f64 = 0
  let leftSquares: f64 = 0
  let rightSquares = squares
  let best: f64 = -1
  for (let at = runs; at < runs + ((count - 1) << 3); at += 8) {
    const run = load<u64>(at)
    const drawn = <i32>run & 0xffffff
    const label = (<u32>(run >> 24) & 0xffff) << 2
    const before = load<i32>(left + label)
    store<i32>(left + label, before + drawn)
    leftSquares += <f64>drawn * (2 * before + drawn)
    rightSquares -= <f64>drawn * (2 * (load<i32>(counts + label) - before) - drawn)
    leftTotal += drawn
    const rightTotal = total - leftTotal
    // Most gaps are ruled out with no division.
    if (leftSquares * rightTotal + rightSquares * leftTotal < 0.999999999 * best * leftTotal * rightTotal) continue
    const score = leftSquares / leftTotal + rightSquares / rightTotal
    if (score <= best || rankOf(run) === rankOf(load<u64>(at, 8))) continue
    best = score
    store<u32>(gap, rankOf(run))
    store<u32>(gap, rankOf(load<u64>(at, 8)), 4)
  }
  return best
}

/**
 * Σ count² / total over both sides of the best gap, whose two ranks go to `gap`; or -2 if all have one rank. `ranks`,
 * `labels` and `draws` are by row, and `counts` by class. `runs` has room for each row twice, and `left` for each class.
 */
export function score(
  ranks: usize,
  labels: usize,
  draws: usize,
  rows: usize,
  size: i32,
  counts: usize,
  classes: i32,
  total: f64,
  squares: f64,
  runs: usize,
  left: usize,
  buckets: usize,
  gap: usize,
): f64 {
  let end = runs
  let run: u64 = u64.MAX_VALUE
  let low = u32.MAX_VALUE
  let high: u32 = 0
  for (let at = rows; at < rows + (size << 2); at += 4) {
    const row = load<usize>(at)
    const rank = load<u32>(ranks + (row << 2))
    const kind = ((<u64>rank) << 16) | load<u16>(labels + (row << 1))
    const isNew = kind !== run >> 24
    end += (<usize>isNew) << 3
    run = select<u64>(kind << 24, run, isNew) + load<u16>(draws + (row << 1))
    store<u64>(end - 8, run)
    low = min(low, rank)
    high = max(high, rank)
  }
  if (low === high) return -2
  const count = <i32>((end - runs) >> 3)
  if (count <= FEW_RUNS) insertionSort(runs, end)
  else runs = radixSort(runs, end, count, low, 32 - clz(high - low), buckets)
  for (let label = 0; label < classes; label++) store<i32>(left + (label << 2), 0)
  return bestGap(runs, count, counts, left, total, squares, gap)
}
