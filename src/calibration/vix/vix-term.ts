/** The VIX futures' and options' squared errors, with derivatives by finite differences. */
import { max, range } from 'd3-array';
import { type Curve, stepAt, stepTimes, varianceBetween } from '../../curves/curve';
import { coefficients, withCoefficients } from '../../curves/parameters';
import { jumpsIn, logContractRate } from '../../models/jumps/parameters';
import type { Model } from '../../models/model';
import type { Kernel } from '../../models/monte-carlo/kernel';
import { processOf } from '../../paths/process';
import { volUnder } from '../../vix/law';
import { lognormalLaw, quadrature, type Window } from '../../vix/lognormal';
import { windowOf } from '../../vix/model';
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

/** Its vols are within about 0.2 points of the exact ones. */
const RULE = quadrature(6, 0.4, 3);
/** The curve's effect is taken on so many cells at a time. */
const GROUP = 2;
const BUMP = 1e-5;

function valuesOf(kernel: Kernel, window: Window, { T, strikes }: VixTarget): number[] {
  const law = lognormalLaw(kernel, window, RULE);
  return [law.future, ...strikes.map((strike) => volUnder(law, T, strike) || 0)];
}

/** A small move of one input, which is the same at every expiry. `slopes` are that input's, by row of the parameters. */
interface Move {
  readonly kernel?: Kernel;
  readonly jumpRate?: number;
  readonly slopes: readonly (readonly [row: number, slope: number])[];
}

function movesOf(model: Model, { params }: Trial): Move[] {
  const { kernel } = model.variance(params);
  const count = (model.diffusion ?? model).parameters.length;
  const bumped = model.parameters.map(({ name, max }) => {
    const step = BUMP * (Math.abs(params[name]) + 0.01) * (params[name] < max - 1e-3 ? 1 : -1);
    return { step, params: { ...params, [name]: params[name] + step } };
  });
  const moves: Move[] = bumped.slice(0, count).flatMap(({ step, params }, row) => {
    const moved = model.variance(params).kernel;
    // The spot's correlations leave the variance's own law as it is.
    const isSame = [0.01, 1].every((t) => Math.abs(moved.variance(t) / kernel.variance(t) - 1) < 1e-12);
    return isSame && JSON.stringify(moved.mixture) === JSON.stringify(kernel.mixture)
      ? []
      : { kernel: moved, slopes: [[row, 1 / step]] };
  });
  if (!model.diffusion) return moves;
  const [rate, jumpRate] = [logContractRate(jumpsIn(params)), BUMP / 100];
  const slopeOf = (row: number): number => (logContractRate(jumpsIn(bumped[row].params)) - rate) / bumped[row].step;
  return [...moves, { jumpRate, slopes: range(count, bumped.length).map((row) => [row, slopeOf(row) / jumpRate]) }];
}

/** Returns a function that gives the slopes of the logarithm of the curve's integral over a span, by row. */
function curveSlopes(curve: Curve, firstRow: number): (from: number, to: number) => Move['slopes'] {
  const [values, times] = [coefficients(curve), stepTimes(curve)];
  const steps = values.map((value) => BUMP * (Math.abs(value) + 1e-3));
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

export function vixTerm(model: Model, targets: readonly VixTarget[]): Term {
  function add(trial: Trial): void {
    const { params, curve, derivatives, equations } = trial;
    const process = processOf({ model: model.id, params, curve });
    const [moves, slopesOver] = [movesOf(model, trial), curveSlopes(curve, model.parameters.length)];
    const byRow = new Float64Array(model.parameters.length + coefficients(curve).length);
    const slopes = new Float64Array(equations.size);
    for (const target of targets) {
      const window = windowOf(process, target.start, target.end, RULE);
      const { start, length, masses, fromJumps } = window;
      const base = valuesOf(process.kernel, window, target);
      const bumped: { values: number[]; slopes: Move['slopes'] }[] = [
        ...moves.map(({ kernel = process.kernel, jumpRate = 0, slopes }) => ({
          values: valuesOf(kernel, { ...window, fromJumps: fromJumps + jumpRate * length }, target),
          slopes,
        })),
        ...range(0, masses.length, GROUP).map((first) => {
          const raised = masses.map((mass, cell) => (cell >= first && cell < first + GROUP ? mass * (1 + BUMP) : mass));
          const span = slopesOver(start + length * RULE.ends[first], start + length * RULE.ends[first + GROUP]);
          return {
            values: valuesOf(process.kernel, { ...window, masses: raised }, target),
            slopes: span.map(([row, slope]) => [row, slope / BUMP] as const),
          };
        }),
      ];
      const rows = 1 + max(bumped.at(-1)!.slopes, ([row]) => row)!;
      base.forEach((value, i) => {
        byRow.fill(0);
        for (const each of bumped)
          for (const [row, slope] of each.slopes) byRow[row] += slope * (each.values[i] - value);
        const active = byCoordinate(derivatives, byRow, rows, slopes);
        equations.add(value - target.quoted[i], target.weights[i], slopes, active);
      });
    }
  }
  return (trials) => trials.forEach(add);
}
