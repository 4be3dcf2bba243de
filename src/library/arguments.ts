/** What each kind of argument of the library must be. */
import * as z from 'zod/mini';
import type { Curve } from '../curves/curve';
import { MAX_YEARS } from '../market/clock';
import { checkCurve } from '../models/check';
import { Network } from '../network/network';
import { runningClockSchema, tradingClockSchema } from '../pricing/clock-schema';
import { by, type Check, each, fields, numbersIn, optional, POSITIVE, withMethods } from './checked';
import { type VolSurface } from '../surface/vol-surface';
import { InputError, orInputError } from '../errors';
import { parseIso } from '../market/days';

const number = z.number();
export const positive = number.check(z.positive());
export const notNegative = number.check(z.nonnegative());
export const named = z.record(z.string(), number);
export const aFunction = z.custom((value) => typeof value === 'function', 'expected a function');

const FINITE = { min: -Number.MAX_VALUE, max: Number.MAX_VALUE, words: 'a finite number' };

const asList =
  (check: ReturnType<typeof numbersIn>): Check =>
  (values, name) => [...check(values, name)];

export const finite = by(number);
export const text = by(z.string());
export const callback = by(aFunction);
export const time = by(notNegative, 'bad-expiry');
export const expiry = by(positive, 'bad-expiry');
export const lastExpiry = by(z.optional(positive.check(z.lte(MAX_YEARS))), 'bad-expiry');
export const clockTerm = by(notNegative.check(z.lte(MAX_YEARS)), 'bad-expiry');
export const expiries = asList(numbersIn({ ...POSITIVE, words: 'a positive number of years' }, 'bad-expiry'));
export const logMoneyness = numbersIn(FINITE);
export const strips = each(fields({ T: expiry, logMoneyness }));
export const shifts = asList(numbersIn({ ...FINITE, min: Number.EPSILON - 1, words: 'a number above −1' }));

// A pricer gives NaN for a vol that it cannot vouch for, so what follows from vols may be NaN, and gives NaN in turn.
export const vols = numbersIn({ ...FINITE, min: 0, words: 'a vol', takesNaN: true });
export const volsByExpiry = each(vols);
export const skews = asList(numbersIn({ ...FINITE, takesNaN: true }));
export const deviation = by(
  z.custom((value) => typeof value === 'number' && !(value < 0), 'expected a number of at least 0'),
);
export const logPrice = by(z.custom((value) => typeof value === 'number', 'expected a number'));

export const used = optional(each(numbersIn({ min: 0, max: 1, words: '0 or 1' })));

/** A function from calendar years to years on another clock. */
export const timeMap: Check = (value, name) => {
  const timeOf = callback(value, name) as (T: number) => number;
  return (T: number) => expiry(timeOf(T), `${name}(${T})`);
};
export const clock = by(z.looseObject(tradingClockSchema.shape));

export const network = by(
  z.custom((value) => value instanceof Network, 'expected a network, from await loadNetwork(id)'),
);
export const networkFile = by(z.looseObject({ errors: z.array(z.looseObject({})) }), 'bad-weights');
export const model = withMethods('a model, such as network.model or modelById(id)', 'exact');
export const params = by(named, 'bad-parameter');
export const curve: Check = (value) => {
  checkCurve(value as Curve);
  return value;
};
export const point = fields({ params });
export const points = by(z.array(z.looseObject({ params: named })).check(z.minLength(1)));
export const quotedRanges = z.array(z.object({ T: positive, low: number, high: number }));
const hasPrices = withMethods('a VolSurface', 'price', 'smiles');
export const volSurface: Check = (value, name) => {
  const surface = hasPrices(value, name) as VolSurface;
  by(z.optional(quotedRanges))(surface.quoted, `${name}.quoted`);
  return surface;
};
export const isoTime = by(
  z.custom(
    (value) => typeof value === 'string' && !(orInputError(() => parseIso(value)) instanceof InputError),
    'expected an ISO date and time',
  ),
  'bad-date',
);

export const option = by(
  z.looseObject({
    type: z.enum(['call', 'put']),
    strike: positive,
    T: positive,
    forward: positive,
    discount: positive,
  }),
);

const spline = z.looseObject({ T: positive, deviation: positive, firstKnot: number, coefficients: z.array(number) });
export const marks = by(
  z.looseObject({
    splines: z.array(spline).check(z.minLength(1)),
    clock: z.optional(runningClockSchema),
    quoted: z.optional(quotedRanges),
  }),
);
