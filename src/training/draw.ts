/** Random parameters, curves, maturities and strikes: the random grids that networks learn from. */
import { mean, range } from 'd3-array';
import type { Point } from '../calibration/search/space';
import { forwardVariance, lowestPoint, totalVariance, type Curve } from '../curves/curve';
import { PAPER_TIMES } from '../curves/parameters';
import { type Params, valueAtShare } from '../math/parameter';
import type { Random } from '../math/random';
import type { Model } from '../models/model';
import type { Strip } from '../surface/vol-surface';
import { ExpiryInputs } from '../network/inputs';
import { curveFor, takesCurve } from '../models/own-curve';

const HOUR = 1 / (365 * 24);
/** Maturities come from these buckets, as in the paper, but from an hour to ten years. */
const BUCKET_EDGES = [HOUR, 1 / 365, 0.01, 0.03, 0.09, 0.2, 0.5, 1, 2, 4, 10];
/** The share of grids drawn from the far ends of the ranges instead of from where markets lie. */
const EXTREME_SHARE = 0.25;
/** Listed strikes mostly lie in this range of z = ln(K/F)/√w. */
const LISTED = { zMin: -8, zMax: 4 };
/** The share of grids with a jagged curve, for a model that takes a curve. */
const JAGGED_SHARE = 0.45;
const EXPIRIES_PER_GRID = 3;

/** A range of z = ln(K/F)/√w. */
type StrikeRange = Pick<Model['limits'], 'zMin' | 'zMax'>;

/** The expiries of a grid, which has no strikes yet. */
interface Outline extends Point {
  readonly times: readonly number[];
  readonly reach: StrikeRange;
}

/** Fits often end on a bound, and smiles change fastest there, so a third of the draws crowd towards the ends. */
export function drawParams(model: Model, random: Random, extreme: boolean): Params {
  const entries = model.parameters.map((parameter) => {
    const share = random.uniform() < 1 / 3 ? Math.sin(random.uniform(0, Math.PI / 2)) ** 2 : random.uniform();
    return [parameter.name, valueAtShare(extreme ? { ...parameter, logScale: false } : parameter, share)];
  });
  return Object.fromEntries(entries);
}

function drawParametric(random: Random, level: number): Curve {
  for (;;) {
    const spread = random.uniform(0, 1.2);
    const [beta0, start] = [0, 0].map(() => level * Math.exp(spread * random.normal()));
    const beta2 = level * spread * 2 * (random.normal() + 0.3);
    const [tau1, tau2] = [random.logUniform(0.001, 3), random.logUniform(0.001, 0.5)];
    const curve: Curve = { kind: 'parametric', beta0, beta1: start - beta0, beta2, tau1, tau2 };
    if (lowestPoint(curve).level > 0.002 * level) return curve;
  }
}

/** The level drifts, with noise. Now and then a step holds almost no variance, as happens in fits to close expiries. */
function drawSteps(random: Random, level: number, times: readonly number[]): Curve {
  const drift = (random.uniform(0, 1.3) / Math.sqrt(times.length)) * 1.2;
  const [noise, gaps] = [random.uniform(0, 0.9), random.uniform() < 0.3 ? 0.1 : 0];
  let walk = 0;
  const logs = times.map(() => (walk += drift * random.normal()) + noise * random.normal());
  const centre = mean(logs)!;
  const levels = logs.map(
    (log) => level * Math.exp(log - centre) * (random.uniform() < gaps ? random.logUniform(0.002, 0.3) : 1),
  );
  return { kind: 'piecewise', times, levels };
}

/** Draws times that are spaced like listed expiries. */
function drawListedTimes(random: Random): number[] {
  const times = [random.logUniform(HOUR, 0.05)];
  const density = random.logUniform(0.15, 1.5);
  while (times.at(-1)! < 10) times.push(times.at(-1)! * Math.exp(density * random.uniform(0.05, 1)));
  return times;
}

export function drawCurve(random: Random, extreme: boolean): Curve {
  const level = extreme ? random.logUniform(0.002, 2.6) : 0.055 * Math.exp(random.normal());
  const kind = random.uniform();
  if (kind < 0.12) return { kind: 'flat', level };
  if (kind < 0.47) return drawParametric(random, level);
  return drawSteps(random, level, kind < 0.72 ? PAPER_TIMES : drawListedTimes(random));
}

/** A curve that falls from a vol of up to 110% to an ordinary one, in noisy steps. */
export function drawCrisisCurve(random: Random): Curve {
  const [start, end] = [random.uniform(0.35, 1.1) ** 2, random.uniform(0.15, 0.4) ** 2];
  const [tau, noise] = [random.logUniform(0.03, 0.6), random.uniform(0, 0.8)];
  const times = drawListedTimes(random);
  const levels = times.map((time) => (end + (start - end) * Math.exp(-time / tau)) * Math.exp(noise * random.normal()));
  return { kind: 'piecewise', times, levels };
}

export function drawExpiry(random: Random, curve: Curve, extreme: boolean): number {
  const bucket = random.index(BUCKET_EDGES.length - 1);
  const T =
    extreme && random.uniform() < 0.5
      ? random.uniform(1, 10.5)
      : random.logUniform(BUCKET_EDGES[bucket], BUCKET_EDGES[bucket + 1]);
  // A curve with a level for each expiry is priced at its own times.
  const onStep = curve.kind === 'piecewise' && curve.times !== PAPER_TIMES && random.uniform() < 0.6;
  return (onStep && curve.times.findLast((time) => time <= T)) || T;
}

/** Draws one ln(K/F) from each of `count` slices of the range, which are narrow at the money and wide in the wings. */
export function drawStrikes(random: Random, reach: StrikeRange, curve: Curve, T: number, count: number): Float64Array {
  const knee = random.logUniform(0.25, 3);
  const [low, high] = [reach.zMin, reach.zMax].map((z) => Math.asinh(z / knee));
  const deviation = Math.sqrt(totalVariance(curve, T));
  return Float64Array.from(
    { length: count },
    (_, i) => knee * Math.sinh(low + ((high - low) * (i + random.uniform())) / count) * deviation,
  );
}

function drawUsual(model: Model, random: Random): Outline {
  const extreme = random.uniform() < EXTREME_SHARE;
  const drawn = drawParams(model, random, extreme);
  const drawnCurve = drawCurve(random, extreme);
  // A model with a curve of its own takes its two ends from the drawn one, spread a little further.
  const end = (t: number): number => forwardVariance(drawnCurve, t) * Math.exp(0.6 * random.normal());
  const params = { ...drawn, ...model.guess?.(end(0), end(10)) };
  const curve = curveFor(model, params, drawnCurve);
  const times = range(EXPIRIES_PER_GRID).map(() => drawExpiry(random, curve, extreme));
  return { params, curve, times, reach: model.limits };
}

/**
 * Draws a grid of the kind that is hardest to learn among those that users meet. Its levels jump independently, by up
 * to thirty-two times as in the paper's box, mostly under an equity's correlation. Only expiries after a jump see its effect.
 */
function drawJagged(model: Model, random: Random): Outline {
  const drawn = drawParams(model, random, false);
  // The smile's trough sharpens as ρ nears −1, so the draws crowd there.
  const params = random.uniform() < 0.8 ? { ...drawn, rho: random.logUniform(0.03, 0.5) - 1 } : drawn;
  const highest = 0.16 * Math.exp(0.8 * random.normal());
  const levels = PAPER_TIMES.map(() => highest * random.uniform(1 / 32, 1));
  const curve: Curve = { kind: 'piecewise', times: PAPER_TIMES, levels };
  const times = range(EXPIRIES_PER_GRID).map((i) =>
    i === 0 ? random.uniform(0.3, 2.5) : random.logUniform(PAPER_TIMES[0], 5),
  );
  return { params, curve, times, reach: LISTED };
}

/** One set of parameters with a few smiles. Those that fall outside the model's domain are left out. */
export function drawGrid(model: Model, random: Random, strikes: number): Point & { strips: Strip[] } {
  const draw = takesCurve(model) && random.uniform() < JAGGED_SHARE ? drawJagged : drawUsual;
  const { params, curve, times, reach } = draw(model, random);
  const inputs = new ExpiryInputs(model);
  const strips = times
    .filter((T) => !inputs.load(params, curve, T).outside)
    .map((T) => ({ T, logMoneyness: drawStrikes(random, reach, curve, T, strikes) }));
  return { params, curve, strips };
}
