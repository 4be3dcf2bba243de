/** Checks of what a caller passes to a pricer. Each message names the field, its value and what is allowed. */
import { lowestPoint, type Curve } from '../curves/curve';
import { strictCurveSchema } from '../curves/schema';
import { InputError } from '../errors';
import type { Parameter, Params } from '../math/parameter';
import { validate } from '../validate';
import type { Model } from './model';
import { curveFor } from './own-curve';

export function checkParameter({ name, min, max, defined = [min, max] }: Parameter, value: number | undefined): void {
  if (typeof value === 'number' && value >= defined[0] && value <= defined[1]) return;
  throw new InputError(
    'bad-parameter',
    `${name} is ${typeof value === 'string' ? `"${value}"` : (value ?? 'missing')}: it must be from ${defined.join(' to ')}`,
  );
}

export function checkCurve(curve: Curve): void {
  const refuse = (message: string): never => {
    throw new InputError('bad-curve', `curve: ${message}`);
  };
  validate(strictCurveSchema, curve, 'bad-curve', 'curve');
  if ('times' in curve) {
    const { times } = curve;
    const [noun, values] = curve.kind === 'piecewise' ? ['level', curve.levels] : ['factor', curve.factors];
    if (values.length === 0 || times.length !== values.length) {
      refuse(`${times.length} times and ${values.length} ${noun}s: give one ${noun} for each time`);
    }
    if (!times.every((time, i) => time > (times[i - 1] ?? 0))) refuse(`times must be positive and rise: ${times}`);
  }
  if (curve.kind === 'adjusted' && !curve.factors.every((factor) => factor > 0)) {
    refuse(`factors must be positive, but one is ${Math.min(...curve.factors)}`);
  }
  if ('tau1' in curve && !(curve.tau1 > 0 && curve.tau2 > 0)) {
    refuse(`tau1 and tau2 must be positive, but are ${curve.tau1} and ${curve.tau2}`);
  }
  const { time, level } = lowestPoint(curve);
  if (level > 0) return;
  const where = time < Infinity ? `at t = ${+time.toPrecision(3)}` : 'in the long run';
  refuse(`forward variance must be positive everywhere, but is ${+level.toPrecision(3)} ${where}`);
}

export const NEGATIVE_CURVE = 'The forward variance curve must stay above zero.';

/** Why the model has no prices at parameters that are each within their range, or undefined where it has. */
export function refusalOf({ constraints = [] }: Model, params: Params, curve: Curve): string | undefined {
  if (!(lowestPoint(curve).level > 0)) return NEGATIVE_CURVE;
  return constraints.find(({ refusal, margins }) => refusal && margins(params, curve).some((margin) => margin < 0))
    ?.refusal;
}

/** Returns the curve to price with, which for a model that makes its own is not the one given. */
export function checkCase(model: Model, params: Params, given: unknown): Curve {
  for (const parameter of model.parameters) checkParameter(parameter, params?.[parameter.name]);
  const names = model.parameters.map(({ name }) => name);
  const unknown = Object.keys(params).find((name) => !names.includes(name));
  if (unknown)
    throw new InputError(
      'unknown-parameter',
      `${model.label} has no "${unknown}": its parameters are ${names.join(', ')}`,
    );
  const curve = curveFor(model, params, given) as Curve;
  checkCurve(curve);
  const refusal = refusalOf(model, params, curve);
  if (refusal) throw new InputError('bad-parameter', refusal);
  return curve;
}

export function checkExpiry(T: number): void {
  if (!(Number.isFinite(T) && T > 0))
    throw new InputError('bad-expiry', `T is ${T}: it must be a positive number of years`);
}

/** The paths that an exact pricer may take, and that it takes unless told. */
export const PATHS = { min: 2 ** 12, initial: 2 ** 17, max: 2 ** 24 };

export function checkPaths(paths: number): void {
  if (!(paths >= PATHS.min && paths <= PATHS.max))
    throw new InputError('bad-paths', `paths is ${paths}: it must be from ${PATHS.min} to ${PATHS.max}`);
}
