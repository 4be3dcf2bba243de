/** One step's leverage, from the particles' sums: L² is the surface's local variance over E[V | S]. */
import {
  ACROSS,
  CELLS,
  MIDDLE,
  PATHS,
  SHIFT,
  SPOTS,
  SUMS,
  TARGETS,
  VARIANCES,
  VARIANCES_ACROSS,
} from './leverage-table';

/** A node's E[V | S] leans on its inner neighbour's with the weight of so many paths. */
const NEIGHBOUR_PATHS: f64 = 2;
/**
 * Steps of finite length leave the paths' smile beside the surface, and by far more when its vol of vol is high. So each step also makes
 * up the total variance that the paths' options lack: half of it where so many paths lie beyond their strike, and more with more.
 */
const TAIL_PATHS: f64 = 100;
/** That changes a step's local variance by at most this factor. */
const MOST_CATCH_UP: f64 = 10;

function sumOf(sums: usize, cell: usize, column: usize): f64 {
  return load<f64>(sums + 8 * (SUMS * cell + column));
}

function totalOf(sums: usize, column: usize): f64 {
  let total: f64 = 0;
  for (let cell: usize = 0; cell <= CELLS; cell++) total += sumOf(sums, cell, column);
  return total;
}

/** A node's share of a sum over the cells beside it. `across` is the column of the part that goes to the upper node. */
function shareOf(sums: usize, node: usize, whole: usize, across: usize): f64 {
  let share = sumOf(sums, node, whole) - sumOf(sums, node, across);
  if (node > 0) share += sumOf(sums, node - 1, across);
  return share;
}

function targetOf(targets: usize, node: usize, column: usize): f64 {
  return load<f32>(targets + 4 * (TARGETS * node + column)) as f64;
}

/** `locals` is room for each node's local variance, which is negative where the surface has none. */
export function fitLeverage(sums: usize, targets: usize, locals: usize, values: usize): void {
  const count = totalOf(sums, PATHS);
  const meanSpot = totalOf(sums, SPOTS) / count;
  store<f32>(values + 4 * SHIFT, -Math.log(meanSpot) as f32);

  let below: f64 = 0;
  let spotsBelow: f64 = 0;
  for (let node: usize = 0; node <= CELLS; node++) {
    const growth = targetOf(targets, node, 0);
    const densityRatio = targetOf(targets, node, 1);
    const strike = targetOf(targets, node, 2);
    const wanted = targetOf(targets, node, 3);
    const delta = targetOf(targets, node, 4);
    const perVega = targetOf(targets, node, 5);
    // The error in the paths' mean is noise, which a delta hedge takes out of the put's price.
    const put = (below * strike - spotsBelow) / count + delta * (meanSpot - 1);
    const beyond = Math.min(below, count - below);
    const lack = (beyond / (beyond + TAIL_PATHS)) * (wanted - put) * perVega;
    const caughtUp = Math.min(MOST_CATCH_UP * growth, Math.max(growth / MOST_CATCH_UP, growth + lack));
    store<f32>(locals + 4 * node, (caughtUp / densityRatio) as f32);
    below += sumOf(sums, node, PATHS);
    spotsBelow += sumOf(sums, node, SPOTS);
  }

  for (let isUp: usize = 0; isUp < 2; isUp++) {
    let expected = totalOf(sums, VARIANCES) / count;
    let local: f64 = 0;
    for (let distance: usize = 0; distance <= MIDDLE; distance++) {
      const node = MIDDLE - distance + 2 * isUp * distance;
      expected =
        (shareOf(sums, node, VARIANCES, VARIANCES_ACROSS) + NEIGHBOUR_PATHS * expected) /
        (shareOf(sums, node, PATHS, ACROSS) + NEIGHBOUR_PATHS);
      if (load<f32>(locals + 4 * node) >= 0) local = load<f32>(locals + 4 * node) as f64;
      let leverage: f64 = 0;
      if (expected > 1e-30) leverage = Math.sqrt(local / expected);
      store<f32>(values + 4 * node, leverage as f32);
    }
  }
}
