// Arithmetic on channels of float32 rows, four rows at a time. See column-buffer.ts.
import { exp2 } from '../../learn/assembly/exp2'

/** By the series for atanh; right to about 1e-6. */
function log2(values: v128): v128 {
  const exponent = i32x4.shr_s(i32x4.sub(values, i32x4.splat(0x3f3504f3)), 23)
  const mantissa = i32x4.sub(values, i32x4.shl(exponent, 23))
  const ratio = f32x4.div(f32x4.sub(mantissa, f32x4.splat(1)), f32x4.add(mantissa, f32x4.splat(1)))
  const square = f32x4.mul(ratio, ratio)
  const tail = f32x4.mul(square, f32x4.add(f32x4.splat(0.9615), f32x4.mul(square, f32x4.splat(0.5958))))
  return f32x4.add(f32x4.convert_i32x4_s(exponent), f32x4.mul(ratio, f32x4.add(f32x4.splat(2.8853901), tail)))
}

function sumOf(channels: usize, stride: usize, count: i32): v128 {
  let sum = f32x4.splat(0)
  for (let channel = 0; channel < count; channel++) sum = f32x4.add(sum, v128.load(channels + <usize>channel * stride))
  return sum
}

/** Multiplies the two stages into the joint probability, and finds its entropy and the class that it favours. */
export function combine(
  units: usize,
  within: usize,
  joint: usize,
  best: usize,
  entropy: usize,
  starts: usize,
  shares: usize,
  unitCount: i32,
  capacity: i32,
  rows: i32,
): void {
  const stride = (<usize>capacity) << 2
  const zero = f32x4.splat(0)
  // This trace of each class's overall share decides where the second stage has no votes for a unit at all.
  const trace: f32 = 1e-12
  for (let row: usize = 0; row < (<usize>rows) << 2; row += 16) {
    const total = f32x4.max(sumOf(units + row, stride, unitCount), f32x4.splat(1e-30))
    let bits = zero
    let bestWeight = zero
    let bestClass = zero
    for (let unit = 0; unit < unitCount; unit++) {
      const first = load<i32>(starts + (unit << 2))
      const end = load<i32>(starts + (unit << 2), 4)
      const weight = v128.load(units + <usize>unit * stride + row)
      if (!v128.any_true(weight)) {
        for (let rock = first; rock < end; rock++) v128.store(joint + <usize>rock * stride + row, zero)
        continue
      }
      const votes = f32x4.add(sumOf(within + <usize>first * stride + row, stride, end - first), f32x4.splat(trace))
      const scale = f32x4.div(f32x4.div(weight, total), votes)
      let top = zero
      let topClass = zero
      for (let rock = first; rock < end; rock++) {
        const at = <usize>rock * stride + row
        const vote = f32x4.add(v128.load(within + at), f32x4.splat(trace * load<f32>(shares + (rock << 2))))
        const probability = f32x4.mul(vote, scale)
        v128.store(joint + at, probability)
        bits = f32x4.sub(bits, f32x4.mul(probability, log2(probability)))
        topClass = v128.bitselect(i32x4.splat(rock), topClass, f32x4.gt(probability, top))
        top = f32x4.pmax(top, probability)
      }
      bestClass = v128.bitselect(topClass, bestClass, f32x4.gt(weight, bestWeight))
      bestWeight = f32x4.pmax(bestWeight, weight)
    }
    v128.store(best + row, bestClass)
    v128.store(entropy + row, f32x4.pmax(zero, bits))
  }
}

export function addScaled(target: usize, source: usize, factor: f32, rows: i32): void {
  for (let at = 0; at < rows << 2; at += 16) {
    v128.store(target + at, f32x4.add(v128.load(target + at), f32x4.mul(v128.load(source + at), f32x4.splat(factor))))
  }
}

/** Scales each row to add up to 1 over `count` channels. A row of zeros stays so. */
export function toShares(channels: usize, count: i32, capacity: i32, rows: i32): void {
  const stride = (<usize>capacity) << 2
  for (let row = channels; row < channels + (rows << 2); row += 16) {
    const scale = f32x4.div(f32x4.splat(1), f32x4.pmax(sumOf(row, stride, count), f32x4.splat(1e-30)))
    for (let at = row; at < row + <usize>count * stride; at += stride) v128.store(at, f32x4.mul(v128.load(at), scale))
  }
}

/** Raises each weight to a power, then makes shares of them. */
export function sharpen(channels: usize, count: i32, capacity: i32, rows: i32, power: f32): void {
  for (let channel = 0; channel < count; channel++) {
    const start = channels + ((channel * capacity) << 2)
    for (let at = start; at < start + (rows << 2); at += 16) {
      v128.store(at, exp2(f32x4.mul(log2(v128.load(at)), f32x4.splat(power))))
    }
  }
  toShares(channels, count, capacity, rows)
}

/** Each level's height above `level`, squeezed to between -1 and 1; it is ½ at a height of `scale`. */
export function heightsAbove(target: usize, levels: usize, level: f32, scale: f32, rows: i32): void {
  for (let at = 0; at < rows << 2; at += 16) {
    const height = f32x4.sub(v128.load(levels + at), f32x4.splat(level))
    v128.store(target + at, f32x4.div(height, f32x4.add(f32x4.abs(height), f32x4.splat(scale))))
  }
}

export function addToRun(channel: usize, from: i32, to: i32, amount: f32): void {
  let at = channel + (from << 2)
  const end = channel + (to << 2)
  for (; at + 16 <= end; at += 16) v128.store(at, f32x4.add(v128.load(at), f32x4.splat(amount)))
  for (; at < end; at += 4) store<f32>(at, load<f32>(at) + amount)
}

export function clear(start: usize, end: usize): void {
  memory.fill(start, 0, end - start)
}
