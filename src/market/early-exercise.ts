/**
 * The value of early exercise, on a trinomial lattice of the forward. The share less its coming dividends is lognormal.
 *
 * Greeks are differences of this value, so it is built to be smooth. The nodes are tied to the strike, so a move of the
 * spot only moves the place at which one solution is read, and it is read from a cubic spline. Corners in the value
 * are rounded. The nodes draw closer towards the present, as in Figlewski and Gao's adaptive mesh, since a near
 * dividend or exercise boundary bends the value over a short distance.
 */
import { blackValue } from '../math/black';
import type { Financing } from './dividends';
import type { Side } from './surface';

/** Nodes that lie more standard deviations than this from the forward are left alone. */
const REACH = 4.3;

export interface Lattice {
  /** A stage covers the last three quarters of the time that is left, and the next has nodes half as far apart. */
  readonly stages: number;
  /** The steps in which a stage would reach the present. Four must divide it. */
  readonly steps: number;
}

const FINE: Lattice = { stages: 4, steps: 24 };
/** It takes a fifth of the time, and serves where only a small change in the value is wanted. */
export const COARSE: Lattice = { stages: 2, steps: 12 };

/** How many nodes to each side of the middle matter, by the steps that are left to the present. */
const WIDTHS = Int32Array.from({ length: FINE.steps + 1 }, (_, steps) => Math.ceil(REACH * Math.sqrt(steps / 3)) + 2);
const MIDDLE = WIDTHS[FINE.steps] + 1;
const SIZE = 2 * MIDDLE + 1;

/** Forwards are in strikes, and values are in strikes at expiry. The European values cancel most of the lattice's error. */
const forwards = new Float64Array(SIZE);
const american = new Float64Array(SIZE);
const european = new Float64Array(SIZE);
const scratch = new Float64Array(SIZE);

function placeNodes(middle: number, gap: number): void {
  const ratio = Math.exp(gap);
  forwards[0] = Math.exp((middle - MIDDLE) * gap);
  for (let i = 1; i < SIZE; i++) forwards[i] = forwards[i - 1] * ratio;
}

/**
 * The larger of `gain` and zero, for a gain that changes by `slope` from one node to the next. The two nodes beside the
 * corner are corrected, so that a sum over nodes is right wherever the corner lies between them.
 */
function roundedGain(gain: number, slope: number): number {
  const nearness = 1 - Math.abs(gain) / slope;
  return Math.max(gain, 0) + (nearness > 0 ? (slope * nearness * (2 * nearness * nearness - 1)) / 12 : 0);
}

/** Exercise pays `slope` times the forward, plus `level`. */
function exerciseBeforeDividend(slope: number, level: number): void {
  for (let i = 0; i < SIZE; i++) scratch[i] = slope * forwards[i] + level - american[i];
  for (let i = 1; i < SIZE - 1; i++)
    american[i] += roundedGain(scratch[i], Math.abs(scratch[i + 1] - scratch[i - 1]) / 2);
}

/** One step towards the present, after which the holder may take `slope` times the forward, plus `level`. */
function stepBack(width: number, up: number, down: number, slope: number, level: number): void {
  const stay = 1 - up - down;
  const last = MIDDLE + width;
  let i = MIDDLE - width;
  let americanBelow = american[i - 1];
  let americanHere = american[i];
  let europeanBelow = european[i - 1];
  let europeanHere = european[i];
  for (; i <= last; i++) {
    const americanAbove = american[i + 1];
    const europeanAbove = european[i + 1];
    const held = down * americanBelow + stay * americanHere + up * americanAbove;
    const taken = slope * forwards[i] + level;
    american[i] = held > taken ? held : taken;
    european[i] = down * europeanBelow + stay * europeanHere + up * europeanAbove;
    americanBelow = americanHere;
    americanHere = americanAbove;
    europeanBelow = europeanHere;
    europeanHere = europeanAbove;
  }
}

/** Puts a node between each two, by cubic interpolation. The new middle lies `shift` new gaps above the old one. */
function refine(values: Float64Array, shift: number, ratio: number): void {
  scratch.set(values);
  // This weight is near a sixteenth, and is exact for a value that is linear in the forward.
  const neighbours = Math.sqrt(ratio) + 1 / Math.sqrt(ratio);
  const outer = 1 / (2 * neighbours * (neighbours + 2));
  for (let i = 0; i < SIZE; i++) {
    const halves = MIDDLE + shift + i;
    const below = halves >> 1;
    values[i] =
      halves & 1
        ? (0.5 + outer) * (scratch[below] + scratch[below + 1]) - outer * (scratch[below - 1] + scratch[below + 2])
        : scratch[below];
  }
}

/** The cubic B-spline through the values, at `place` gaps above the middle. */
function splineAt(values: Float64Array, place: number): number {
  const below = Math.floor(place);
  const share = place - below;
  const rest = 1 - share;
  const at = (offset: number): number => values[MIDDLE + below + offset];
  const inner = (distance: number): number => 4 - 3 * distance * distance * (2 - distance);
  return (rest ** 3 * at(-1) + inner(share) * at(0) + inner(rest) * at(1) + share ** 3 * at(2)) / 6;
}

/** Without dividends, exercise gains interest on the strike for a put and the yield for a call, and loses the other. */
function mayPay(side: Side, { rate, yield: q = 0, dividends }: Financing): boolean {
  return side === 'call' ? dividends !== undefined || q > 0 || rate < 0 : rate > 0 || q < 0;
}

/** What an American option is worth above the European one. Nothing, where `financing` has no yield. */
export function exercisePremium(
  side: Side,
  strike: number,
  financing: Financing,
  vol: number,
  { stages, steps } = FINE,
): number {
  const { T, forward, rate, yield: q, dividends = [] } = financing;
  if (q === undefined || !mayPay(side, financing)) return 0;
  const sign = side === 'call' ? 1 : -1;
  const moneyness = Math.log(forward / strike);
  // With this gap between nodes, a step has the kurtosis of a normal law.
  let gap = vol * Math.sqrt((3 * T) / steps);
  let middle = Math.round(moneyness / gap);
  placeNodes(middle, gap);
  for (let i = 0; i < SIZE; i++) american[i] = european[i] = Math.max(0, sign * (forwards[i] - 1));
  // The strike lies on a node, where the rounding adds a twelfth of the gap.
  if (Math.abs(middle) < MIDDLE) american[MIDDLE - middle] = european[MIDDLE - middle] = gap / 12;

  // At the time reached, exercise is worth `share` times the forward, plus the dividends to come, less `cash`.
  let share = 1;
  let cash = 1;
  let coming = 0;
  let next = dividends.length - 1;
  // A call's exercise within a step before a dividend would undo the rounding there, so it is made to pay a little less.
  let restrainedFrom = 0;
  let restraintRate = 0;
  for (let stage = 1, dt = T / steps; ; stage++, dt /= 4) {
    const ratio = Math.exp(gap);
    const isLast = stage === stages;
    // The spline adds the variance of one step, which the last stage leaves out.
    const variance = vol * vol * dt * (isLast ? 1 - 1 / steps : 1);
    // These chances keep the forward's mean, and give its logarithm its variance.
    const up = (variance * (1 + variance / 4)) / (gap * gap * (1 + ratio));
    const shareGrowth = Math.exp(q * dt);
    const cashGrowth = Math.exp(rate * dt);
    for (let left = steps; left > (isLast ? 0 : steps / 4); left--) {
      // An ex-dividend date splits its step. `rest` is the part of the step that is still to be taken.
      let rest = 1;
      for (; next >= 0 && dividends[next].T > (left - 1) * dt; next--) {
        const part = rest - (dividends[next].T / dt - (left - 1));
        const slope = sign * share * Math.exp(q * dt * (1 - rest + part));
        const cashThen = cash * Math.exp(rate * dt * (1 - rest + part));
        stepBack(WIDTHS[left], part * up, part * up * ratio, slope, sign * (coming - cashThen));
        coming += (cashThen * dividends[next].amount) / strike;
        if (side === 'call') {
          exerciseBeforeDividend(slope, coming - cashThen);
          restrainedFrom = dividends[next].T - dt;
          restraintRate = gap / (12 * dt);
        }
        rest -= part;
      }
      share *= shareGrowth;
      cash *= cashGrowth;
      // Exercise only at whole steps loses, on average, what a quarter of a step's wait costs, so that is added back.
      // No such gain reaches back over an ex-dividend date.
      const lead = left > 1 ? Math.min(dt / 4, (left - 1) * dt - (dividends[next]?.T ?? 0)) : 0;
      const restraint = left > 1 ? restraintRate * Math.max(0, (left - 1) * dt - restrainedFrom) : 0;
      const level = sign * (coming - cash * (1 + rate * lead)) - restraint;
      stepBack(WIDTHS[left - 1], rest * up, rest * up * ratio, sign * share * (1 + q * lead), level);
    }
    if (isLast) break;
    gap /= 2;
    const finer = Math.round(moneyness / gap);
    refine(american, finer - 2 * middle, ratio);
    refine(european, finer - 2 * middle, ratio);
    middle = finer;
    placeNodes(middle, gap);
  }
  // The spline's mean forward lies above its place by a sixth of the squared gap.
  const place = moneyness / gap - gap / 6 - middle;
  const value = splineAt(american, place);
  const europeanValue = splineAt(european, place);
  const premium = value - europeanValue;
  if (!(premium > 0)) return Number.isNaN(premium) ? NaN : 0;
  // The lattice's European error is in its American value too, but for an option that is worth just its exercise.
  const error = europeanValue - blackValue(side, 1, forward / strike, vol * Math.sqrt(T));
  const waiting = Math.max(0, value - sign * ((share * forward) / strike + coming - cash));
  return (strike * Math.max(0, premium + (error * premium) / (premium + waiting))) / cash;
}
