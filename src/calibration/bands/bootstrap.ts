/**
 * How much of a fit the quotes leave open. Each refit draws the quotes anew within their spreads, and draws the choices
 * that a user could as well have made otherwise: how to weigh them, how far into the wings to go, and which expiries
 * count most. Where the model misses the quotes, those choices move a fit far more than the spreads do.
 */
import { quantile, range, sum } from 'd3-array';
import { InputError } from '../../errors';
import { findEvents, type MarketEvent } from '../../market/events';
import { Random } from '../../math/random';
import { quickExp } from '../../math/tabulated';
import { checkCase } from '../../models/check';
import type { Strip } from '../../surface/vol-surface';
import type { Network } from '../../network/network';
import { priceByNetwork } from '../../pricing/price';
import type { Surface } from '../../market/surface';
import { sideBySide } from '../side-by-side';
import { type ExpiryQuotes, prepareExpiries } from '../quotes/expiry-quotes';
import { neighbours } from '../search/pilot';
import { movedAlike, type Pool, poolOf, withSteps } from './pooling';
import { Problem } from '../problem';
import { FitSpace, type Point } from '../search/space';
import { MAX_STARTS, type CalibrationOptions } from '../types';
import { baseWeights, normalise, weightsAtFit } from '../quotes/weights';
import { stripExpiries } from '../quotes/variance-swap';
import { settle } from '../rounds/settle';
import { VixQuotes } from '../vix/vix-quotes';

/**
 * Noise alone lets a refit lower its error by half the ratio of parameters to quotes. It stops when a step would gain
 * less than this share of that ratio, or of the largest ratio where there are few quotes.
 */
const TOLERANCE = { share: 0.15, largestRatio: 0.1 };
const TAIL = 0.05;
/** A chain with over twice so many expiries is pooled onto these few. */
const POOLS = 8;
/** A draw's weights fade out beyond a number of deviations from the forward, which lies in this range. */
const REACH = [1.5, 200] as const;

/** All but `seed` and `signal` must be those that the fit was made with. */
export interface BootstrapOptions extends Pick<
  CalibrationOptions,
  'curve' | 'weights' | 'fixed' | 'eventDates' | 'vix' | 'vixWeight' | 'clock' | 'seed' | 'signal'
> {
  /** Default 200. */
  readonly draws?: number;
  /** Called with the share of the draws that is done. */
  readonly onProgress?: (done: number) => void;
}

/** The 5% and 95% points of the draws, widened to the first two where those lie beyond them. */
export interface Band<T> {
  readonly low: T;
  readonly high: T;
}

export interface Bootstrap {
  /** The first is the fit itself, and the second the fit under the other choice of weights. */
  readonly draws: readonly Point[];
  /** By the names that `fixed` takes. */
  readonly bands: Readonly<Record<string, Band<number>>>;
}

function bandOf(values: readonly number[]): Band<number> {
  if (values.includes(NaN)) return { low: NaN, high: NaN };
  const held = values.slice(0, 2);
  return { low: Math.min(...held, quantile(values, TAIL)!), high: Math.max(...held, quantile(values, 1 - TAIL)!) };
}

/** One draw's weights and misses at each pool's quotes. */
function drawQuotes(
  pools: readonly Pool[],
  expiries: number,
  random: Random,
): Record<'weights' | 'misses', Float64Array[]> {
  // The power runs from equal weights to the default ones, and crowds towards both, which are what users choose.
  const power = Math.sin(random.uniform(0, Math.PI / 2)) ** 2;
  const reach = random.logUniform(...REACH);
  // Exponential shares are Rubin's Bayesian bootstrap, over whole expiries, whose quotes a model misses together.
  const shares = range(expiries).map(() => -Math.log(random.uniform()));
  const [weights, misses] = [0, 0].map(() => pools.map(({ quotes }) => new Float64Array(quotes.mid.length)));
  pools.forEach(({ bins }, i) => {
    for (const { expiry, place, count, z, logWeight, miss, noise } of bins) {
      const square = (z * z) / (reach * reach);
      const weight = (shares[expiry] * count * quickExp(power * logWeight)) / (1 + square * square * square);
      weights[i][place] += weight;
      misses[i][place] += weight * (miss + noise * random.normal());
    }
    weights[i].forEach((weight, place) => (misses[i][place] /= weight));
  });
  return { weights, misses };
}

export async function bootstrap(
  network: Network,
  surface: Surface,
  { params, curve }: Point,
  options: BootstrapOptions = {},
): Promise<Bootstrap> {
  const { draws: count = 200, seed = 1, fixed = {}, weights, signal, onProgress } = options;
  if (!(Number.isInteger(count) && count >= 2 && count <= MAX_STARTS)) {
    throw new InputError('bad-option', `draws is ${count}: it must be a whole number from 2 to ${MAX_STARTS}`);
  }
  const expiries = prepareExpiries(surface);
  const { model } = network;
  const fit = { params, curve: checkCase(model, params, curve) };
  const isHeld = options.curve === 'variance-swap';
  const space = new FitSpace(model, isHeld ? stripExpiries(expiries) : fit.curve, fixed, expiries.at(-1)!.T, isHeld);
  const problemOf = (quotes: readonly ExpiryQuotes[], events: readonly MarketEvent[]): Problem =>
    new Problem(model, network, quotes, { curve: options.curve, weights, signal }, events, vix);
  const vix = VixQuotes.of(network, surface, { ...options, onProgress: undefined });
  await vix?.weigh(fit);

  const whole = problemOf(expiries, findEvents(surface, options.eventDates));
  const priced = await whole.price(fit);
  whole.weigh(priced);
  whole.handOver(fit, priced);
  await whole.solve(space, [fit], Infinity);

  async function underOtherWeights(): Promise<Point> {
    const other = { curve: options.curve, weights: weights === 'equal' ? 'spread' : 'equal', signal } as const;
    const ownVix = VixQuotes.of(network, surface, { ...options, ...other, onProgress: undefined });
    const problem = new Problem(model, network, expiries, other, whole.events, ownVix);
    problem.continueFrom(whole);
    problem.weigh(priced);
    await ownVix?.weigh(fit);
    return (await settle(network, problem, space, [fit])).point;
  }

  // A step that is held must keep its own expiry.
  const hasOwnSteps = !isHeld && (fit.curve.kind === 'adjusted' || options.curve === 'per-expiry');
  const isPooled =
    expiries.length > 2 * POOLS && !(hasOwnSteps && Object.keys(fixed).some((name) => /^(factor|level)/.test(name)));
  const vols = priced.map((strip) => strip.vols);
  const defaults = weightsAtFit(expiries, baseWeights(expiries, false), vols, false);
  const pools = neighbours(whole, isPooled ? POOLS : Infinity)
    .map((members) => poolOf(members, expiries, vols, defaults))
    .filter(({ bins }) => bins.length > 0);
  const pooled = problemOf(
    pools.map(({ quotes }) => quotes),
    isPooled ? [] : whole.events,
  );
  const isCoarse = isPooled && hasOwnSteps;
  const start = isCoarse
    ? { params, curve: withSteps(fit.curve, [...new Set(pooled.expiries.map(({ T }) => T))]) }
    : fit;
  const ownSpace = isCoarse ? new FitSpace(model, start.curve, fixed, pooled.expiries.at(-1)!.T) : space;
  const centre = await pooled.price(start);
  pooled.handOver(start, centre);
  pooled.lastCost = whole.lastCost;

  const ratio = space.size / sum(whole.targets, (target) => target.vols.length);
  const tolerance = TOLERANCE.share * Math.min(ratio, TOLERANCE.largestRatio);
  const knownFits = [fit, await underOtherWeights()];
  let done = knownFits.length;
  const refit = async (draw: number): Promise<Point> => {
    if (draw < knownFits.length) return knownFits[draw];
    const { weights, misses } = drawQuotes(pools, expiries.length, new Random(seed, draw));
    const drawn = misses.map((own, i) => own.map((miss, place) => centre[i].vols[place] + miss || 0));
    const problem = pooled.withVols(
      normalise(weights.map((own, i) => own.map((weight, place) => (drawn[i][place] ? weight : 0)))),
      drawn,
    );
    const point = ownSpace.decode((await problem.solve(ownSpace, [start], tolerance)).point);
    onProgress?.(++done / count);
    return isCoarse ? { ...point, curve: movedAlike(fit.curve, start.curve, point.curve) } : point;
  };
  const draws = await sideBySide(range(count), refit);
  const values = draws.map((draw) => space.values(draw));
  const bands = space.parameters.map(({ name }, i) => [name, bandOf(values.map((row) => row[i]))]);
  return { draws, bands: Object.fromEntries(bands) };
}

/** The band of the draws' vols at each point, which holds the first two draws'. It is NaN where a draw leaves the network's domain. */
export async function smileBands(
  network: Network,
  draws: readonly Point[],
  strips: readonly Strip[],
): Promise<Band<Float64Array>[]> {
  const priced = await Promise.all(draws.map(({ params, curve }) => priceByNetwork(network, params, curve, strips)));
  return strips.map(({ logMoneyness }, strip) => {
    const bands = Array.from(logMoneyness, (_, i) => bandOf(priced.map((vols) => vols[strip][i])));
    return { low: Float64Array.from(bands, ({ low }) => low), high: Float64Array.from(bands, ({ high }) => high) };
  });
}
