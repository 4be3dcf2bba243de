/**
 * How much of a fit the quotes leave open. Each refit draws the quotes anew within their spreads, and draws the choices
 * that a user could as well have made otherwise: how to weigh them, how far into the wings to go, and which expiries
 * count most. Where the model misses the quotes, those choices move a fit far more than the spreads do.
 */
import { quantile, sum } from 'd3-array';
import { InputError } from '../errors';
import { findEvents } from '../market/events';
import { Random } from '../math/random';
import { checkCase } from '../models/check';
import type { Strip } from '../surface/vol-surface';
import type { Network } from '../network/network';
import { priceByNetwork } from '../pricing/price';
import type { Surface } from '../market/surface';
import { lineariser, shared } from './linearise/linearise';
import { type ExpiryQuotes, prepareExpiries } from './expiry-quotes';
import { Problem } from './problem';
import { FitSpace, type Point } from './space';
import { MAX_STARTS, type CalibrationOptions } from './types';
import { baseWeights, normalise, weightsAtFit } from './weights';
import { VixQuotes } from './vix-quotes';

/**
 * Noise alone lets a refit lower its error by half the ratio of parameters to quotes. It stops when a step would gain
 * less than this share of that ratio, or of the largest ratio where there are few quotes.
 */
const TOLERANCE = { share: 0.15, largestRatio: 0.1 };
const TAIL = 0.05;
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

/** The 5% and 95% points of the draws, widened to the fit where it lies beyond them. */
export interface Band<T> {
  readonly low: T;
  readonly high: T;
}

export interface Bootstrap {
  /** The first is the fit itself. */
  readonly draws: readonly Point[];
  /** By the names that `fixed` takes. */
  readonly bands: Readonly<Record<string, Band<number>>>;
}

function bandOf(values: readonly number[]): Band<number> {
  if (values.includes(NaN)) return { low: NaN, high: NaN };
  const [fit] = values;
  return { low: Math.min(fit, quantile(values, TAIL)!), high: Math.max(fit, quantile(values, 1 - TAIL)!) };
}

/** Uniform over a spread's width about each mid. A mid price's vol is not halfway between the bid's and the ask's. */
function drawVols({ bid, mid, ask }: ExpiryQuotes, random: Random): Float64Array {
  const vols = new Float64Array(mid.length);
  for (let i = 0; i < vols.length; i++) vols[i] = mid[i] + (ask[i] - bid[i]) * (random.uniform() - 0.5);
  return vols;
}

/** `logWeights` are the logarithms of the default weights. A quote that has none there gets none here. */
function drawWeights(
  expiries: readonly ExpiryQuotes[],
  logWeights: readonly Float64Array[],
  random: Random,
): Float64Array[] {
  // The power runs from equal weights to the default ones, and crowds towards both, which are what users choose.
  const power = Math.sin(random.uniform(0, Math.PI / 2)) ** 2;
  const reach = random.logUniform(...REACH);
  return normalise(
    expiries.map(({ T, atmVol, logMoneyness }, slice) => {
      // Exponential shares are Rubin's Bayesian bootstrap, over whole expiries, whose quotes a model misses together.
      const share = -Math.log(random.uniform());
      const scale = 1 / (reach * atmVol * Math.sqrt(T));
      const weights = new Float64Array(logMoneyness.length);
      for (let i = 0; i < weights.length; i++) {
        const square = (scale * logMoneyness[i]) ** 2;
        weights[i] = (share * Math.exp(power * logWeights[slice][i])) / (1 + square * square * square) || 0;
      }
      return weights;
    }),
  );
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
  const space = new FitSpace(model, fit.curve, fixed, expiries.at(-1)!.T, options.curve === 'variance-swap');
  const linearise = shared(lineariser(network));

  // One problem at the mids shows what the refits inherit: the expiries for the exact pricer, and the cost.
  const centre = new Problem(
    model,
    { network, linearise },
    expiries,
    { curve: options.curve, weights, signal },
    findEvents(surface, options.eventDates),
    VixQuotes.of(model, surface, { ...options, onProgress: undefined }),
  );
  const priced = await centre.price(fit);
  centre.weigh(priced);
  centre.vix?.weigh(fit);
  centre.handOver(fit, priced);
  await centre.solve(space, [fit], Infinity);
  const vols = priced.map((strip) => strip.vols);
  const logWeights = weightsAtFit(expiries, baseWeights(expiries, false), vols, false).map((own) => own.map(Math.log));

  const ratio = space.size / sum(centre.targets, (target) => target.vols.length);
  const tolerance = TOLERANCE.share * Math.min(ratio, TOLERANCE.largestRatio);

  let done = 1;
  const refit = async (_: unknown, draw: number): Promise<Point> => {
    if (draw === 0) return fit;
    const random = new Random(seed, draw);
    const problem = centre.withVols(drawWeights(expiries, logWeights, random), (expiry) => drawVols(expiry, random));
    const { point } = await problem.solve(space, [fit], tolerance);
    onProgress?.(++done / count);
    return space.decode(point);
  };
  const draws = await Promise.all(Array.from({ length: count }, refit));
  const values = draws.map((draw) => space.values(draw));
  const bands = space.parameters.map(({ name }, i) => [name, bandOf(values.map((row) => row[i]))]);
  return { draws, bands: Object.fromEntries(bands) };
}

/** The band of the draws' vols at each point, which holds the first draw's. It is NaN where a draw leaves the network's domain. */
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
