/**
 * One expiry's marks: the logarithm of total variance as a cubic B-spline. Its knots are evenly spaced in
 * x = asinh((z − 0.5) / 0.8), where z is ln(K/F) in at-the-money deviations, so they crowd where a smile bends. Beyond
 * the last knots it rises with a slope of 1 in x, which makes total variance linear in ln K far out, as Lee's moment
 * formula demands.
 */
import { quickAsinh } from '../math/tabulated';
import type { StrikeDerivatives } from '../surface/vol-surface';

/** Index smiles turn about half a deviation above the forward. */
const CENTRE = 0.5;
const WIDTH = 0.8;
/** Between knots, in x, unless a spline has a `spacing` of its own. */
export const SPACING = 0.3;

export interface Knots {
  /** The vol × √T that is the unit of z. */
  readonly deviation: number;
  /** The first coefficient belongs to the knot at x = `firstKnot` × the spacing. */
  readonly firstKnot: number;
  readonly spacing?: number;
}

export interface Spline extends Knots {
  readonly coefficients: ArrayLike<number>;
}

/** An expiry's spline. All are made here, with their fields in one order, which keeps the loops that read them quick. */
export function splineAt<Values extends ArrayLike<number>>(
  T: number,
  { deviation, firstKnot, spacing }: Knots,
  coefficients: Values,
): Knots & { readonly T: number; readonly coefficients: Values } {
  return { T, deviation, firstKnot, spacing, coefficients };
}

/** Where k = ln(K/F) lies among the knots: at 0 on the first, at 1 on the second, and so on. */
export function positionOf({ deviation, firstKnot, spacing = SPACING }: Knots, k: number): number {
  return quickAsinh((k / deviation - CENTRE) / WIDTH) / spacing - firstKnot;
}

export function strikeAt({ deviation, firstKnot, spacing = SPACING }: Knots, position: number): number {
  return deviation * (CENTRE + WIDTH * Math.sinh((position + firstKnot) * spacing));
}

/** The derivative of the position in k. */
function rateAt({ deviation, spacing = SPACING }: Knots, k: number): number {
  const offset = k - CENTRE * deviation;
  return 1 / (spacing * Math.sqrt(offset * offset + WIDTH * WIDTH * deviation * deviation));
}

/** The derivative of the logarithm of that `rate` in k. */
function bendAt({ deviation, spacing = SPACING }: Knots, k: number, rate: number): number {
  return (CENTRE * deviation - k) * rate * rate * spacing * spacing;
}

/** A row of a stencil holds a weight for each of four coefficients, and then a constant. */
export const CONSTANT = 4;
export const ROW = 5;
/** Where a stencil's rows begin: those of the value, and of its first two derivatives in k. */
export const VALUE = 0;
export const SLOPE = ROW;
export const CURVATURE = 2 * ROW;

/** The spline at one strike, as a linear function of four neighbouring coefficients. */
export class Stencil {
  /** The first of the four coefficients. */
  start = 0;
  readonly weights = new Float64Array(3 * ROW);

  /** Sets the row of the value alone. `count` is the number of coefficients, at least four. */
  placeValue({ spacing = SPACING }: Knots, count: number, position: number): this {
    const knot = Math.floor(position);
    const f = position - knot;
    const g = 1 - f;
    this.start = Math.max(0, Math.min(knot - 1, count - 4));
    const inner = (t: number): number => 2 / 3 - t * t * (1 - t / 2);
    this.setRow(VALUE, (g * g * g) / 6, inner(f), inner(g), (f * f * f) / 6);
    if (this.start !== knot - 1) this.foldEnd(VALUE, knot, count, spacing);
    return this;
  }

  /** Sets all three rows. */
  place(knots: Knots, count: number, k: number, position = positionOf(knots, k)): this {
    const knot = Math.floor(position);
    const f = position - knot;
    const g = 1 - f;
    const { spacing = SPACING } = knots;
    const rate = rateAt(knots, k);
    const square = rate * rate;
    const bend = rate * bendAt(knots, k, rate);
    const a = (-g * g) / 2;
    const b = f * (1.5 * f - 2);
    const c = g * (2 - 1.5 * g);
    const d = (f * f) / 2;
    this.placeValue(knots, count, position);
    this.setRow(SLOPE, a * rate, b * rate, c * rate, d * rate);
    this.setRow(
      CURVATURE,
      g * square + a * bend,
      (3 * f - 2) * square + b * bend,
      (3 * g - 2) * square + c * bend,
      f * square + d * bend,
    );
    if (this.start === knot - 1) return this;
    this.foldEnd(SLOPE, knot, count, spacing);
    this.foldEnd(CURVATURE, knot, count, spacing);
    return this;
  }

  private setRow(row: number, a: number, b: number, c: number, d: number): void {
    const { weights } = this;
    weights[row] = a;
    weights[row + 1] = b;
    weights[row + 2] = c;
    weights[row + 3] = d;
    weights[row + CONSTANT] = 0;
  }

  /** The weight of a coefficient beyond either end goes to the last one and the constant, as in `coefficientAt`. */
  private foldEnd(row: number, knot: number, count: number, spacing: number): void {
    const { weights, start } = this;
    for (let i = 0; i < 4; i++) unfolded[i] = weights[row + i];
    this.setRow(row, 0, 0, 0, 0);
    for (let i = 0; i < 4; i++) {
      const index = Math.max(0, Math.min(knot - 1 + i, count - 1));
      weights[row + index - start] += unfolded[i];
      weights[row + CONSTANT] += spacing * Math.abs(knot - 1 + i - index) * unfolded[i];
    }
  }
}

const unfolded = new Float64Array(4);

/** The row of a stencil that begins at `row` in `weights`, applied to the coefficients from `start`. */
export function apply(weights: Float64Array, row: number, coefficients: ArrayLike<number>, start: number): number {
  return (
    weights[row] * coefficients[start] +
    weights[row + 1] * coefficients[start + 1] +
    weights[row + 2] * coefficients[start + 2] +
    weights[row + 3] * coefficients[start + 3] +
    weights[row + CONSTANT]
  );
}

/** A coefficient beyond either end is the last one, raised by a slope of 1. */
function coefficientAt(coefficients: ArrayLike<number>, index: number, spacing: number): number {
  const within = Math.max(0, Math.min(index, coefficients.length - 1));
  return coefficients[within] + spacing * Math.abs(index - within);
}

/** The spline from one knot to the next, as a cubic in the distance from that knot. Its constant comes first. */
const cubic = new Float64Array(4);

function loadCubic({ coefficients, spacing = SPACING }: Spline, knot: number): void {
  const a = coefficientAt(coefficients, knot - 1, spacing);
  const b = coefficientAt(coefficients, knot, spacing);
  const c = coefficientAt(coefficients, knot + 1, spacing);
  const d = coefficientAt(coefficients, knot + 2, spacing);
  cubic[0] = (a + 4 * b + c) / 6;
  cubic[1] = (c - a) / 2;
  cubic[2] = (a + c) / 2 - b;
  cubic[3] = (d - a) / 6 + (b - c) / 2;
}

const cubicAt = (f: number): number => cubic[0] + f * (cubic[1] + f * (cubic[2] + f * cubic[3]));

/** The logarithm of total variance at a position among the knots. */
export function logVarianceAt(spline: Spline, position: number): number {
  const knot = Math.floor(position);
  loadCubic(spline, knot);
  return cubicAt(position - knot);
}

/** The same at many values of ln(K/F). It is quickest where they are in order. */
export function logVariancesAt(spline: Spline, ks: Float64Array): Float64Array {
  const out = new Float64Array(ks.length);
  for (let i = 0, knot = NaN; i < ks.length; i++) {
    const position = positionOf(spline, ks[i]);
    if (Math.floor(position) !== knot) loadCubic(spline, (knot = Math.floor(position)));
    out[i] = cubicAt(position - knot);
  }
  return out;
}

export function totalVarianceAt(spline: Spline, k: number): StrikeDerivatives {
  const position = positionOf(spline, k);
  const value = Math.exp(logVarianceAt(spline, position));
  const f = position - Math.floor(position);
  const rate = rateAt(spline, k);
  const logSlope = rate * (cubic[1] + f * (2 * cubic[2] + 3 * f * cubic[3]));
  const logCurvature = rate * rate * (2 * cubic[2] + 6 * f * cubic[3]) + logSlope * bendAt(spline, k, rate);
  return { value, slope: value * logSlope, curvature: value * (logCurvature + logSlope * logSlope) };
}
