// Kernel values, 32 targets against one source at a time. A row holds its features, scaled so that their dot product
// is the kernel's argument, and then one offset. A block holds 32 rows feature by feature.
import { exp2 } from '../../assembly/exp2'

export const BLOCK: i32 = 32
export const BLOCK_BYTES: usize = 128

// The kernel's settings lie below the static data, which each thread resets as it joins. Degree 0 is the RBF kernel.
const SETTINGS: usize = 16

export function setKernel(features: i32, degree: i32): void {
  store<i32>(SETTINGS, features)
  store<i32>(SETTINGS, degree, 4)
}

export function rowBytes(): usize {
  return (<usize>(load<i32>(SETTINGS) + 1)) << 2
}

function raise(base: v128, degree: i32): v128 {
  let product = base
  for (let power = 1; power < degree; power++) product = f32x4.mul(product, base)
  return product
}

/** The kernel between a row and itself. */
export function selfSimilarity(row: usize): f32 {
  const degree = load<i32>(SETTINGS, 4)
  if (degree === 0) return 1
  const last = row + rowBytes() - 4
  let dot: f32 = 2 * load<f32>(last)
  for (let at = row; at < last; at += 4) dot += load<f32>(at) * load<f32>(at)
  return f32x4.extract_lane(raise(f32x4.splat(dot), degree), 0)
}

/** Gathers the rows that `ids` lists into a block. Spare lanes repeat the last row. */
export function packBlock(rows: usize, ids: usize, count: i32, block: usize): void {
  const bytes = rowBytes()
  for (let lane = 0; lane < BLOCK; lane++) {
    const row = rows + load<usize>(ids + ((<usize>min(lane, count - 1)) << 2)) * bytes
    for (let at: usize = 0; at < bytes; at += 4)
      store<f32>(block + at * BLOCK + ((<usize>lane) << 2), load<f32>(row + at))
  }
}

/** Writes the kernel between one row and each of a block's to `out`. */
export function blockSimilarity(block: usize, row: usize, out: usize): void {
  const last = row + rowBytes() - 4
  const offsets = block + (last - row) * BLOCK
  const offset = v128.load32_splat(last)
  let a = f32x4.add(v128.load(offsets), offset)
  let b = f32x4.add(v128.load(offsets, 16), offset)
  let c = f32x4.add(v128.load(offsets, 32), offset)
  let d = f32x4.add(v128.load(offsets, 48), offset)
  let e = f32x4.add(v128.load(offsets, 64), offset)
  let f = f32x4.add(v128.load(offsets, 80), offset)
  let g = f32x4.add(v128.load(offsets, 96), offset)
  let h = f32x4.add(v128.load(offsets, 112), offset)
  do {
    const feature = v128.load32_splat(row)
    a = f32x4.relaxed_madd(v128.load(block), feature, a)
    b = f32x4.relaxed_madd(v128.load(block, 16), feature, b)
    c = f32x4.relaxed_madd(v128.load(block, 32), feature, c)
    d = f32x4.relaxed_madd(v128.load(block, 48), feature, d)
    e = f32x4.relaxed_madd(v128.load(block, 64), feature, e)
    f = f32x4.relaxed_madd(v128.load(block, 80), feature, f)
    g = f32x4.relaxed_madd(v128.load(block, 96), feature, g)
    h = f32x4.relaxed_madd(v128.load(block, 112), feature, h)
    block += BLOCK_BYTES
    row += 4
  } while (row < last)
  v128.store(out, a)
  v128.store(out, b, 16)
  v128.store(out, c, 32)
  v128.store(out, d, 48)
  v128.store(out, e, 64)
  v128.store(out, f, 80)
  v128.store(out, g, 96)
  v128.store(out, h, 112)
}

/** Turns the dot products from `start` to `end` into kernel values. */
export function applyKernel(start: usize, end: usize): void {
  const degree = load<i32>(SETTINGS, 4)
  if (degree > 0) for (let at = start; at < end; at += 16) v128.store(at, raise(v128.load(at), degree))
  else for (let at = start; at < end; at += 16) v128.store(at, inline.always(exp2(v128.load(at))))
}

/** Single precision is summed over only this many sources before it joins the double-precision total. */
const BATCH: i32 = 32

function addBatch(values: usize, weights: usize, count: i32, totals: usize): void {
  for (let lane: usize = 0; lane < BLOCK_BYTES; lane += 32) {
    let low = f32x4.splat(0)
    let high = low
    for (let source: usize = 0; source < <usize>count; source++) {
      const weight = v128.load32_splat(weights + (source << 2))
      const at = values + source * BLOCK_BYTES + lane
      low = f32x4.relaxed_madd(v128.load(at), weight, low)
      high = f32x4.relaxed_madd(v128.load(at, 16), weight, high)
    }
    addWidened(totals + 2 * lane, low)
    addWidened(totals + 2 * lane + 32, high)
  }
}

function addWidened(totals: usize, sums: v128): void {
  const upper = i64x2.shuffle(sums, sums, 1, 1)
  v128.store(totals, f64x2.add(v128.load(totals), f64x2.promote_low_f32x4(sums)))
  v128.store(totals, f64x2.add(v128.load(totals, 16), f64x2.promote_low_f32x4(upper)), 16)
}

/** For each target t, adds Σ weight · K(t, source) to `sums[t]`. `scratch` takes a block and 34 more lines of one. */
export function addKernelSums(
  rows: usize,
  targets: usize,
  targetCount: i32,
  sources: usize,
  weights: usize,
  sourceCount: i32,
  sums: usize,
  scratch: usize,
): void {
  const bytes = rowBytes()
  const totals = scratch
  const values = totals + 2 * BLOCK_BYTES
  const block = values + <usize>BATCH * BLOCK_BYTES
  for (let first = 0; first < targetCount; first += BLOCK) {
    const ids = targets + ((<usize>first) << 2)
    packBlock(rows, ids, targetCount - first, block)
    memory.fill(totals, 0, 2 * BLOCK_BYTES)
    for (let done = 0; done < sourceCount; done += BATCH) {
      const count = min(BATCH, sourceCount - done)
      for (let source = 0; source < count; source++) {
        const row = rows + load<usize>(sources + ((<usize>(done + source)) << 2)) * bytes
        blockSimilarity(block, row, values + <usize>source * BLOCK_BYTES)
      }
      applyKernel(values, values + <usize>count * BLOCK_BYTES)
      addBatch(values, weights + ((<usize>done) << 2), count, totals)
    }
    for (let lane: usize = 0; lane < <usize>min(BLOCK, targetCount - first); lane++) {
      const sum = sums + (load<usize>(ids + (lane << 2)) << 3)
      store<f64>(sum, load<f64>(sum) + load<f64>(totals + (lane << 3)))
    }
  }
}
