/** The quotes' squared errors under a Fourier pricer, with derivatives by finite differences. */
import { totalVariance } from '../../curves/curve';
import type { FitSpace } from '../search/space';
import type { Target } from '../quotes/targets';
import type { Term, Trial } from './term';

/** Relative to the coordinate. It balances the pricer's 1e-9 of noise against curvature. */
const BUMP = 1e-4;

export function exactTerm(space: FitSpace, targets: readonly Target[], checkpoint: () => Promise<void>): Term {
  const { model } = space;

  async function add({ x, params, curve, equations }: Trial): Promise<void> {
    const base = await model.exact(params, curve, targets);
    const slopes = targets.map(({ logMoneyness }) => Array.from(logMoneyness, () => new Float64Array(x.length)));
    for (let p = 0; p < x.length; p++) {
      await checkpoint();
      const { point: moved, step } = space.bump(x, p, BUMP);
      const isLevel = p >= space.beforeSteps;
      const affected = [...targets.keys()].filter(
        (i) => !isLevel || totalVariance(moved.curve, targets[i].T) !== totalVariance(curve, targets[i].T),
      );
      const smiles = await model.exact(
        moved.params,
        moved.curve,
        affected.map((i) => targets[i]),
      );
      affected.forEach((i, at) =>
        smiles[at].vols.forEach((vol, node) => (slopes[i][node][p] = (vol - base[i].vols[node]) / step || 0)),
      );
    }
    targets.forEach(({ vols, weights }, i) =>
      base[i].vols.forEach((vol, node) => equations.add(vol - vols[node], weights[node], slopes[i][node])),
    );
  }

  return async (trials) => {
    if (targets.length > 0) for (const trial of trials) await add(trial);
  };
}
