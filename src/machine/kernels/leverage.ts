/** The particles' side of local-stochastic vol. */
import { add, all, exp, lookUp, mul, sub, times } from '../../math/simd/vector';
import { ACROSS, CELLS, MIDDLE, PATHS, SHIFT, SPOTS, SUMS, VARIANCES, VARIANCES_ACROSS } from './leverage-table';

/** Where k lies among the nodes: at 0 on the first, at 1 on the second, and at `CELLS` on the last. */
function positionOf(k: v128, width: f32): v128 {
  return add(all(MIDDLE as f32), f32x4.div(times(MIDDLE as f32, k), add(all(width), f32x4.abs(k))));
}

/** @processor */
function addTo(address: usize, value: f32): void {
  store<f64>(address, load<f64>(address) + (value as f64));
}

/** Adds up the `SUMS` of each cell. @processor */
export function tally(bytes: usize, logSpots: usize, variances: usize, sums: usize, scratch: usize, width: f32): void {
  for (let i: usize = 0; i < SUMS * (CELLS + 1); i++) store<f64>(sums + 8 * i, 0);
  for (let at: usize = 0; at < bytes; at += 16) {
    const k = v128.load(logSpots + at);
    v128.store(scratch, positionOf(k, width));
    v128.store(scratch + 16, exp(k));
    for (let lane: usize = 0; lane < 16; lane += 4) {
      const position = load<f32>(scratch + lane);
      const cell = position as usize;
      const across = position - (cell as f32);
      const variance = load<f32>(variances + at + lane);
      const row = sums + 8 * SUMS * cell;
      addTo(row + 8 * PATHS, 1);
      addTo(row + 8 * SPOTS, load<f32>(scratch + 16 + lane));
      addTo(row + 8 * VARIANCES, variance);
      addTo(row + 8 * ACROSS, across);
      addTo(row + 8 * VARIANCES_ACROSS, across * variance);
    }
  }
}

/** Multiplies the coming step's vol by the leverage, which is linear between its `values` at the nodes, and shifts its move. */
export function applyLeverage(
  bytes: usize,
  logSpots: usize,
  moves: usize,
  variances: usize,
  values: usize,
  width: f32,
): void {
  for (let at: usize = 0; at < bytes; at += 16) {
    const position = positionOf(v128.load(logSpots + at), width);
    const cell = f32x4.floor(position);
    const factor = lookUp(values, cell, sub(position, cell));
    v128.store(moves + at, add(mul(factor, v128.load(moves + at)), all(load<f32>(values + 4 * SHIFT))));
    v128.store(variances + at, mul(mul(factor, factor), v128.load(variances + at)));
  }
}
