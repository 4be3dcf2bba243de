/** How a model expects implied vols to move with the spot. It turns a sticky-strike delta into the minimum-variance one. */
import { range, sort, sum } from 'd3-array';
import { type Curve, forwardVariance, stepMeans, stepTimes, totalVariance } from '../curves/curve';
import type { Params } from '../math/parameter';
import { jumpsIn } from '../models/jumps/parameters';
import type { Model } from '../models/model';
import { curveFor } from '../models/own-curve';
import type { Setting } from '../models/setting';
import type { Network } from '../network/network';
import type { Strip, VolPricer } from '../surface/vol-surface';
import { priceStrips } from './price';

type State = Pick<Setting, 'params' | 'curve'>;

/** The move in the log spot, either way. It is far above a network's rounding. */
const MOVE = 5e-4;
/** The curve moves in steps that lengthen from a few hours to forty years. */
const TIMES = range(0, 24).map((i) => 5e-4 * 1.64 ** i);
/** Every week has one weekend, so its mean variance does not depend on the weekday, as the first day's does. */
const WEEK = 7 / 365;
const FOREVER = 1e15;

/** The diffusion's variance now. */
const spotVariance = (curve: Curve): number => totalVariance(curve, WEEK) / WEEK;

/** The model after the spot has diffused, with its variance moved as much as it does on average along with that. */
function movedBy(model: Model, { params, curve }: State, move: number): State {
  const { response, paramsAfter } = model.variance(params);
  const variance = spotVariance(curve);
  const growth = (level: number, from: number, to: number): number =>
    Math.exp(move * response(from, to, level, Math.sqrt(variance)));
  if (model.guess) {
    const today = forwardVariance(curve, 0);
    const moved = model.guess(today * growth(today, 0, 0), forwardVariance(curve, FOREVER));
    return { params: { ...params, ...moved }, curve };
  }
  const times = sort(new Set([WEEK, ...TIMES, ...stepTimes(curve)].map((time) => +time.toPrecision(6))));
  // In the first week the kernel decays as variance accrues, so that a weekend does not use up its steep start.
  const lags = [0, ...times.map((time) => (time < WEEK ? totalVariance(curve, time) / variance : time))];
  const levels = stepMeans(curve, times).map((level, i) =>
    lags[i + 1] > lags[i] ? level * growth(lags[i] < 0.999 * WEEK ? variance : level, lags[i], lags[i + 1]) : level,
  );
  return { params: paramsAfter?.(move, Math.sqrt(variance)) ?? params, curve: { kind: 'piecewise', times, levels } };
}

/** Gauss and Laguerre's two points for the weight x e⁻ˣ. */
const JUMP_POINTS = [-1, 1].map((sign) => ({ x: 3 + sign * Math.sqrt(3), weight: (1 - sign / Math.sqrt(3)) / 2 }));

/**
 * A quadrature rule for the jumps, with two sizes in each direction. If a jump J changes something by f(J), the sum of
 * weight × f(jump) is the covariance a year that jumps bring between that thing and the log spot.
 */
function jumpPoints(model: Model, params: Params): { jump: number; weight: number }[] {
  if (!model.diffusion) return [];
  const { downRate, downSize, upRate, upSize } = jumpsIn(params);
  const sides = [
    { rate: downRate, size: -downSize },
    { rate: upRate, size: upSize },
  ];
  return sides.flatMap(({ rate, size }) =>
    JUMP_POINTS.map(({ x, weight }) => ({ jump: size * x, weight: rate * size * weight })),
  );
}

/** In deviations. A jump that takes a strike further out leaves it the vol at this edge, as it then has hardly any vega. */
const REACH = { low: -4, high: 2.5 };

function afterJump({ T, logMoneyness }: Strip, jump: number, deviation: number): Strip {
  const within = (k: number): number =>
    Math.min(Math.max(k - jump, Math.min(k, REACH.low * deviation)), Math.max(k, REACH.high * deviation));
  return { T, logMoneyness: logMoneyness.map(within) };
}

/**
 * Gives, in place of each vol, the slope of the regression of that strike's vol on the log spot over the next instant.
 * A jump leaves the variance as it is, so the smile travels with the spot, and jumps pull the response towards sticky delta.
 */
export function spotResponse(network: Network, setting: State): VolPricer {
  const { model } = network;
  const state = { params: setting.params, curve: curveFor(model, setting.params, setting.curve) };
  const volsIn = async ({ params, curve }: State, strips: readonly Strip[]): Promise<Float64Array[]> =>
    (await priceStrips(network, params, curve, strips)).map(({ vols }) => vols);

  async function byDiffusion(strips: readonly Strip[]): Promise<Float64Array[]> {
    const [down, up] = await Promise.all(
      [-MOVE, MOVE].map((move) => {
        const moved = strips.map(({ T, logMoneyness }) => ({ T, logMoneyness: logMoneyness.map((k) => k - move) }));
        return volsIn(movedBy(model, state, move), moved);
      }),
    );
    return up.map((vols, i) => vols.map((vol, j) => (vol - down[i][j]) / (2 * MOVE)));
  }

  const jumps = jumpPoints(model, state.params);
  if (jumps.length === 0) return byDiffusion;
  const diffusing = spotVariance(state.curve);
  const total = diffusing + sum(jumps, ({ jump, weight }) => weight * jump);
  return async (strips) => {
    const jumped = jumps.flatMap(({ jump }) =>
      strips.map((strip) => afterJump(strip, jump, Math.sqrt(totalVariance(state.curve, strip.T)))),
    );
    const [responses, vols] = await Promise.all([byDiffusion(strips), volsIn(state, [...strips, ...jumped])]);
    return responses.map((found, i) =>
      found.map((response, j) => {
        const byJumps = sum(jumps, ({ weight }, n) => weight * (vols[(n + 1) * strips.length + i][j] - vols[i][j]));
        return (diffusing * response + byJumps) / total;
      }),
    );
  };
}

/** Skews are taken over this many deviations either way, which passes over the ripples that quotes leave in marks. */
export const SKEW_REACH = 0.25;

/** The model's skew-stickiness ratio at each term: the move of its vol at the money for a move in the log spot, over its skew. */
export async function modelRatios(network: Network, setting: State, terms: readonly number[]): Promise<number[]> {
  const curve = curveFor(network.model, setting.params, setting.curve);
  const reaches = terms.map((T) => SKEW_REACH * Math.sqrt(totalVariance(curve, T)));
  const responses = await spotResponse(network, setting)(terms.map((T) => ({ T, logMoneyness: Float64Array.of(0) })));
  const sides = terms.map((T, i) => ({ T, logMoneyness: Float64Array.of(-reaches[i], reaches[i]) }));
  return (await priceStrips(network, setting.params, curve, sides)).map(
    ({ vols: [below, above] }, i) => 1 + (responses[i][0] * 2 * reaches[i]) / (above - below),
  );
}
