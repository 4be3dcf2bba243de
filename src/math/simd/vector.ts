/** Arithmetic on four numbers at once, in single precision. A kernel takes addresses, and the `bytes` of one array. */

export function all(value: f32): v128 {
  return f32x4.splat(value);
}

export function add(a: v128, b: v128): v128 {
  return f32x4.add(a, b);
}

export function sub(a: v128, b: v128): v128 {
  return f32x4.sub(a, b);
}

export function mul(a: v128, b: v128): v128 {
  return f32x4.mul(a, b);
}

export function times(factor: f32, a: v128): v128 {
  return f32x4.mul(f32x4.splat(factor), a);
}

export function atLeast(a: v128, low: f32): v128 {
  return f32x4.pmax(f32x4.splat(low), a);
}

export function within(a: v128, low: f32, high: f32): v128 {
  return f32x4.pmin(f32x4.splat(high), atLeast(a, low));
}

export function between(from: v128, to: v128, share: v128): v128 {
  return add(from, mul(share, sub(to, from)));
}

/** Whether any of a's numbers lies below b's. @processor */
export function isAnyBelow(a: v128, b: v128): boolean {
  return v128.any_true(f32x4.gt(b, a));
}

/** Added to a small number, it rounds that to a whole one, which then stands in the sum's lowest bits. */
const ROUNDER: f32 = 12582912;

/** eˣ to seven digits. Beyond ±40 it stays as it is there, so that no product of two overflows. @processor */
export function exp(x: v128): v128 {
  const power = times(1.442695041, within(x, -40, 40));
  const rounded = add(power, all(ROUNDER + 127));
  const rest = times(0.693147181, sub(power, sub(rounded, all(ROUNDER + 127))));
  let series = add(all(1.0 / 120), times(1.0 / 720, rest));
  series = add(all(1.0 / 24), mul(rest, series));
  series = add(all(1.0 / 6), mul(rest, series));
  series = add(all(0.5), mul(rest, series));
  series = add(all(1), mul(rest, series));
  return mul(add(all(1), mul(rest, series)), i32x4.shl(rounded, 23));
}

/** The straight line from a table's entry at a whole index to the next, at `share` of the way. @processor */
export function lookUp(table: usize, indices: v128, share: v128): v128 {
  const offsets = i32x4.shl(v128.xor(add(indices, all(ROUNDER)), all(ROUNDER)), 2);
  let early = v128.load64_zero(table + i32x4.extract_lane(offsets, 0));
  early = v128.load64_lane(table + i32x4.extract_lane(offsets, 1), early, 1);
  let late = v128.load64_zero(table + i32x4.extract_lane(offsets, 2));
  late = v128.load64_lane(table + i32x4.extract_lane(offsets, 3), late, 1);
  return between(f32x4.shuffle(early, late, 0, 2, 4, 6), f32x4.shuffle(early, late, 1, 3, 5, 7), share);
}
