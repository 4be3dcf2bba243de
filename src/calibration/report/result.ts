import { sum } from 'd3-array';
import { InputError } from '../../errors';
import type { Network } from '../../network/network';
import { describeArbitrage, modelArbitrage } from '../../pricing/arbitrage';
import { diagnose } from './diagnostics';
import type { Settled } from '../rounds/settle';
import { measureMisfits } from '../quotes/misfit';
import type { Problem } from '../problem';
import type { Fit, Flag, Misfit } from '../types';
import { baseWeights } from '../quotes/weights';

/** A fit is poor when its error is over this share of the quotes' mean vol, weighted as the error is. */
const POOR_FIT_SHARE = 0.1;

/** It goes by the default weights whatever the fit's were, so that the same smiles always get the same verdict. */
function isPoor({ expiries, base, isPlain }: Problem, vols: readonly Float64Array[], misfit: Misfit): boolean {
  const weights = isPlain ? baseWeights(expiries, false) : base;
  const { error } = isPlain ? measureMisfits(expiries, weights, vols, false).total : misfit;
  let [weighted, total] = [0, 0];
  expiries.forEach(({ mid }, slice) => {
    for (let i = 0; i < mid.length; i++) {
      weighted += weights[slice][i] * mid[i];
      total += weights[slice][i];
    }
  });
  return error > (POOR_FIT_SHARE * weighted) / total;
}

export async function describeFit(settled: Settled): Promise<Omit<Fit, 'elapsedMs'>> {
  const { problem, space, descent, point, priced, violations } = settled;
  const { model, expiries, base } = problem;
  const vols = priced.map((strip) => strip.vols);
  const { total: misfit, byExpiry } = measureMisfits(expiries, base, vols, problem.isPlain);
  const slices = byExpiry.map((own, i) => ({ T: expiries[i].T, rmse: own.rmse, misfit: own, vols: vols[i] }));
  const exact = sum(priced, ({ vols, exact }) =>
    exact.includes(1) ? sum(vols, (vol, i) => (vol > 0 ? exact[i] : 0)) : 0,
  );
  const quotes = { used: misfit.counts.priced, exact, leftOut: misfit.counts.unpriced };
  if (quotes.used === 0) throw new InputError('cannot-price', `every quote lies outside what ${model.label} can price`);

  const { standardErrors, flags } = diagnose(problem, space, descent);
  const stopReason = descent.stopReason!;
  const flag = (code: Flag['code'], message: string): number => flags.push({ code, message });
  if (stopReason === 'stalled' || stopReason === 'max-iterations') {
    flag('not-converged', `The fit stopped before it converged (${stopReason}): a better one may exist.`);
  }
  if (quotes.exact > 0 && problem.network) {
    flag(
      'outside-network',
      `${quotes.exact} quotes lie outside the network’s domain, so the exact pricer priced them.`,
    );
  }
  if (quotes.leftOut > 0)
    flag('left-out', `${quotes.leftOut} quotes lie where ${model.label} has no reliable price, and were left out.`);
  if (problem.atDomainEdge(point).length > 0) {
    flag('outside-network', 'The edge of the network’s domain held the fit back: the model itself may fit better.');
  }
  if (isPoor(problem, vols, misfit)) {
    flag(
      'poor-fit',
      `${model.label} misses these quotes by over a tenth of their vol: its parameters say little about them.`,
    );
  }
  const vix = await problem.vix?.describe(point, misfit);
  if (problem.vix?.contradict(expiries)) {
    flag('poor-fit', 'The VIX futures lie far from the index’s vols. Are both chains of the same moment?');
  }
  if (violations.length > 0) flag('arbitrage', describeArbitrage(violations));
  return {
    model: model.id,
    ...point,
    rmse: misfit.rmse,
    misfit,
    standardErrors,
    stopReason,
    flags,
    quotes,
    slices,
    ...(vix && { vix }),
    evaluations: problem.evaluations,
    backend: (await problem.network?.layers())?.backend,
  };
}

/** The fit, with a flag if its surface has static arbitrage. The check takes longer than a fit, so it is a step apart. */
export async function withArbitrageCheck(network: Network, fit: Fit): Promise<Fit> {
  const violations = await modelArbitrage(network, fit.params, fit.curve);
  const flags = fit.flags.filter(({ code }) => code !== 'arbitrage');
  if (violations.length > 0) flags.push({ code: 'arbitrage', message: describeArbitrage(violations) });
  return { ...fit, flags };
}
