/** The particles' side of local-stochastic vol. The nodes are even in k / (width + |k|), for k = ln(S/F). */
import { add, all, exp, lookUp, mul, sub, times } from '../../math/simd/vector';

/** Where k lies among the nodes: at 0 on the first, at 1 on the second, and at twice `middle` on the last. */
function positionOf(k: v128, width: f32, middle: f32): v128 {
  return add(all(middle), f32x4.div(times(middle, k), add(all(width), f32x4.abs(k))));
}

function addTo(address: usize, value: f32): void {
  store<f64>(address, load<f64>(address) + (value as f64));
}

/**
 * Adds up five doubles for each cell between two nodes: its paths, their spots, their variances, how far across it
 * they lie, and that times their variances. `scratch` has room for eight numbers.
 */
export function tally(
  bytes: usize,
  logSpots: usize,
  variances: usize,
  sums: usize,
  scratch: usize,
  width: f32,
  middle: f32,
): void {
  for (let at: usize = 0; at < bytes; at += 16) {
    const k = v128.load(logSpots + at);
    v128.store(scratch, positionOf(k, width, middle));
    v128.store(scratch + 16, exp(k));
    for (let lane: usize = 0; lane < 16; lane += 4) {
      const position = load<f32>(scratch + lane);
      const cell = position as i32;
      const across = position - (cell as f32);
      const variance = load<f32>(variances + at + lane);
      const row = sums + 40 * cell;
      addTo(row, 1);
      addTo(row + 8, load<f32>(scratch + 16 + lane));
      addTo(row + 16, variance);
      addTo(row + 24, across);
      addTo(row + 32, across * variance);
    }
  }
}

/** Multiplies the coming step's vol by the leverage, which is linear between its `values` at the nodes, and adds `shift` to its move. */
export function applyLeverage(
  bytes: usize,
  logSpots: usize,
  moves: usize,
  variances: usize,
  values: usize,
  width: f32,
  middle: f32,
  shift: f32,
): void {
  for (let at: usize = 0; at < bytes; at += 16) {
    const position = positionOf(v128.load(logSpots + at), width, middle);
    const cell = f32x4.floor(position);
    const factor = lookUp(values, cell, sub(position, cell));
    v128.store(moves + at, add(mul(factor, v128.load(moves + at)), all(shift)));
    v128.store(variances + at, mul(mul(factor, factor), v128.load(variances + at)));
  }
}
