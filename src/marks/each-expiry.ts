import { groups } from 'd3-array';
import type { Market } from '../market/surface';
import { splineGridOf } from './spline-grid';
import type { Marks } from './marks';
import { marksOf } from './result';
import { Solver } from './solve';

/**
 * Marks for options on the VIX. Each expiry is on a future of its own, so no calendar spread ties one to another, and
 * no model of the index gives their shape.
 */
export function markEachExpiry(market: Market): Marks {
  const began = performance.now();
  const grids = groups(market.slices, ({ T }) => T).map(([T, slices]) => {
    const grid = splineGridOf(
      slices,
      slices.map(() => ({ T, vol: () => 1 })),
    );
    return new Solver(grid).solve().grid;
  });
  const expiries = grids.flatMap((grid) => grid.expiries);
  const targets = grids.flatMap((grid, expiry) => grid.targets.map((target) => ({ ...target, expiry })));
  return { ...marksOf(market, { expiries, targets }), elapsedMs: performance.now() - began };
}
