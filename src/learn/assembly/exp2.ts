// Constants are loaded, because V8 would otherwise rebuild each vector in the loop. The first five fit 2^f on ±0.5.
const EXP2: usize = memory.data<f32>([
  0.693147004, 0.240222424, 0.0555073358, 0.00967151299, 0.00132647273, 1, 12582912, -60,
])

function exp2(power: v128): v128 {
  // The floor keeps products clear of denormals. Adding 1.5 · 2^23 rounds, and leaves the integer in the low bits.
  const clamped = f32x4.pmax(power, v128.load32_splat(EXP2, 28))
  const rounder = v128.load32_splat(EXP2, 24)
  const shifted = f32x4.add(clamped, rounder)
  const f = f32x4.sub(clamped, f32x4.sub(shifted, rounder))
  let sum = f32x4.relaxed_madd(v128.load32_splat(EXP2, 16), f, v128.load32_splat(EXP2, 12))
  sum = f32x4.relaxed_madd(sum, f, v128.load32_splat(EXP2, 8))
  sum = f32x4.relaxed_madd(sum, f, v128.load32_splat(EXP2, 4))
  sum = f32x4.relaxed_madd(sum, f, v128.load32_splat(EXP2))
  sum = f32x4.relaxed_madd(sum, f, v128.load32_splat(EXP2, 20))
  return i32x4.add(sum, i32x4.shl(shifted, 23))
}
export { exp2 }
