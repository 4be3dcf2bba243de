/** Forwards and rates for a file with calls only, puts only, or each on its own side of the money. */
import { type Chain, percent } from '../chain/chain';
import { UnclearError } from '../errors';
import type { QuoteOptions } from '../options';
import { median } from '../statistics';
import { hasField } from '../table/layout';
import { americanFinancing } from '../../market/borrow';
import type { Financing } from '../../market/dividends';
import { grownForward, statedDividends, userYield } from './dividends';
import { fitGrowth, type GrowthFit } from './growth';
import { joiningForward, roughSpot } from './one-sided';
import { fileForward, fillForwards, needsFutures, rateOf, userForwards } from './stated';

/** Where the quotes say little, the rate is taken to be this, give or take as much again. */
const USUAL_RATE = 0.025;
/** One side of a real chain gives a rate that is off by about this, however well it fits. */
const RATE_BIAS = 0.007;
/** How far off at-the-money vols may be without a question, and where the user accepts a rough rate. */
const [TOLERANCE, ROUGH_TOLERANCE] = [0.005, 0.02];
/** What the file states stands unless freeing it lowers the misfit by this: about three standard errors. */
const CONTRADICTION = 4.5;
const WEEK = 7 / 365;

/** The largest error in an at-the-money vol that comes from the doubt in the forwards. */
function volError(terms: readonly number[], fit: GrowthFit, rateBias: number): number {
  // A forward that is off by x moves the vol by x √(π/2) / √T. Any doubt would be too much for an expiry hours away.
  const errors = terms.map((T) => Math.hypot(fit.error(T), rateBias * T) * Math.sqrt(Math.PI / 2 / Math.max(T, WEEK)));
  return errors.reduce((most, error) => Math.max(most, error), 0);
}

function question(setting: 'rate' | 'spot', error: number): UnclearError {
  const size = error < 0.2 ? ` Without it, vols could be off by ${(100 * error).toFixed(1)} points.` : '';
  const message = `No strike has both a call and a put, so the quotes do not determine the forward: it needs the ${setting}.${size}`;
  return new UnclearError('no-forward', message, setting);
}

export function forwardsWithoutParity(chain: Chain, american: boolean, options: QuoteOptions): Financing[] {
  const { series, spot, assumptions } = chain;
  const given = userForwards(chain, options);
  const listed = statedDividends(chain, options);
  const dividends = listed ?? [];
  const statedRate = median(series.map((each) => rateOf(each, options)));
  const statedYield = userYield(options) ?? (listed ? 0 : median(series.map((each) => each.yield)));
  const [hasRate, hasYield] = [statedRate, statedYield].map((value) => !Number.isNaN(value));
  const stated = series.map((each, i) => given[i] || fileForward(each));
  let known = series.map((each, i) => stated[i] || joiningForward(each, statedRate || 0));
  const isJoined = known.some((forward, i) => forward && !stated[i]);
  if (known.filter(Boolean).length > (spot ? series.length / 2 : 0)) {
    known = fillForwards(chain, known, statedRate - (statedYield || 0));
  } else if (chain.underlying === 'VIX') throw needsFutures();
  const open = series.filter((_, i) => !known[i]).map(({ T }) => T);

  // A file's spot may be a day stale. What the user or a column of rates states is held fixed.
  const start = { spot: spot || roughSpot(series), rate: hasRate ? statedRate : USUAL_RATE, yield: statedYield || 0 };
  const doubt = {
    spot: options.spot ? 0 : spot ? 0.005 : 1,
    rate: hasRate ? 0 : USUAL_RATE,
    yield: hasYield ? 0 : 0.02,
  };
  const smiles = series.map((each, i) => ({ series: each, forward: known[i], rate: rateOf(each, options) }));
  const free = fitGrowth(smiles, start, doubt, dividends, american);
  const error = volError(open, free, hasRate ? 0 : RATE_BIAS);
  const nearError = volError(open.slice(0, 1), free, 0);
  if (!(hasRate && spot) && !(error < (options.roughRate || hasRate ? ROUGH_TOLERANCE : TOLERANCE))) {
    throw question(hasRate || (!spot && nearError > ROUGH_TOLERANCE) ? 'spot' : 'rate', error);
  }
  // A title's spot may be from another moment than the quotes, and near the money they cannot show it.
  const isFromTitle = !options.spot && !hasField(chain.layout, 'spot');
  if (isFromTitle && nearError > ROUGH_TOLERANCE) throw question('spot', nearError);
  // The file's spot, and a yield of nothing, stand unless the quotes contradict them.
  let growth = free;
  const isNear = (name: 'spot' | 'yield', gap: number) => doubt[name] > 0 && Math.abs(gap) < 4 * growth.doubt[name];
  const hold = (name: 'spot' | 'yield') => {
    const trial = fitGrowth(smiles, start, { ...doubt, [name]: 0 }, dividends, american);
    if (trial.misfit < growth.misfit + CONTRADICTION) [growth, doubt[name]] = [trial, 0];
  };
  if (open.length > 0 && spot && hasRate) {
    if (isNear('spot', Math.log(growth.spot / spot))) hold('spot');
    if (isNear('yield', growth.yield)) hold('yield');
  }

  if (open.length > 0) chain.spot = +growth.spot.toPrecision(9);
  const source =
    open.length > 0
      ? `forwards from a spot of ${growth.spot.toPrecision(6)}, a dividend yield of ${percent(Math.abs(growth.yield) < 1e-6 ? 0 : growth.yield)} and`
      : `${isJoined ? 'each forward where the put and call vols meet' : 'the forwards as given'}, and`;
  assumptions.push(`No strike has both a call and a put: took ${source} a rate of ${percent(growth.rate)}.`);
  if (!hasRate) assumptions.push('Without parity the rate is only a rough one.');
  if (error > TOLERANCE) {
    const wanted = [!hasRate && 'rate', !options.spot && 'spot', !hasYield && 'dividends'].filter(Boolean).join(', ');
    assumptions.push(
      `At-the-money vols may be off by ${(100 * error).toFixed(1)} points. To be sure of them, set these: ${wanted}.`,
    );
  }

  const terms = series.map((each, i) => {
    const { T } = each;
    const own = rateOf(each, options);
    const rate = Number.isNaN(own) ? growth.rate : own;
    const q = userYield(options) ?? (Number.isNaN(each.yield) ? growth.yield : each.yield);
    const forward = known[i] || grownForward(growth.spot, T, rate, q, dividends);
    return { T, forward, rate };
  });
  return american ? terms.map(americanFinancing(terms, { ...chain, dividends })) : terms;
}
