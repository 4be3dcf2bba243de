/** Arithmetic on whole arrays, and sums over them. */
import { add, all, atLeast, exp, mul, sub, times, within } from '../../../math/simd/vector';

function total(sums: v128): f32 {
  return (
    f32x4.extract_lane(sums, 0) +
    f32x4.extract_lane(sums, 1) +
    f32x4.extract_lane(sums, 2) +
    f32x4.extract_lane(sums, 3)
  );
}

/** out = shift + a × first + b × second. `out` may be either of them. */
export function combine(bytes: usize, out: usize, shift: f32, a: f32, first: usize, b: f32, second: usize): void {
  for (let at: usize = 0; at < bytes; at += 16)
    v128.store(out + at, add(add(all(shift), times(a, v128.load(first + at))), times(b, v128.load(second + at))));
}

export function multiply(bytes: usize, out: usize, first: usize, second: usize): void {
  for (let at: usize = 0; at < bytes; at += 16)
    v128.store(out + at, mul(v128.load(first + at), v128.load(second + at)));
}

export function exponentiate(bytes: usize, out: usize, values: usize): void {
  for (let at: usize = 0; at < bytes; at += 16) v128.store(out + at, exp(v128.load(values + at)));
}

export function dot(bytes: usize, first: usize, second: usize): f32 {
  let sums = all(0);
  for (let at: usize = 0; at < bytes; at += 16) sums = add(sums, mul(v128.load(first + at), v128.load(second + at)));
  return total(sums);
}

/** Moves the log spots by a step whose vol is the model's times `scale`. */
export function moveSpots(bytes: usize, logSpots: usize, moves: usize, variances: usize, scale: f32): void {
  for (let at: usize = 0; at < bytes; at += 16) {
    const change = sub(times(scale, v128.load(moves + at)), times((scale * scale) / 2, v128.load(variances + at)));
    v128.store(logSpots + at, add(v128.load(logSpots + at), change));
  }
}

/** Each path's weighted payment from a call, where `side` is 1, or from a put, where it is −1. Returns their sum. */
export function pay(bytes: usize, out: usize, spots: usize, weights: usize, side: f32, strike: f32): f32 {
  let sums = all(0);
  for (let at: usize = 0; at < bytes; at += 16) {
    const paid = mul(v128.load(weights + at), atLeast(times(side, sub(v128.load(spots + at), all(strike))), 0));
    v128.store(out + at, paid);
    sums = add(sums, paid);
  }
  return total(sums);
}

/** Puts each value within the bounds, and raises it to the fourth power. */
export function toFourthPower(bytes: usize, values: usize, low: f32, high: f32): void {
  for (let at: usize = 0; at < bytes; at += 16) {
    const value = within(v128.load(values + at), low, high);
    const square = mul(value, value);
    v128.store(values + at, mul(square, square));
  }
}
