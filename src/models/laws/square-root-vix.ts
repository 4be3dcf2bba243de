/**
 * The VIX under Heston and rough Heston. With X the window's variance, m its mean and h(τ) = ∫ k(τ + u) du over the window,
 *
 *     ln E e^(−zX) = −zm + ∫ ξ(T − τ) g(τ) dτ,  where g = ψ²/2 and ψ(τ) = −z h(τ) + ∫ k(τ − s) g(s) ds.
 *
 * That transform is inverted along a hyperbola, which gives the chance that X lies above each level of a grid.
 */
import { pairs, range, sum } from 'd3-array';
import { InputError } from '../../errors';
import { Complex } from '../../math/complex';
import type { Kernel } from '../monte-carlo/kernel';
import { type VixLaw, vixOf, type VixWindow } from './vix';

/** Steps in τ grow by a constant factor, which over all of them is e to this power: a large z acts at a small τ. */
const GRADING = 8;

/**
 * Returns ln E e^(−z(X − m)) by implicit Euler steps, which stay stable at any z. If `isEvened`, the curve before the
 * expiry is replaced by the flat one under which X has the same variance.
 */
function cumulantOn(
  { integral }: Kernel,
  { start, length, variance }: VixWindow,
  steps: number,
  isEvened: boolean,
): (re: number, im: number) => Complex {
  const lags = range(steps + 1).map((i) => (start * Math.expm1((GRADING * i) / steps)) / Math.expm1(GRADING));
  const exposures = range(steps).map((i) => integral(lags[i + 1] + length) - integral(lags[i + 1]));
  const own = range(steps).map((i) => variance(Math.max(0, start - lags[i + 1]), start - lags[i]));
  const widths = pairs(lags, (from, to) => to - from);
  const level = sum(own, (mass, i) => mass * exposures[i] ** 2) / sum(widths, (width, i) => width * exposures[i] ** 2);
  const masses = isEvened ? widths.map((width) => level * width) : own;
  const weights = range(steps).map((i) => {
    const totals = range(i + 2).map((j) => integral(lags[i + 1] - lags[j]));
    return Float64Array.from(range(i + 1), (j) => totals[j] - totals[j + 1]);
  });
  const [real, imaginary, root] = [new Float64Array(steps), new Float64Array(steps), new Complex()];
  return (zRe, zIm) => {
    const [total, psi] = [new Complex().set(0, 0), new Complex()];
    for (let i = 0; i < steps; i++) {
      const row = weights[i];
      let re = -zRe * exposures[i];
      let im = -zIm * exposures[i];
      for (let j = 0; j < i; j++) {
        re += row[j] * real[j];
        im += row[j] * imaginary[j];
      }
      root.setSqrt(1 - 2 * row[i] * re, -2 * row[i] * im);
      psi.set(2 * re, 2 * im).over(1 + root.re, root.im);
      real[i] = (psi.re * psi.re - psi.im * psi.im) / 2;
      imaginary[i] = psi.re * psi.im;
      total.set(total.re + masses[i] * real[i], total.im + masses[i] * imaginary[i]);
    }
    return total;
  };
}

/** The hyperbola is z = scale × (1 + sin(iu − ANGLE)), and is sampled at this step in u. */
const [ANGLE, CONTOUR_STEP] = [0.35, 0.09];
/** X is skewed upwards, so it never lies this many deviations below its mean. */
const DEEPEST = 6;
/** The grid starts this share of the way from X's least value to its mean. */
const NEAREST = 1e-3;

/** Chances that rise by more than this, or miss the mean by this share, are no distribution's. */
const ROUNDING = 1e-3;

/** It is undefined where the transform is not that of a positive variable. */
function invert(kernel: Kernel, window: VixWindow, steps: number, isEvened: boolean): VixLaw | undefined {
  const { start, length, fromJumps } = window;
  const [coarse, fine] = [steps, 2 * steps].map((count) => cumulantOn(kernel, window, count, isEvened));
  const cumulant = (re: number, im: number): Complex => {
    const [a, b] = [coarse(re, im), fine(re, im)];
    return b.set(2 * b.re - a.re, 2 * b.im - a.im);
  };
  const mean = window.variance(start, start + length) + fromJumps;
  const [tiny, huge] = [1e-6 / mean, 1e30 / mean];
  const deviation = Math.sqrt(2 * cumulant(tiny, 0).re) / tiny;
  if (deviation < 1e-6 * mean) return lawOfChances(vixOf(mean), [vixOf(mean)], [0]);
  // The cumulant grows like z times the furthest that X can fall below its mean.
  const depth = Math.min(cumulant(huge, 0).re / huge, DEEPEST * deviation);
  if (depth > 1.01 * mean) return undefined;
  const least = Math.max(0, mean - depth);
  const reach = depth + 10 * deviation + (25 * deviation ** 2) / depth;

  const scale = 3 / reach;
  const last = Math.asinh(14 / (scale * Math.sin(ANGLE) * NEAREST * depth));
  const nodes = range(0, last, CONTOUR_STEP).map((u) => {
    const [re, im] = [scale * (1 - Math.sin(ANGLE) * Math.cosh(u)), scale * Math.cos(ANGLE) * Math.sinh(u)];
    const share = ((u === 0 ? 0.5 : 1) * scale * CONTOUR_STEP) / Math.PI;
    const weight = new Complex().set(share * Math.cos(ANGLE) * Math.cosh(u), share * Math.sin(ANGLE) * Math.sinh(u));
    return { re, im, weight: weight.over(re, im), logTransform: cumulant(re, im) };
  });
  /** The chance that X lies more than x above its least value. */
  const chanceAbove = (x: number): number => {
    let below = 0;
    for (const { re, im, weight, logTransform } of nodes) {
      const size = logTransform.re + re * (x - depth);
      if (size < -25) break;
      const phase = logTransform.im + im * (x - depth);
      below += Math.exp(size) * (weight.re * Math.cos(phase) - weight.im * Math.sin(phase));
    }
    return 1 - below;
  };

  // The grid is even in ln x near the least value, which may hold much of the mass, and closer about the mean.
  const width = Math.min(1, deviation / depth);
  const [from, to] = [NEAREST, reach / depth].map((share) => Math.asinh(Math.log(share) / width));
  const count = 2 * steps;
  const xs = range(2 * count + 1).map(
    (i) => depth * Math.exp(width * Math.sinh(from + ((to - from) * i) / (2 * count))),
  );
  const [levels, chances] = [xs.map((x) => vixOf(least + x)), xs.map(chanceAbove)];
  const falls = pairs([1, ...chances, 0]).every(([before, chance]) => chance < before + ROUNDING);
  const meanAbove = areaAbove(0, 0, xs, chances);
  if (!falls || Math.abs(meanAbove - depth) > ROUNDING * mean) return undefined;
  return lawOfChances(vixOf(least), levels, chances);
}

/**
 * `steps` sets the accuracy. Strictly, rough Heston does not exist under a curve that steps down, as it does before a
 * weekend, and X may then have no distribution. It gets one by evening out the curve before the expiry.
 */
export function squareRootVix(kernel: Kernel, window: VixWindow, steps: number): VixLaw {
  const law = invert(kernel, window, steps, false) ?? invert(kernel, window, steps, true);
  if (law) return law;
  throw new InputError('no-value', 'the curve falls so fast that this model’s variance could turn negative');
}

/** The integral of the chances from a strike on, by a parabola through each three. Below `least` the chance is 1. */
function areaAbove(strike: number, least: number, levels: readonly number[], chances: readonly number[]): number {
  const below = Math.max(0, least - strike) + Math.max(0, levels[0] - Math.max(least, strike)) * chances[0];
  return (
    below +
    sum(range(0, levels.length - 2, 2), (i) => {
      const [a, b, c] = [levels[i], levels[i + 1], levels[i + 2]];
      if (strike >= c) return 0;
      const slope = (chances[i + 1] - chances[i]) / (b - a);
      const bend = ((chances[i + 2] - chances[i + 1]) / (c - b) - slope) / (c - a);
      const upTo = (t: number): number => t * (chances[i] + t * ((slope - bend * (b - a)) / 2 + (bend * t) / 3));
      return upTo(c - a) - upTo(Math.max(0, strike - a));
    })
  );
}

function lawOfChances(least: number, levels: readonly number[], chances: readonly number[]): VixLaw {
  const callOn = (strike: number): number => areaAbove(strike, least, levels, chances);
  const future = callOn(0);
  return { future, option: (type, strike) => Math.max(0, callOn(strike) - (type === 'put' ? future - strike : 0)) };
}
