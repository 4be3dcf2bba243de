/** One step of each variance process. `square-root.ts` and `lognormal.ts` explain them, and work out their numbers. */
import { COLUMNS, PER_UNIT, REACH, ROWS } from './quantile-table';
import { add, all, atLeast, between, exp, lookUp, mul, sub, times, within } from '../../math/simd/vector';

/** Updates one factor, and adds its weighted value to `past`, of which it keeps the share `kept`. */
export function remember(
  bytes: usize,
  values: usize,
  past: usize,
  shocks: usize,
  sideShocks: usize,
  fade: f32,
  gain: f32,
  sideGain: f32,
  weight: f32,
  kept: f32,
): void {
  for (let at: usize = 0; at < bytes; at += 16) {
    const gained = add(times(gain, v128.load(shocks + at)), times(sideGain, v128.load(sideShocks + at)));
    const value = add(times(fade, v128.load(values + at)), gained);
    v128.store(values + at, value);
    v128.store(past + at, add(times(kept, v128.load(past + at)), times(weight, value)));
  }
}

export function squareRootMean(bytes: usize, past: usize, variances: usize, mean: f32): void {
  for (let at: usize = 0; at < bytes; at += 16)
    v128.store(variances + at, atLeast(add(all(mean), v128.load(past + at)), 0));
}

export function squareRootStep(
  bytes: usize,
  quantiles: usize,
  past: usize,
  normals: usize,
  ownNormals: usize,
  moves: usize,
  variances: usize,
  shocks: usize,
  mean: f32,
  loading: f32,
  rho: f32,
): void {
  for (let at: usize = 0; at < bytes; at += 16) {
    const expected = atLeast(add(all(mean), v128.load(past + at)), 0);
    const down = f32x4.div(all(ROWS * loading), add(all(loading), f32x4.sqrt(expected)));
    const across = times(PER_UNIT, add(within(v128.load(normals + at), -REACH, REACH), all(REACH)));
    const row = f32x4.floor(down);
    const column = f32x4.floor(across);
    const share = sub(across, column);
    const index = add(times(COLUMNS, row), column);
    const narrow = lookUp(quantiles, index, share);
    const wide = lookUp(quantiles + 4 * (COLUMNS as usize), index, share);
    const surprise = mul(expected, between(narrow, wide, sub(down, row)));
    const variance = atLeast(add(expected, surprise), 0);
    const shock = times(1 / loading, surprise);
    const own = mul(f32x4.sqrt(times(1 - rho * rho, variance)), v128.load(ownNormals + at));
    v128.store(variances + at, variance);
    v128.store(shocks + at, shock);
    v128.store(moves + at, add(times(rho, shock), own));
  }
}

export function lognormalMean(
  bytes: usize,
  past: usize,
  variances: usize,
  mainLogMean: f32,
  calmLogMean: f32,
  ratio: f32,
): void {
  for (let at: usize = 0; at < bytes; at += 16) {
    const resolved = v128.load(past + at);
    v128.store(
      variances + at,
      add(exp(add(all(mainLogMean), resolved)), exp(add(all(calmLogMean), times(ratio, resolved)))),
    );
  }
}

export function lognormalStep(
  bytes: usize,
  past: usize,
  logSpots: usize,
  normals: usize,
  sideNormals: usize,
  ownNormals: usize,
  moves: usize,
  variances: usize,
  loading: f32,
  sideLoading: f32,
  mainLogMean: f32,
  mainVolShare: f32,
  calmLogMean: f32,
  calmVolShare: f32,
  ratio: f32,
  elasticity: f32,
  rho: f32,
): void {
  for (let at: usize = 0; at < bytes; at += 16) {
    const normal = v128.load(normals + at);
    const now = add(times(loading, normal), times(sideLoading, v128.load(sideNormals + at)));
    const resolved = add(v128.load(past + at), now);
    const local = times(elasticity, v128.load(logSpots + at));
    const main = exp(add(add(all(mainLogMean), local), resolved));
    const calm = exp(add(add(all(calmLogMean), local), times(ratio, resolved)));
    const mainPart = times(mainVolShare, main);
    const calmPart = times(calmVolShare, calm);
    const squaredVol = atLeast(add(mainPart, calmPart), 1e-30);
    const vol = f32x4.sqrt(squaredVol);
    // The vol depends on the normal that it multiplies. By Stein's lemma, its derivative centres their product.
    const centre = f32x4.div(times(loading / 2, add(mainPart, times(ratio, calmPart))), vol);
    const variance = add(main, calm);
    const own = f32x4.sqrt(atLeast(sub(variance, times(rho * rho, add(squaredVol, mul(centre, centre)))), 0));
    v128.store(variances + at, variance);
    v128.store(moves + at, add(times(rho, sub(mul(vol, normal), centre)), mul(own, v128.load(ownNormals + at))));
  }
}
