/** The VIX futures' and options' squared errors, with derivatives by finite differences. */
import { max, pairs, range } from 'd3-array';
import { type Curve, stepAt, stepTimes, varianceBetween } from '../../curves/curve';
import { coefficients, withCoefficients } from '../../curves/parameters';
import { jumpsIn, logContractRate } from '../../models/jumps/parameters';
import type { Model } from '../../models/model';
import type { VarianceProcess } from '../../models/laws/process';
import type { VixWindow } from '../../models/laws/vix';
import { processOf } from '../../paths/process';
import { volUnder } from '../../vix/law';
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

/** The curve's effect is taken on these parts of the window, as shares of it. */
const PARTS = pairs([0, 1 / 9, 4 / 9, 1]);
const BUMP = 1e-5;

function valuesOf({ vix }: VarianceProcess, window: VixWindow, { T, strikes }: VixTarget): number[] {
  const law = vix(window, 'rough');
  return [law.future, ...strikes.map((strike) => volUnder(law, T, strike) || 0)];
}

/** The window with the forward variance raised a little between two times. */
function raised(window: VixWindow, start: number, end: number): VixWindow {
  const within = (time: number): number => Math.min(end, Math.max(start, time));
  const variance: VixWindow['variance'] = (from, to) =>
    window.variance(from, to) + (to > start && from < end ? BUMP * window.variance(within(from), within(to)) : 0);
  return { ...window, variance };
}

/** A small move of one input, which is the same at every expiry. `slopes` are that input's, by row of the parameters. */
interface Move {
  readonly variance?: VarianceProcess;
  readonly jumpRate?: number;
  readonly slopes: readonly (readonly [row: number, slope: number])[];
}

function movesOf(model: Model, { params }: Trial): Move[] {
  const count = (model.diffusion ?? model).parameters.length;
  const bumped = model.parameters.map(({ name, max }) => {
    const step = BUMP * (Math.abs(params[name]) + 0.01) * (params[name] < max - 1e-3 ? 1 : -1);
    return { step, params: { ...params, [name]: params[name] + step } };
  });
  const moves = bumped
    .slice(0, count)
    .map(({ step, params }, row): Move => ({ variance: model.variance(params), slopes: [[row, 1 / step]] }));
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
      const window = windowOf(process, target.start, target.end);
      const { start, length, fromJumps } = window;
      const base = valuesOf(process, window, target);
      const bumped: { values: number[]; slopes: Move['slopes'] }[] = [
        ...moves.map(({ variance = process, jumpRate = 0, slopes }) => ({
          values: valuesOf(variance, { ...window, fromJumps: fromJumps + jumpRate * length }, target),
          slopes,
        })),
        ...PARTS.map((part) => {
          const [from, to] = part.map((share) => start + share * length);
          return {
            values: valuesOf(process, raised(window, from, to), target),
            slopes: slopesOver(from, to).map(([row, slope]) => [row, slope / BUMP] as const),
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
