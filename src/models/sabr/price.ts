/**
 * SABR's exact pricer. Scaling the forward, the strike and the vol together changes nothing, so one grid for a strike of
 * 1 prices every strike: K is read at a forward of 1/K and a vol of α K^(β − 1).
 */
import { extent, group } from 'd3-array';
import { bisect } from '../../math/bisect';
import { impliedDeviation } from '../../math/black';
import { cubicAt } from '../../math/interpolate';
import type { Params } from '../../math/parameter';
import type { Strip } from '../../surface/vol-surface';
import { type ExactSmile, reliable } from '../model';
import { boxCox, heatKernelVol, limitVol } from './expansions';
import { timeValues } from './time-value';

/** The coarse grid's sizes. The fine one has twice as many of each. */
const COARSE = { forwards: 84, vols: 60, steps: 14 };
/** The grid cannot follow a thin tail beyond this many deviations from the money. There the series is good. */
const GRID_REACH = 4.5;
/** Strikes at which the vol a lies further from α than this, as a logarithm, get a grid of their own. */
const NEAR = 1.5;
const LOW_FORWARD = 0.03;
/** Where the series is off by less than this, it needs no grid. */
const SERIES_TOLERANCE = 1e-5;
/** Extrapolation leaves about this share of the gap between the two grids. */
const BIAS_LEFT = 0.1;
/** The two grids may agree by chance, so an error is at least this share of the vol. */
const LEAST_GRID_ERROR = 3e-5;

/** About the size of the series' next term, as a share of the vol. */
function seriesError({ alpha, beta, nu }: Params, T: number, k: number): number {
  return 0.01 * (T * (nu ** 2 + nu * alpha + ((1 - beta) * limitVol({ alpha, beta, nu, rho: 0 }, k)) ** 2)) ** 2;
}

/** Nodes that are even in `stretch`, which rises and is 0 at 0. One lies at `from`, one at 0, and the last near `to`. */
function axis(from: number, to: number, stretch: (x: number) => number, count: number, fineness: number) {
  const below = Math.max(4, Math.round((count * stretch(from)) / (stretch(from) - stretch(to))));
  const gap = -stretch(from) / below;
  const length = fineness * (below + Math.max(4, Math.floor(stretch(to) / gap))) + 1;
  const place = (x: number): number => fineness * (below + stretch(x) / gap);
  const nodes = Float64Array.from({ length }, (_, i) => {
    if (i === 0 || i === fineness * below) return i === 0 ? from : 0;
    return bisect((x) => place(x) < i, from, 10 * to, 44);
  });
  return { nodes, place };
}

/** The vols of `strikes` on the coarse grid if `fineness` is 1, and on the fine one if it is 2. */
function gridVols(params: Params, T: number, strikes: readonly number[], fineness: number): (k: number) => number {
  const { alpha, beta, nu } = params;
  const [power, deviation, volOfVol] = [1 - beta, alpha * Math.sqrt(T), nu * Math.sqrt(T)];
  const [lowest, highest] = extent([0, ...strikes], (k) => -k) as [number, number];

  const margin = Math.min(4 * volOfVol + 0.15, 6.5);
  const [centre, half] = [(power * (lowest + highest)) / 2, (power * (highest - lowest)) / 2 + margin];
  const logVols = axis(-half, half, (x) => Math.asinh((3 * x) / half), COARSE.vols, fineness);

  // The forwards are placed by (F^(1 − β) − 1)/(1 − β), which moves with the vol a alone. They crowd at the strike, and
  // also where F falls to a few percent: there lie the thin tails of calls.
  const forwardAt = (x: number): number => Math.exp(power === 0 ? x : Math.log1p(Math.max(-1, power * x)) / power);
  const reach = (x: number): number => (3 + 10 * Math.min(volOfVol, 2)) * (Math.abs(boxCox(x, power)) + 2 * deviation);
  const [from, to] = [
    Math.max(-reach(lowest), boxCox(lowest - 12, power)),
    Math.min(reach(highest), boxCox(highest + 30, power)),
  ];
  const scale = 1.5 * deviation * Math.exp(-Math.min(volOfVol, 3));
  const low = (forward: number): number => 1.5 * Math.log((forward + LOW_FORWARD) / (forward + 2));
  const levels = axis(
    from,
    to,
    (x) => Math.asinh(x / scale) + low(forwardAt(Math.min(x, to))) - low(1),
    COARSE.forwards,
    fineness,
  );

  const forwards = levels.nodes.map(forwardAt);
  const vols = logVols.nodes.map((x) => alpha * Math.exp(centre + x));
  const values = timeValues(params, T, forwards, vols, fineness * COARSE.steps);
  // A node's vol over its limit at T = 0 is far smoother than its price.
  const ratioAt = (i: number, j: number): number => {
    const k = -Math.log(forwards[i]);
    const vol = impliedDeviation(k, Math.log(values[j * forwards.length + i]) + k) / Math.sqrt(T);
    return vol / limitVol({ ...params, alpha: vols[j] * Math.exp(power * k) }, k);
  };
  return (k) =>
    limitVol(params, k) *
    cubicAt(logVols.place(-power * k - centre), (j) => cubicAt(levels.place(boxCox(-k, power)), (i) => ratioAt(i, j)));
}

/** Each vol is a mean of the grid's and the series', in which the one with the smaller error counts far more. */
export function sabrSmile(params: Params, { T, logMoneyness }: Strip): ExactSmile {
  const vols = logMoneyness.map((k) => heatKernelVol(params, T, k));
  const errors = logMoneyness.map((k, i) => (vols[i] > 0 ? limitVol(params, k) * seriesError(params, T, k) : Infinity));
  const needsGrid = [...logMoneyness.entries()].filter(
    ([i, k]) =>
      errors[i] > SERIES_TOLERANCE && (Math.abs(k) < GRID_REACH * limitVol(params, k) * Math.sqrt(T) || !(vols[i] > 0)),
  );
  for (const points of group(needsGrid, ([, k]) => Math.sign(Math.trunc(((1 - params.beta) * k) / NEAR))).values()) {
    const strikes = points.map(([, k]) => k);
    const [coarse, fine] = [1, 2].map((fineness) => gridVols(params, T, strikes, fineness));
    for (const [i, k] of points) {
      const [rough, close] = [coarse(k), fine(k)];
      const error = BIAS_LEFT * Math.abs(close - rough) + LEAST_GRID_ERROR * close;
      const share = 1 / (1 + (error / errors[i]) ** 4);
      if (!(share > 0)) continue;
      vols[i] = (1 - share) * (vols[i] || 0) + (share * (4 * close - rough)) / 3;
      errors[i] = Math.min(error, errors[i]);
    }
  }
  return reliable(vols, errors);
}
