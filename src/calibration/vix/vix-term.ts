/** The VIX futures' and options' squared errors, with derivatives by finite differences. */
import { max, pairs, range } from 'd3-array';
import { type Curve, stepAt, stepTimes, varianceBetween } from '../../curves/curve';
import { coefficients, withCoefficients } from '../../curves/parameters';
import { impliedDeviation, logBlackVega, normalCdf } from '../../math/black';
import type { Params } from '../../math/parameter';
import { jumpsIn, logContractRate } from '../../models/jumps/parameters';
import type { VixLaw, VixWindow } from '../../models/laws/vix';
import type { Model } from '../../models/model';
import type { Network } from '../../network/network';
import type { VixRequest } from '../../network/vix-network';
import { LEAST_PRICE } from '../../vix/law';
import { quickLaws, windowOf } from '../../vix/model';
import { byCoordinate } from '../search/chain-rule';
import type { Term, Trial } from '../terms/term';

/** One expiry: its future, and then stand-ins for its options. */
export interface VixTarget {
  readonly T: number;
  /** Its 30 days on the model's clock. */
  readonly start: number;
  readonly end: number;
  readonly strikes: readonly number[];
  readonly quoted: readonly number[];
  readonly weights: readonly number[];
}

/** The curve's effect is taken on these parts of the window, as shares of it. */
const PARTS = pairs([0, 1 / 9, 4 / 9, 1]);
/** As shares of what is moved. A network's single precision needs the larger. */
const BUMPS = { formula: 1e-5, network: 3e-3 };

/** A small move's sizes in the parameters that it stands for, by row: the change that it makes, times each, is a slope. */
type Slopes = readonly (readonly [row: number, slope: number])[];

/** One expiry with one small move, or with none. */
interface Move extends VixRequest {
  readonly slopes: Slopes;
}

/** The window with the forward variance raised by a share between two times. */
function raised(window: VixWindow, start: number, end: number, share: number): VixWindow {
  const within = (time: number): number => Math.min(end, Math.max(start, time));
  const variance: VixWindow['variance'] = (from, to) =>
    window.variance(from, to) + (to > start && from < end ? share * window.variance(within(from), within(to)) : 0);
  return { ...window, variance };
}

function bumpEach({ parameters }: Model, params: Params, bump: number): { step: number; params: Params }[] {
  return parameters.map(({ name, min, max }) => {
    const size = bump * (Math.abs(params[name]) + (max - min) / 20);
    const step = params[name] + size < max ? size : -size;
    return { step, params: { ...params, [name]: params[name] + step } };
  });
}

/** Returns a function that gives the slopes of the logarithm of the curve's integral over a span, by row. */
function curveSlopes(curve: Curve, firstRow: number): (from: number, to: number) => Slopes {
  const [values, times] = [coefficients(curve), stepTimes(curve)];
  const steps = values.map((value) => BUMPS.formula * (Math.abs(value) + 1e-3));
  const moved = values.map((value, i) => withCoefficients(curve, values.with(i, value + steps[i])));
  const smooth = values.length - times.length;
  return (from, to) => {
    const base = varianceBetween(curve, from, to);
    const within = times.length > 0 ? range(smooth + stepAt(times, from), smooth + stepAt(times, to) + 1) : [];
    return [...range(smooth), ...within].map((i) => [
      firstRow + i,
      (varianceBetween(moved[i], from, to) / base - 1) / steps[i],
    ]);
  };
}

/** For each target: the trial as it is, and then with each parameter, the jumps and each part of the curve moved. */
function movesOf(model: Model, { params, curve }: Trial, targets: readonly VixTarget[], bump: number): Move[][] {
  const count = (model.diffusion ?? model).parameters.length;
  const bumped = bumpEach(model, params, bump);
  const jumps = model.diffusion && jumpsIn(params);
  // The jumps' four parameters act only through one rate, so one move serves them all.
  const rateBump = bump / 100;
  const jumpSlopes: Slopes = range(count, bumped.length).map((row) => [
    row,
    (logContractRate(jumpsIn(bumped[row].params)) - logContractRate(jumps)) / bumped[row].step / rateBump,
  ]);
  const slopesOver = curveSlopes(curve, model.parameters.length);
  return targets.map(({ start, end }) => {
    const window = windowOf({ curve, jumps }, start, end);
    const withJumps = { ...window, fromJumps: window.fromJumps + rateBump * window.length };
    return [
      { params, window, slopes: [] },
      ...range(count).map((row): Move => ({
        params: bumped[row].params,
        window,
        slopes: [[row, 1 / bumped[row].step]],
      })),
      ...(jumps ? [{ params, window: withJumps, slopes: jumpSlopes }] : []),
      ...PARTS.map((part): Move => {
        const [from, to] = part.map((share) => start + share * window.length);
        const slopes: Slopes = slopesOver(from, to).map(([row, slope]) => [row, slope / bump]);
        return { params, window: raised(window, from, to, bump), slopes };
      }),
    ];
  });
}

/**
 * An option's vol under the first law, and under each of the others by Black's formula to first order. A strike that the
 * VIX can hardly reach has the vol of the least price that counts, so that the cost has no step there.
 */
function volsUnder(laws: readonly VixLaw[], T: number, strike: number): number[] {
  const [{ future }] = laws;
  const type = strike < future ? 'put' : 'call';
  const prices = laws.map(({ option }) => Math.max(LEAST_PRICE, option(type, strike)));
  const k = Math.log(strike / future);
  const deviation = impliedDeviation(k, Math.log(prices[0] / future));
  const vega = future * Math.exp(logBlackVega(k, deviation));
  const d1 = deviation / 2 - k / deviation;
  const delta = type === 'call' ? normalCdf(d1) : -normalCdf(-d1);
  return laws.map(
    (law, i) => (deviation + (prices[i] - prices[0] - delta * (law.future - future)) / vega) / Math.sqrt(T),
  );
}

function addTarget(
  { derivatives, equations }: Trial,
  target: VixTarget,
  moves: readonly Move[],
  laws: readonly VixLaw[],
): void {
  const byRow = new Float64Array(1 + max(moves.at(-1)!.slopes, ([row]) => row)!);
  const slopes = new Float64Array(equations.size);
  const futures = laws.map(({ future }) => future);
  [futures, ...target.strikes.map((strike) => volsUnder(laws, target.T, strike))].forEach((values, i) => {
    byRow.fill(0);
    for (let move = 1; move < moves.length; move++)
      for (const [row, slope] of moves[move].slopes) byRow[row] += slope * (values[move] - values[0]);
    const active = byCoordinate(derivatives, byRow, byRow.length, slopes);
    equations.add(values[0] - target.quoted[i], target.weights[i], slopes, active);
  });
}

/** On a GPU, all the trials of a step go through the VIX's network in one pass. */
export function vixTerm(network: Network, targets: readonly VixTarget[]): Term {
  const bump = network.vix ? BUMPS.network : BUMPS.formula;
  return async (trials) => {
    const moves = trials.map((trial) => movesOf(network.model, trial, targets, bump));
    const laws = await quickLaws(network, moves.flat(2), 'rough');
    let next = 0;
    trials.forEach((trial, i) =>
      moves[i].forEach((own, target) => addTarget(trial, targets[target], own, laws.slice(next, (next += own.length)))),
    );
  };
}
