/**
 * The curve as a network sees it: a few averages of ξ(t)^power over [0, T], each under a Bernstein polynomial in
 * r = √(1 − t/T). The root gives detail near expiry, where a rough kernel weighs most. With nine of them, a curve and
 * the smoothest one with the same averages give vols about 0.1 bp apart.
 */
import { gaussLegendre, type GaussRule } from '../math/gauss';
import { quickExp } from '../math/tabulated';
import { type AdjustedCurve, type Curve, type ParametricCurve } from './curve';
import { coefficients } from './parameters';

export const AVERAGE_COUNT = 9;

/** The plain mean over [0, T] is the sum of the averages with these weights. */
export const AVERAGE_SHARES = Float64Array.from(
  { length: AVERAGE_COUNT },
  (_, k) => (2 * (k + 1)) / (AVERAGE_COUNT * (AVERAGE_COUNT + 1)),
);

/**
 * Writes the averages into the first AVERAGE_COUNT places of `out`. If `out` is longer, the following rows of that
 * length take their derivatives in each of the curve's `coefficients`.
 */
export function curveAverages(curve: Curve, T: number, power: number, out: Float64Array): void {
  out.fill(0);
  if ('beta0' in curve) parametricAverages(curve, T, power, out);
  else stepAverages(curve.kind === 'flat' ? [] : curve.times, coefficients(curve), T, power, out);
}

const RECIPROCALS = Float64Array.from({ length: AVERAGE_COUNT + 3 }, (_, j) => 1 / j);

function bernstein(degree: number, r: number, out: Float64Array): void {
  for (let j = 0, term = 1; j <= degree; j++, term *= r * (degree + 1 - j) * RECIPROCALS[j]) out[j] = term;
  for (let j = degree, rest = 1; j >= 0; j--, rest *= 1 - r) out[j] *= rest;
}

const polynomials = new Float64Array(AVERAGE_COUNT + 2);
const remaining = new Float64Array(AVERAGE_COUNT);
const later = new Float64Array(AVERAGE_COUNT);

/** Each weight is a beta density in r. This is its mass below r, a tail sum of Bernstein polynomials. */
function massesBelow(r: number, out: Float64Array): Float64Array {
  bernstein(AVERAGE_COUNT + 1, r, polynomials);
  for (let k = AVERAGE_COUNT - 1, mass = 0; k >= 0; k--) out[k] = mass += polynomials[k + 2];
  return out;
}

function stepAverages(
  times: readonly number[],
  levels: readonly number[],
  T: number,
  power: number,
  out: Float64Array,
): void {
  remaining.fill(1);
  for (let i = 0; i < levels.length; i++) {
    const isLast = i === levels.length - 1 || times[i] >= T;
    const value = power === 1 ? levels[i] : levels[i] ** power;
    const slope = (power * value) / levels[i];
    massesBelow(isLast ? 0 : Math.sqrt(1 - times[i] / T), later);
    for (let k = 0; k < AVERAGE_COUNT; k++) {
      const mass = remaining[k] - later[k];
      remaining[k] = later[k];
      out[k] += mass * value;
      if (out.length > AVERAGE_COUNT) out[(i + 1) * AVERAGE_COUNT + k] = mass * slope;
    }
    if (isLast) return;
  }
}

/** Nodes for the averages' integrals. */
interface Rule {
  /** t/T */
  readonly shares: readonly number[];
  /** The step of an adjusted curve that each lies in. */
  readonly steps: readonly number[];
  /** One for each average, node after node. */
  readonly weights: readonly number[];
}

const gaussRules: GaussRule[] = [];

/**
 * Gauss panels that shrink fourfold towards t = 0, `depth` times, to resolve a τ far below T. They also end wherever a
 * step does.
 */
function makeRule(depth: number, times: readonly number[], T: number): Rule {
  const [shares, steps, weights]: number[][] = [[], [], []];
  remaining.fill(1);
  for (let early = 0, edge = 4 ** -depth, step = 0; early < 1;) {
    const stepEnd = step < times.length - 1 ? times[step] / T : Infinity;
    const late = Math.min(edge, stepEnd);
    const from = Math.sqrt(1 - late);
    const width = Math.sqrt(1 - early) - from;
    // A panel needs more nodes the wider it is, in r for the weights and in ln t for the curve.
    const count = Math.min(12, Math.max(Math.ceil(1 + 14 * width), Math.ceil(1.3 + (7 * (late - early)) / late), 2));
    const gauss = (gaussRules[count] ??= gaussLegendre(count));
    const first = weights.length;
    for (let i = 0; i < count; i++) {
      const r = from + width * gauss.nodes[i];
      bernstein(AVERAGE_COUNT - 1, r, polynomials);
      for (let k = 0; k < AVERAGE_COUNT; k++) weights.push(polynomials[k] * r * gauss.weights[i]);
      shares.push(1 - r * r);
      steps.push(step);
    }
    // Few nodes would miss a little of each weight's mass, and the averages would jump at the expiry where one more is taken.
    massesBelow(from, later);
    for (let k = 0; k < AVERAGE_COUNT; k++) {
      let found = 0;
      for (let at = first + k; at < weights.length; at += AVERAGE_COUNT) found += weights[at];
      const scale =
        2 * count > AVERAGE_COUNT || found === 0 ? (2 * width) / AVERAGE_SHARES[k] : (remaining[k] - later[k]) / found;
      for (let at = first + k; at < weights.length; at += AVERAGE_COUNT) weights[at] *= scale;
      remaining[k] = later[k];
    }
    if (late === edge) edge *= 4;
    if (late === stepEnd) step++;
    early = late;
  }
  return { shares, steps, weights };
}

const smoothRules: Rule[] = [];
/** A fit or a drag asks again and again for the same steps at the same expiries, so the last steps' nodes are kept. */
let stepped = { times: [] as readonly number[], nodes: new Map<number, Rule[]>() };
const MOST_EXPIRIES_KEPT = 300;

function isSame(a: readonly number[], b: readonly number[]): boolean {
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return a.length === b.length;
}

function ruleFor(curve: ParametricCurve | AdjustedCurve, T: number): Rule {
  const depth = Math.min(20, Math.max(0, Math.ceil(Math.log2(T / (3 * Math.min(curve.tau1, curve.tau2))) / 2)));
  if (curve.kind === 'parametric') return (smoothRules[depth] ??= makeRule(depth, [], 1));
  const { times } = curve;
  if (!isSame(times, stepped.times) || stepped.nodes.size > MOST_EXPIRIES_KEPT)
    stepped = { times: [...times], nodes: new Map() };
  const byDepth = stepped.nodes.get(T) ?? stepped.nodes.set(T, []).get(T)!;
  return (byDepth[depth] ??= makeRule(depth, times, T));
}

/** For each node: the curve to the power, and then its derivatives in β₀ to τ₂ and in its step's factor. */
let terms = new Float64Array(0);
const PLACE = { value: 0, beta0: 1, beta1: 2, beta2: 3, tau1: 4, tau2: 5, factor: 6 } as const;
const TERMS = 7;

function parametricAverages(curve: ParametricCurve | AdjustedCurve, T: number, power: number, out: Float64Array): void {
  const { beta0, beta1, beta2, tau1, tau2 } = curve;
  const factors = curve.kind === 'adjusted' ? curve.factors : undefined;
  const { shares, weights, steps } = ruleFor(curve, T);
  const count = shares.length;
  if (terms.length < TERMS * count) terms = new Float64Array(2 * TERMS * count);
  const [own, rate1, rate2] = [terms, 1 / tau1, 1 / tau2];
  for (let i = 0, at = 0; i < count; i++, at += TERMS) {
    const x1 = shares[i] * T * rate1;
    const x2 = shares[i] * T * rate2;
    const slopeTerm = quickExp(-x1);
    const humpTerm = x2 * quickExp(-x2);
    const level = beta0 + beta1 * slopeTerm + beta2 * humpTerm;
    const factor = factors ? factors[steps[i]] : 1;
    const value = power === 1 ? factor * level : power === 0.5 ? Math.sqrt(factor * level) : (factor * level) ** power;
    const byLevel = power === 1 ? 1 : (power * value) / (factor * level);
    own[at + PLACE.value] = value;
    own[at + PLACE.beta0] = byLevel * factor;
    own[at + PLACE.beta1] = byLevel * factor * slopeTerm;
    own[at + PLACE.beta2] = byLevel * factor * humpTerm;
    own[at + PLACE.tau1] = own[at + PLACE.beta1] * beta1 * x1 * rate1;
    own[at + PLACE.tau2] = own[at + PLACE.beta2] * beta2 * (x2 - 1) * rate2;
    own[at + PLACE.factor] = byLevel * level;
  }
  if (out.length > AVERAGE_COUNT) return addUpTerms(weights, count, factors && steps, out);
  for (let k = 0; k < AVERAGE_COUNT; k++) {
    let sum = 0;
    for (let i = 0; i < count; i++) sum += weights[i * AVERAGE_COUNT + k] * own[i * TERMS];
    out[k] = sum;
  }
}

function addUpTerms(
  weights: Rule['weights'],
  count: number,
  steps: Rule['steps'] | undefined,
  out: Float64Array,
): void {
  const own = terms;
  for (let k = 0; k < AVERAGE_COUNT; k++) {
    let value = 0;
    let byBeta0 = 0;
    let byBeta1 = 0;
    let byBeta2 = 0;
    let byTau1 = 0;
    let byTau2 = 0;
    for (let i = 0, at = 0; i < count; i++, at += TERMS) {
      const weight = weights[i * AVERAGE_COUNT + k];
      value += weight * own[at + PLACE.value];
      byBeta0 += weight * own[at + PLACE.beta0];
      byBeta1 += weight * own[at + PLACE.beta1];
      byBeta2 += weight * own[at + PLACE.beta2];
      byTau1 += weight * own[at + PLACE.tau1];
      byTau2 += weight * own[at + PLACE.tau2];
      if (steps) out[(PLACE.factor + steps[i]) * AVERAGE_COUNT + k] += weight * own[at + PLACE.factor];
    }
    out[k] = value;
    out[PLACE.beta0 * AVERAGE_COUNT + k] = byBeta0;
    out[PLACE.beta1 * AVERAGE_COUNT + k] = byBeta1;
    out[PLACE.beta2 * AVERAGE_COUNT + k] = byBeta2;
    out[PLACE.tau1 * AVERAGE_COUNT + k] = byTau1;
    out[PLACE.tau2 * AVERAGE_COUNT + k] = byTau2;
  }
}
