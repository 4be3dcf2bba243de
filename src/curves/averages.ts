/**
 * The curve as a network sees it: a few averages of ξ(t)^power over [0, T], each under a Bernstein polynomial in
 * r = √(1 − t/T). The root gives detail near expiry, where a rough kernel weighs most. With nine of them, a curve and
 * the smoothest one with the same averages give vols about 0.1 bp apart.
 */
import { pairs, range, sort } from 'd3-array';
import { gaussLegendre, type GaussRule } from '../math/gauss';
import { quickExp } from '../math/tabulated';
import { type AdjustedCurve, type Curve, type ParametricCurve, stepAt } from './curve';
import { coefficients, PARAMETRIC_PARAMETERS } from './parameters';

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

function bernstein(degree: number, r: number, out: Float64Array): Float64Array {
  out[0] = 1;
  for (let j = 1; j <= degree; j++) out[j] = (out[j - 1] * r * (degree + 1 - j)) / j;
  for (let j = degree, rest = 1; j >= 0; j--, rest *= 1 - r) out[j] *= rest;
  return out;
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

interface Node {
  /** t/T */
  readonly share: number;
  readonly weights: Float64Array;
  /** The step of an adjusted curve that it lies in. */
  readonly step: number;
}

const rules: GaussRule[] = [];

/**
 * Gauss panels that shrink fourfold towards t = 0, `depth` times, to resolve a τ far below T. They also end wherever a
 * step does: `ends` are the steps' times over T.
 */
function makeNodes(depth: number, ends: readonly number[]): Node[] {
  const edges = sort(new Set([0, ...range(depth + 1).map((panel) => 4 ** -panel), ...ends.filter((end) => end < 1)]));
  return pairs(edges).flatMap(([early, late]) => {
    const [from, to] = [late, early].map((share) => Math.sqrt(1 - share));
    // A panel needs more nodes the wider it is, in r for the weights and in ln t for the curve.
    const count = Math.min(
      12,
      Math.max(Math.ceil(1 + 14 * (to - from)), Math.ceil(1.3 + (7 * (late - early)) / late), 2),
    );
    const { nodes, weights } = (rules[count] ??= gaussLegendre(count));
    const step = stepAt(ends, late);
    const panel = nodes.map((node, i) => {
      const r = from + (to - from) * node;
      const basis = bernstein(AVERAGE_COUNT - 1, r, new Float64Array(AVERAGE_COUNT));
      for (let k = 0; k < AVERAGE_COUNT; k++) basis[k] *= (2 * r * (to - from) * weights[i]) / AVERAGE_SHARES[k];
      return { share: 1 - r * r, weights: basis, step };
    });
    if (2 * count > AVERAGE_COUNT) return panel;
    // So few nodes miss a little of each weight, and the averages would jump at the expiry where one more is taken.
    massesBelow(to, remaining);
    massesBelow(from, later);
    for (let k = 0; k < AVERAGE_COUNT; k++) {
      let found = 0;
      for (const node of panel) found += node.weights[k];
      if (found > 0) for (const node of panel) node.weights[k] *= (remaining[k] - later[k]) / found;
    }
    return panel;
  });
}

const smoothNodes: Node[][] = [];
/** A fit or a drag asks again and again for the same steps at the same expiries, so the last steps' nodes are kept. */
let stepped = { times: [] as readonly number[], nodes: new Map<number, Node[][]>() };
const MOST_EXPIRIES_KEPT = 300;

function nodesFor(curve: ParametricCurve | AdjustedCurve, T: number): Node[] {
  const depth = Math.min(20, Math.max(0, Math.ceil(Math.log2(T / (3 * Math.min(curve.tau1, curve.tau2))) / 2)));
  if (curve.kind === 'parametric') return (smoothNodes[depth] ??= makeNodes(depth, []));
  const { times } = curve;
  const isSame = times.length === stepped.times.length && times.every((time, i) => time === stepped.times[i]);
  if (!isSame || stepped.nodes.size > MOST_EXPIRIES_KEPT) stepped = { times: [...times], nodes: new Map() };
  const byDepth = stepped.nodes.get(T) ?? stepped.nodes.set(T, []).get(T)!;
  return (byDepth[depth] ??= makeNodes(
    depth,
    times.map((time) => time / T),
  ));
}

function parametricAverages(curve: ParametricCurve | AdjustedCurve, T: number, power: number, out: Float64Array): void {
  const { beta0, beta1, beta2, tau1, tau2 } = curve;
  const factors = curve.kind === 'adjusted' ? curve.factors : undefined;
  const withDerivatives = out.length > AVERAGE_COUNT;
  for (const { share, weights, step } of nodesFor(curve, T)) {
    const x1 = (share * T) / tau1;
    const x2 = (share * T) / tau2;
    const slopeTerm = quickExp(-x1);
    const humpTerm = x2 * quickExp(-x2);
    const level = beta0 + beta1 * slopeTerm + beta2 * humpTerm;
    const factor = factors ? factors[step] : 1;
    const value = power === 1 ? factor * level : power === 0.5 ? Math.sqrt(factor * level) : (factor * level) ** power;
    for (let k = 0; k < AVERAGE_COUNT; k++) out[k] += weights[k] * value;
    if (!withDerivatives) continue;
    const chain = (power * value) / level;
    const byTau1 = (beta1 * slopeTerm * x1) / tau1;
    const byTau2 = (beta2 * humpTerm * (x2 - 1)) / tau2;
    for (let k = 0; k < AVERAGE_COUNT; k++) {
      const weight = weights[k] * chain;
      out[AVERAGE_COUNT + k] += weight;
      out[2 * AVERAGE_COUNT + k] += weight * slopeTerm;
      out[3 * AVERAGE_COUNT + k] += weight * humpTerm;
      out[4 * AVERAGE_COUNT + k] += weight * byTau1;
      out[5 * AVERAGE_COUNT + k] += weight * byTau2;
    }
    if (!factors) continue;
    const row = (1 + PARAMETRIC_PARAMETERS.length + step) * AVERAGE_COUNT;
    const byFactor = (power * value) / factor;
    for (let k = 0; k < AVERAGE_COUNT; k++) out[row + k] += weights[k] * byFactor;
  }
}
