/** The spot's move over a step, and what is read of it. */
import { add, all, atLeast, exp, isAnyBelow, mul, sub, times, within } from '../../math/simd/vector';

/** A spot below this log share of its forward has reached zero, for all purposes. */
const LOWEST: f32 = -40;

export function move(bytes: usize, logSpots: usize, moves: usize, variances: usize, drift: f32): void {
  for (let at: usize = 0; at < bytes; at += 16) {
    const change = add(sub(v128.load(moves + at), times(0.5, v128.load(variances + at))), all(drift));
    v128.store(logSpots + at, atLeast(add(v128.load(logSpots + at), change), LOWEST));
  }
}

export function accumulate(bytes: usize, sums: usize, values: usize): void {
  for (let at: usize = 0; at < bytes; at += 16)
    v128.store(sums + at, add(v128.load(sums + at), v128.load(values + at)));
}

export function addTimes(bytes: usize, sums: usize, values: usize, factor: f32): void {
  for (let at: usize = 0; at < bytes; at += 16)
    v128.store(sums + at, add(v128.load(sums + at), times(factor, v128.load(values + at))));
}

export function readSpots(bytes: usize, logSpots: usize, out: usize, forward: f32): void {
  for (let at: usize = 0; at < bytes; at += 16) v128.store(out + at, times(forward, exp(v128.load(logSpots + at))));
}

/** Each path's tilt is `fixed`, plus `perDeviation` over the root of its variance. */
export function findTilts(bytes: usize, variances: usize, out: usize, fixed: f32, perDeviation: f32): void {
  for (let at: usize = 0; at < bytes; at += 16) {
    const deviation = f32x4.sqrt(atLeast(v128.load(variances + at), 1e-20));
    v128.store(out + at, add(all(fixed), f32x4.div(all(perDeviation), deviation)));
  }
}

/** A tilt is a first-order effect, and changes the log of a step's variance by no more than this. */
const MOST_TILT: f32 = 1.5;
/** Where the product of the two distances to a level is so many variances, a touch has a chance below 1e-4 at any tilt. */
const OUT_OF_REACH: f32 = 21;

/** eˣ to half a percent for a tilt, in a third of the time. */
function roughExp(x: v128): v128 {
  const quarter = times(0.25, x);
  const root = add(all(1), mul(quarter, add(all(1), mul(quarter, add(all(0.5), times(0.1667, quarter))))));
  const half = mul(root, root);
  return mul(half, half);
}

/**
 * Multiplies each survival by the chance that the coming step keeps clear of a level, which is that of a Brownian
 * bridge. Its variance is the step's, tilted by how far the level lies. `side` is 1 for a level below, and −1 for one
 * above. The level is given as ln(B/F) at both ends of the step.
 */
export function watch(
  bytes: usize,
  logSpots: usize,
  moves: usize,
  variances: usize,
  tilts: usize,
  survivals: usize,
  side: f32,
  from: f32,
  to: f32,
): void {
  for (let at: usize = 0; at < bytes; at += 16) {
    const start = v128.load(logSpots + at);
    const variance = atLeast(v128.load(variances + at), 1e-20);
    const end = add(start, sub(v128.load(moves + at), times(0.5, variance)));
    const roomBefore = atLeast(times(side, sub(start, all(from))), 0);
    const roomAfter = atLeast(times(side, sub(end, all(to))), 0);
    const survival = v128.load(survivals + at);
    // Most paths are far from the level or have touched it already, and the chance takes ten times as long as this test.
    if (isAnyBelow(mul(survival, mul(roomBefore, roomAfter)), mul(survival, times(OUT_OF_REACH, variance)))) {
      const perDeviation = f32x4.div(all(1), f32x4.sqrt(variance));
      const before = within(mul(perDeviation, roomBefore), 0, 1e6);
      const after = within(mul(perDeviation, roomAfter), 0, 1e6);
      const tilt = within(mul(times(side / 2, v128.load(tilts + at)), add(before, after)), -MOST_TILT, MOST_TILT);
      const touch = exp(mul(times(-2, mul(before, after)), roughExp(tilt)));
      v128.store(survivals + at, mul(survival, sub(all(1), touch)));
    }
  }
}
