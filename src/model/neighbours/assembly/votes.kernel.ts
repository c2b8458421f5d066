// Adds one neighbour's votes to a pair of channels, each with its own weight. `levels` ascend. See votes.ts.

/** The offset of the last group of four rows that starts below `level`, or 0. */
function groupAt(levels: usize, rows: i32, level: f32): i32 {
  let low = 0
  for (let count = (rows + 3) >> 2; count > 1; count -= count >> 1) {
    const middle = low + ((count >> 1) << 4)
    low = select<i32>(middle, low, load<f32>(levels + middle) < level)
  }
  return low
}

function addBoth(at: usize, stride: i32, votes: v128, first: f32, second: f32): void {
  v128.store(at, f32x4.add(v128.load(at), f32x4.mul(votes, f32x4.splat(first))))
  v128.store(at + stride, f32x4.add(v128.load(at + stride), f32x4.mul(votes, f32x4.splat(second))))
}

/** Rises from 0 to 1 as the levels rise by `1 / slope` from `start`. */
function ramp(levels: v128, start: f32, slope: f32): v128 {
  const share = f32x4.mul(f32x4.sub(levels, f32x4.splat(start)), f32x4.splat(slope))
  return f32x4.pmin(f32x4.pmax(share, f32x4.splat(0)), f32x4.splat(1))
}

/** A bed whose base and top are blurred by so much each way. */
export function addBed(
  channel: usize,
  stride: i32,
  levels: usize,
  rows: i32,
  base: f32,
  top: f32,
  baseBlur: f32,
  topBlur: f32,
  first: f32,
  second: f32,
): void {
  const baseSlope: f32 = 0.5 / baseBlur
  const topSlope: f32 = 0.5 / topBlur
  for (
    let at = groupAt(levels, rows, base - baseBlur);
    at < rows << 2 && load<f32>(levels + at) < top + topBlur;
    at += 16
  ) {
    const here = v128.load(levels + at)
    const inside = f32x4.sub(ramp(here, base - baseBlur, baseSlope), ramp(here, top - topBlur, topSlope))
    addBoth(channel + at, stride, f32x4.pmax(inside, f32x4.splat(0)), first, second)
  }
}

/** A vote that starts at `edge` and falls to `trace` of itself at `edge + reach`; `reach` is negative for downward. */
export function addFade(
  channel: usize,
  stride: i32,
  levels: usize,
  rows: i32,
  edge: f32,
  reach: f32,
  trace: f32,
  first: f32,
  second: f32,
): void {
  const from = reach < 0 ? 0 : groupAt(levels, rows, edge)
  const to = reach < 0 ? groupAt(levels, rows, edge) + 4 : rows << 2
  const slope: f32 = 1 / reach
  for (let at = from; at < to; at += 16) {
    const beyond = ramp(v128.load(levels + at), edge, slope)
    const left = f32x4.sub(f32x4.splat(1), beyond)
    const square = f32x4.mul(left, left)
    const votes = f32x4.add(f32x4.mul(square, square), f32x4.splat(trace))
    addBoth(channel + at, stride, v128.and(votes, f32x4.gt(beyond, f32x4.splat(0))), first, second)
  }
}
