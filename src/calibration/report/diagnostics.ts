/** How far a fit can be trusted: standard errors, and flags in plain words. */
import { group, sum } from 'd3-array';
import { totalVariance } from '../../curves/curve';
import { PARAMETRIC_PARAMETERS } from '../../curves/parameters';
import type { Params } from '../../math/parameter';
import { Skyline } from '../../math/skyline';
import type { Descent } from '../solver/levenberg-marquardt';
import type { ExpiryQuotes } from '../quotes/expiry-quotes';
import { PARAMETER_FLAGS } from './flag-messages';
import type { Problem } from '../problem';
import { priorOf, priorWeights } from '../terms/priors';
import type { FitSpace } from '../search/space';
import type { Flag } from '../types';
import { type Derivative, derivativesOf } from '../search/chain-rule';

/** Even a perfect fit carries about this much error from its pricer. */
const PRICER_NOISE = 2e-5;
/** Whether quotes determine a parameter is judged as if they had at least this much noise, as real ones do. */
const QUOTE_NOISE = 2e-3;
/** A parameter is undetermined when its error is over this share of its range, or, for a variance, half its size. */
const RANGE_SHARE = 0.125;
/** A parameter is idle when its prior gives more than this share of what is known about it. */
const IDLE_SHARE = 0.1;

/** The variance of each parameter for a unit of noise in the cost. It is Infinity for one that has no effect. */
function unitVariances(space: FitSpace, { point, equations }: Descent): Map<number, number> {
  const { size } = space;
  const variances = new Map(space.unseen.map((row) => [row, Infinity]));
  if (size === 0) return variances;
  const scales = Array.from(point, (_, i) => 1 / Math.sqrt(equations.hessian(i, i) || 1));
  const matrix = new Skyline(new Int32Array(size));
  // Add to the diagonal the least that makes the system solvable. A parameter that only this addition determines has
  // no finite error.
  let ridge = 1e-14;
  do {
    ridge *= 100;
    for (let i = 0; i < size; i++) {
      for (let j = 0; j <= i; j++) matrix.values[matrix.rowAt[i] + j] = equations.hessian(i, j) * scales[i] * scales[j];
      matrix.values[matrix.rowAt[i] + i] += ridge;
    }
  } while (!matrix.factor() && ridge < 1);

  const slopes = new Float64Array(size);
  const varianceOf = (derivatives: readonly Omit<Derivative, 'row'>[]): number => {
    slopes.fill(0);
    for (const { coordinate, slope } of derivatives) slopes[coordinate] += slope * scales[coordinate];
    matrix.divideByFactor(slopes);
    let squares = 0;
    for (let i = 0; i < size; i++) squares += slopes[i] * slopes[i];
    return squares;
  };
  const byRow = group(derivativesOf(space, space.decode(point)), ({ row }) => row);
  space.coordinates.forEach(({ row }, coordinate) => {
    const isDetermined = varianceOf([{ coordinate, slope: 1 / scales[coordinate] }]) < 0.01 / ridge;
    variances.set(row, isDetermined ? varianceOf(byRow.get(row)!) : Infinity);
  });
  return variances;
}

/** Less than this shows neither how skew fades with time nor how a wing rises, however tight the quotes are. */
const ENOUGH = { expiries: 3, years: 0.1, deviations: 1 };
/** Only quotes on both sides tell ρ from the vol of vol. This many deviations is about a 25-delta option. */
const EACH_SIDE = 0.7;

/** Whether enough smiles reach so many deviations from the forward. `reachOf` takes a smile's first and last ln(K/F). */
function smilesReach(
  expiries: readonly ExpiryQuotes[],
  deviations: number,
  reachOf: (first: number, last: number) => number,
): boolean {
  const reaching = expiries.filter(
    ({ T, logMoneyness: k, atmVol }) => reachOf(k[0], k.at(-1)!) >= deviations * atmVol * Math.sqrt(T),
  );
  return reaching.length >= Math.min(ENOUGH.expiries, expiries.length);
}

/** What the quotes lack, in words, and whether a wing is part of it. */
function gapsIn({ expiries, model }: Problem): { gaps: string[]; lacksWing: boolean } {
  const lastExpiry = expiries.at(-1)!.T;
  const isNarrow = !smilesReach(expiries, ENOUGH.deviations, (first, last) => Math.max(-first, last));
  const lacksPuts = !smilesReach(expiries, EACH_SIDE, (first) => -first);
  const lacksCalls = !smilesReach(expiries, EACH_SIDE, (_, last) => last);
  const lacksWing = lacksPuts !== lacksCalls;
  const needsTime = !model.suitsOneExpiry;
  const gaps = [
    needsTime &&
      expiries.length < ENOUGH.expiries &&
      `they have only ${expiries.length === 1 ? 'one expiry' : 'two expiries'}`,
    needsTime && lastExpiry < ENOUGH.years && `the last expiry is ${+(365 * lastExpiry).toPrecision(2)} days away`,
    lacksWing
      ? `they lack the wing ${lacksPuts ? 'below' : 'above'} the forward`
      : isNarrow && 'the smiles stop near the money',
  ].filter((gap) => gap !== false);
  return { gaps, lacksWing };
}

export function diagnose(
  problem: Problem,
  space: FitSpace,
  descent: Descent,
): { standardErrors: Params; flags: Flag[] } {
  const point = space.decode(descent.point);
  const values = space.values(point);
  const flags: Flag[] = [];

  // Noise is read from the misfit of the reduced quotes. For independent errors that is the textbook estimate; for
  // a model that misses whole smiles, it does not pretend that a thousand strikes are a thousand pieces of evidence.
  const evidence = problem.targets.reduce((count, { vols }) => count + vols.length, 0);
  // An adjusted curve's steps can do all that its backbone does, so the backbone uses up no evidence.
  const isAdjusted = point.curve.kind === 'adjusted';
  const unknowns =
    space.size - (isAdjusted ? Math.min(space.size - space.beforeSteps, PARAMETRIC_PARAMETERS.length) : 0);
  const freedom = evidence - unknowns;
  const misfit = freedom > 0 ? Math.max(0, descent.equations.cost - problem.remainder) / freedom : Infinity;
  const errorWith = (variance: number, floor: number): number =>
    Math.sqrt(variance * Math.max(misfit, floor ** 2 / evidence));
  if (freedom <= 0) {
    const quotes = sum(problem.expiries, ({ mid }) => mid.length);
    const lack = quotes > unknowns ? 'lie on too few smiles' : 'are too few';
    flags.push({ code: 'too-few-quotes', message: `${quotes} quotes ${lack} to determine ${unknowns} parameters.` });
  }

  const standardErrors: Record<string, number> = {};
  const lastExpiry = problem.expiries.at(-1)!.T;
  const typicalVariance = totalVariance(point.curve, lastExpiry) / lastExpiry;
  const variances = unitVariances(space, descent);
  const { gaps, lacksWing } = gapsIn(problem);
  const prior = priorOf(space);
  const weightsOfPrior = prior ? priorWeights(prior, problem.lastCost) : [];
  space.parameters.forEach(({ name, symbol, min, max, logScale }, row) => {
    if (!variances.has(row)) return;
    // One wing seems to fix ρ closely, but at whatever value makes up for the model's misfit there.
    const variance = lacksWing && name.startsWith('rho') ? Infinity : variances.get(row)!;
    standardErrors[name] = errorWith(variance, PRICER_NOISE);
    const value = values[row];
    const isVariance = row >= space.model.parameters.length && !name.startsWith('tau');
    const range = logScale && min > 0 ? value * Math.log(max / min) : max - min;
    const allowed = isVariance ? Math.max(Math.abs(value), typicalVariance) / 2 : RANGE_SHARE * range;
    const coordinate = space.coordinates.findIndex((candidate) => candidate.row === row);
    const x = descent.point[coordinate];
    // The steps make up for whatever a backbone lacks, and the backbone settles whatever the steps leave open.
    if (isAdjusted && row >= space.model.parameters.length) return;
    if (x <= space.lower[coordinate] || x >= space.upper[coordinate]) {
      const side = x <= space.lower[coordinate] ? 'lower' : 'upper';
      const message = `${symbol} sits on its ${side} bound, ${+value.toPrecision(3)}: the quotes may want it beyond.`;
      flags.push({ code: 'at-bound', parameter: name, message });
    }
    if (weightsOfPrior[coordinate] > 0 && variance < Infinity) {
      const unit = space.coordinates[coordinate].isLog ? value : 1;
      const isIdle =
        (variance * weightsOfPrior[coordinate]) / unit ** 2 > IDLE_SHARE && flags.at(-1)?.parameter !== name;
      if (isIdle) flags.push({ code: 'idle', parameter: name, message: PARAMETER_FLAGS.idle(symbol) });
    } else if (!(errorWith(variance, QUOTE_NOISE) <= allowed)) {
      flags.push({ code: 'undetermined', parameter: name, message: PARAMETER_FLAGS.undetermined(symbol) });
    }
  });

  if (gaps.length > 0 && space.model.parameters.some(({ name }) => name in standardErrors)) {
    flags.unshift({
      code: 'thin-market',
      message: `These quotes cover too little to determine the model: ${gaps.join(', and ')}.`,
    });
  }
  return { standardErrors, flags };
}
