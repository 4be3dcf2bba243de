/** Chooses the curve to fit and the starts to fit it from. */
import { range, sum } from 'd3-array';
import { adjustedTo, backboneOf, type Curve, lowestPoint, type ParametricCurve } from '../../curves/curve';
import { coefficients, PAPER_TIMES } from '../../curves/parameters';
import { InputError } from '../../errors';
import type { Params } from '../../math/parameter';
import { Random } from '../../math/random';
import { checkCase } from '../../models/check';
import { curveFor, takesCurve } from '../../models/own-curve';
import { adjustmentTimes } from '../terms/adjustments';
import { SWAP_PREMIUM } from '../quotes/expiry-quotes';
import { pilot, shortlist } from './pilot';
import type { Problem } from '../problem';
import { FitSpace, type Point } from './space';
import {
  DEFAULT_STARTS,
  flatStart,
  initialParams,
  parametricStarts,
  randomParams,
  steppedStart,
  type VarianceGuess,
} from './starts';
import { weightOf } from '../quotes/targets';
import type { CalibrationOptions, CurveChoice } from '../types';
import { stripExpiries } from '../quotes/variance-swap';

export const MAX_LEVELS = 250;
/** An event or a weekend takes a step this many times away from the mean variance. */
const ADJUSTED_SWING = 5;

/** Until the quotes have been weighed, all expiries count alike. */
function guessesAtTheMoney({ expiries, targets }: Problem): VarianceGuess[] {
  return expiries.map(({ T, atmVol }, i) => ({
    T,
    variance: SWAP_PREMIUM * atmVol ** 2,
    weight: targets[i] ? weightOf(targets[i]) : 1,
  }));
}

function flatBackbone(guesses: readonly VarianceGuess[]): ParametricCurve {
  return { kind: 'parametric', beta0: flatStart(guesses).level, beta1: 0, beta2: 0, tau1: 1, tau2: 0.1 };
}

/** A curve of the chosen kind, near the quotes' level. */
function templateCurve(problem: Problem, choice: CurveChoice, guesses: readonly VarianceGuess[]): Curve {
  switch (choice) {
    case 'flat':
      return flatStart(guesses);
    case 'parametric':
      return flatBackbone(guesses);
    case 'adjusted':
      return adjustedTo(
        flatBackbone(guesses),
        adjustmentTimes(
          guesses.map(({ T }) => T),
          problem.events,
        ),
        flatStart(guesses),
      );
    case 'piecewise':
      return steppedStart(guesses, PAPER_TIMES);
    case 'variance-swap':
      return stripExpiries(problem.expiries);
    case 'per-expiry': {
      const times = [...new Set(guesses.map(({ T }) => T))];
      if (times.length <= MAX_LEVELS) return steppedStart(guesses, times);
      throw new InputError('too-large', `a per-expiry curve takes at most ${MAX_LEVELS} expiries, not ${times.length}`);
    }
  }
}

/** The parameters to start from: the model's own choices first, and then random ones. */
function parameterStarts(
  { model }: Problem,
  guesses: readonly VarianceGuess[],
  count: number | undefined,
  random: Random,
): Params[] {
  const first = { ...initialParams(model), ...model.guess?.(guesses[0].variance, guesses.at(-1)!.variance) };
  const { starts = [{}] } = model;
  return range(count ?? starts.length).map((i) =>
    starts[i] ? { ...first, ...starts[i] } : randomParams(model, random),
  );
}

/** The backbone that best follows the guesses without their events, with factors that give each guess back. */
function adjustedStart(
  problem: Problem,
  guesses: readonly VarianceGuess[],
  times: readonly number[],
  fixed: Params,
  random: Random,
): Curve {
  const plain = guesses.map((guess) => {
    const { atmVol } = problem.expiries.find(({ T }) => T === guess.T)!;
    const extra = sum(problem.events, ({ to, move }) => (to <= guess.T ? move * move : 0));
    return { ...guess, variance: guess.variance * Math.max(0.05, 1 - extra / (atmVol * atmVol * guess.T)) };
  });
  const [backbone = flatBackbone(guesses)] = parametricStarts(plain, fixed, 1, random, true);
  return adjustedTo(backbone, times, steppedStart(guesses, times, ADJUSTED_SWING));
}

function spaceOf(problem: Problem, { curve: wanted = 'adjusted', fixed = {} }: CalibrationOptions): FitSpace {
  const { model, expiries } = problem;
  const choice = takesCurve(model) ? wanted : undefined;
  const template = choice && templateCurve(problem, choice, guessesAtTheMoney(problem));
  const curve = curveFor(model, initialParams(model), template)!;
  return new FitSpace(model, curve, fixed, expiries.at(-1)!.T, choice === 'variance-swap');
}

/** A given start as a point of the space, or undefined if its curve does not suit that. */
function startIn(space: FitSpace, { params, curve }: NonNullable<CalibrationOptions['start']>): Point | undefined {
  const { model, template } = space;
  const given = checkCase(model, params, curve ?? template);
  const isAdjustable = template.kind === 'adjusted' && 'beta0' in given;
  const from = isAdjustable ? adjustedTo(backboneOf(given), template.times, given) : given;
  if (from.kind !== template.kind || coefficients(from).length !== coefficients(template).length) return undefined;
  const start = { params, curve: from };
  return lowestPoint(space.decode(space.encode(start)).curve).level > 0 ? start : undefined;
}

export function planResumption(
  problem: Problem,
  options: CalibrationOptions,
  last: Point,
): { space: FitSpace; start: Point } | undefined {
  const space = spaceOf(problem, options);
  const start = startIn(space, last);
  return start && { space, start: space.decode(space.encode(start)) };
}

export async function planSearch(
  problem: Problem,
  options: CalibrationOptions,
): Promise<{ space: FitSpace; starts: Point[] }> {
  const { model } = problem;
  const { fixed = {}, seed = 1 } = options;
  const space = spaceOf(problem, options);
  const start = options.start && startIn(space, options.start);
  if (start) return { space, starts: [start] };

  const choice = takesCurve(model) ? (options.curve ?? 'adjusted') : undefined;
  const guesses = guessesAtTheMoney(problem);
  const curve = space.template;
  const random = new Random(seed);
  if (choice === 'parametric') {
    const learned = await pilot(problem, guesses, parameterStarts(problem, guesses, undefined, random), fixed);
    const count = options.starts ?? (problem.exact.isEmpty ? DEFAULT_STARTS : 2);
    const starts = parametricStarts(learned.guesses, fixed, count, random).map((start, i) => ({
      params: i < DEFAULT_STARTS || i % 2 === 0 ? learned.params : randomParams(model, random),
      curve: start,
    }));
    return { space, starts: await shortlist(problem, space, starts, learned.guesses) };
  }

  const starts = parameterStarts(problem, guesses, options.starts, random);
  if (!model.starts && choice !== 'adjusted' && starts.length === 1)
    return { space, starts: starts.map((params) => ({ params, curve })) };
  const { params, guesses: learned } = await pilot(problem, guesses, starts, fixed);
  if (curve.kind === 'adjusted')
    return { space, starts: [{ params, curve: adjustedStart(problem, learned, curve.times, fixed, random) }] };
  return { space, starts: [{ params, curve: choice ? templateCurve(problem, choice, learned) : curve }] };
}
