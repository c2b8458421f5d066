// Adds one neighbour's votes to pairs of channels, each of a pair with its own weight. `levels` ascend. See votes.ts.

/** Past either end of a log, its last bed keeps this part of its vote, which fades to a trace over this distance. */
const FADE_PART: f32 = 0.04
const FADE_METRES: f64 = 10
const FADE_TRACE: f32 = 2e-5

/** Within about this depth a contact is blurred less, and it is never sharper than this. */
const SHALLOW_METRES: f64 = 5
const SHARPEST_METRES: f64 = 0.002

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
function addBed(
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

/** A vote that starts at `edge` and falls to a trace of itself at `edge + reach`; `reach` is negative for downward. */
function addFade(
  channel: usize,
  stride: i32,
  levels: usize,
  rows: i32,
  edge: f32,
  reach: f32,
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
    const votes = f32x4.add(f32x4.mul(square, square), f32x4.splat(FADE_TRACE))
    addBoth(channel + at, stride, v128.and(votes, f32x4.gt(beyond, f32x4.splat(0))), first, second)
  }
}

/**
 * A bed is four doubles: the pointer to its label's tallies, its top, its base, and its rise along the dip or NaN. It
 * votes at its own level, then at its own depth, which is `lift` higher, then along any dip. `support` has the first
 * two frames' channels. A deep contact is blurred by `widest` each way.
 */
export function castLog(
  beds: usize,
  count: i32,
  support: usize,
  stride: i32,
  levels: usize,
  rows: i32,
  ground: f64,
  lift: f64,
  widest: f64,
  metre: f64,
  broad: f32,
  close: f32,
): void {
  const last = beds + ((count - 1) << 5)
  const shallow = SHALLOW_METRES * metre
  const sharpest = SHARPEST_METRES * metre
  const reach = <f32>(FADE_METRES * metre)
  for (let bed = beds; bed <= last; bed += 32) {
    const top = load<f64>(bed, 8)
    const base = load<f64>(bed, 16)
    const dipRise = load<f64>(bed, 24)
    const topBlur = <f32>(sharpest + widest * (1 - shallow / (shallow + abs(ground - top))))
    const baseBlur = <f32>(sharpest + widest * (1 - shallow / (shallow + abs(ground - base))))
    let channel = <usize>load<f64>(bed)
    for (let frame = 0; frame < (isNaN(dipRise) ? 2 : 3); frame++, channel += 2 * stride) {
      const rise = frame === 0 ? 0 : frame === 1 ? lift : dipRise
      const upper = <f32>(top + rise)
      const lower = <f32>(base + rise)
      addBed(channel, stride, levels, rows, lower, upper, baseBlur, topBlur, broad, close)
      if (bed === beds) addFade(channel, stride, levels, rows, upper, reach, FADE_PART * broad, FADE_PART * close)
      if (bed === last) addFade(channel, stride, levels, rows, lower, -reach, FADE_PART * broad, FADE_PART * close)
    }
  }
  for (let frame = 0; frame < 2; frame++) {
    const upper = <f32>(load<f64>(beds, 8) + frame * lift)
    const lower = <f32>(load<f64>(last, 16) + frame * lift)
    addBed(support + 2 * frame * stride, stride, levels, rows, lower, upper, <f32>sharpest, <f32>sharpest, broad, close)
  }
}
