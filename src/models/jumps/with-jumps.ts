/** Any model with jumps is a model too. It has four more parameters, and needs no network of its own. */
import { createCubicSplineInterpolator } from 'commons-math-interpolation';
import { extent, range } from 'd3-array';
import { totalVariance } from '../../curves/curve';
import { logBlackVega } from '../../math/black';
import { Complex } from '../../math/complex';
import { interpolate } from '../../math/interpolate';
import type { Params } from '../../math/parameter';
import type { Strip } from '../../surface/vol-surface';
import { defineModel } from '../define';
import type { Cumulant } from '../fourier/cumulant';
import { type ExactSmile, type Model, reliable } from '../model';
import { curveFor } from '../own-curve';
import { compensation, JUMP_PARAMETERS, type Jumps, jumpsIn } from './parameters';
import { jumpSmile, type Precision } from './smile';

/** What a model's id ends with when it has jumps. */
export const WITH_JUMPS = '+jumps';
/** More may come from beyond the known strikes than for a network, since all of that counts in the vol's error. */
const EXACT: Precision = { points: 10, untrustedShare: 0.1 };
/** Fits end either with rare crashes or with many small drops. */
const STARTS: readonly Params[] = [
  { downRate: 0.04, downSize: 0.3 },
  { downRate: 2, downSize: 0.04 },
];

function cumulantWith(jumps: Jumps, T: number, diffusion: Cumulant): Cumulant {
  const drift = compensation(jumps) * T;
  const sides = [
    { count: jumps.downRate * T, size: -jumps.downSize },
    { count: jumps.upRate * T, size: jumps.upSize },
  ].filter(({ count }) => count > 0);
  const term = new Complex();
  return (re, im, out) => {
    diffusion(re, im, out);
    out.set(out.re + drift * re, out.im + drift * im);
    for (const { count, size } of sides) {
      if (im === 0 && size * re >= 1) return void out.set(NaN, NaN);
      term.set(count * size * re, count * size * im).over(1 - size * re, -size * im);
      out.set(out.re + term.re, out.im + term.im);
    }
  };
}

/** The strikes at which to price a smile without jumps: well past those of the strip, and densest at the money. */
function supportOf({ T, logMoneyness }: Strip, deviation: number): Strip {
  const [low = 0, high = 0] = extent(logMoneyness, (k) => k / deviation);
  const [from, to] = [Math.max(-45, Math.min(-12, 1.5 * low)), Math.min(16, Math.max(6, 1.5 * high))];
  const places = range(Math.asinh(from / 0.4), Math.asinh(to / 0.4) + 0.15, 0.15);
  return { T, logMoneyness: Float64Array.from(places, (place) => 0.4 * deviation * Math.sinh(place)) };
}

/** The strip's vols with jumps, and their errors, from a spline through the vols without them. */
function averaged(jumps: Jumps, { T, logMoneyness }: Strip, support: Strip, smile: ExactSmile): ExactSmile {
  const [ks, vols, errors] = [support.logMoneyness, smile.vols, smile.errors!].map((values) =>
    values.filter((_, i) => smile.vols[i] > 0),
  );
  if (ks.length < 3) return { vols: logMoneyness.map(() => NaN), errors: logMoneyness.map(() => NaN) };
  const variances = vols.map((vol) => vol * vol * T);
  const spline = createCubicSplineInterpolator(ks, variances);
  const last = ks.length - 1;
  const wing = (k: number, end: number, inner: number): number =>
    variances[end] + Math.max(0, ((variances[end] - variances[inner]) * (k - ks[end])) / (ks[end] - ks[inner]));
  const deviationAt = (k: number): number =>
    Math.sqrt(k < ks[0] ? wing(k, 0, 1) : k > ks[last] ? wing(k, last, last - 1) : spline(k));

  const { average, vol } = jumpSmile(jumps, { T, kMin: ks[0], kMax: ks[last], deviationAt }, EXACT);
  const carried = new Float64Array(logMoneyness.length);
  const found = logMoneyness.map((k, i) => {
    const result = vol(k);
    const perVega = Math.exp(-logBlackVega(k, result * Math.sqrt(T)));
    for (let at = 0; at < average.count; at++) {
      const error = interpolate(ks, errors, average.strikes[at]);
      carried[i] += perVega * (Number.isNaN(error) ? average.parts[at] / Math.sqrt(T) : average.vegas[at] * error);
    }
    return result;
  });
  return reliable(found, carried);
}

export function withJumps(diffusion: Model): Model {
  const { id, label, parameters, cumulant, laterCumulant, starts = [{}] } = diffusion;
  const model = defineModel({
    ...diffusion,
    exact: undefined,
    id: id + WITH_JUMPS,
    label: `${label} with jumps`,
    diffusion,
    parameters: [...parameters, ...JUMP_PARAMETERS],
    starts: STARTS.map((jumps, i) => ({ ...starts[i % starts.length], ...jumps })),
    formula: undefined,
    suitsOneExpiry: false,
    cumulant:
      cumulant &&
      ((params, curve) => {
        const without = cumulant(params, curve);
        return (T, refinement) => cumulantWith(jumpsIn(params), T, without(T, refinement));
      }),
    laterCumulant:
      laterCumulant &&
      ((params, start, T) => cumulantWith(jumpsIn(params), T - start, laterCumulant(params, start, T))),
  });
  if (cumulant) return model;
  return {
    ...model,
    async exact(params, given, strips, options) {
      const curve = curveFor(diffusion, params, given);
      const supports = strips.map((strip) => supportOf(strip, Math.sqrt(totalVariance(curve, strip.T))));
      const smiles = await diffusion.exact(params, curve, supports, { ...options, keepsUncertain: true });
      return strips.map((strip, i) => averaged(jumpsIn(params), strip, supports[i], smiles[i]));
    },
  };
}
