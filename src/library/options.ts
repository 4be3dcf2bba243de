/** The options of the library's functions. One that is not known is refused, since it is most likely misspelt. */
import * as z from 'zod/mini';
import { CURVE_CHOICES, MAX_VIX_WEIGHT, PRICER_CHOICES, WEIGHT_CHOICES } from '../calibration/types';
import { curveSchema } from '../curves/schema';
import { ratioTargetsSchema } from '../dynamics/schema';
import { InputError } from '../errors';
import { faultInLimits } from '../market/limits';
import { dayWeight, runningClockSchema, tradingClockSchema } from '../pricing/clock-schema';
import { CHOICES, type QuoteOptions } from '../quotes/options';
import { ROLES } from '../quotes/table/roles';
import { validate } from '../validate';
import { aFunction, named, notNegative, quotedRanges } from './arguments';
import { by, type Check, fields, optional } from './checked';
import { surface } from './quotes';

const optionsOf = (shape: Record<string, z.ZodMiniType>): Check =>
  by(z.optional(z.partial(z.strictObject(shape))), 'bad-option');

const number = z.number();
const signal = z.custom<AbortSignal>((value) => 'aborted' in Object(value), 'expected an AbortSignal');

export const weights = by(z.optional(z.enum(WEIGHT_CHOICES)), 'bad-option');

const limit = z.union([notNegative, z.literal(Infinity)], 'expected a number of at least 0');
const limitsSchema = z.partial(
  z.strictObject({ minDays: limit, maxDays: limit, minMoneyness: limit, maxMoneyness: limit, maxDeviations: limit }),
);
export const limits: Check = (value, name) => {
  const given = validate(limitsSchema, value, 'bad-option', name);
  const fault = faultInLimits(given);
  if (fault) throw new InputError('bad-option', fault);
  return given;
};

const dates = z.array(z.iso.date());
export const eventDates = by(z.optional(dates), 'bad-option');

const FIT_OPTIONS = {
  pricer: z.enum(PRICER_CHOICES),
  curve: z.enum(CURVE_CHOICES),
  weights: z.enum(WEIGHT_CHOICES),
  fixed: named,
  start: z.looseObject({ params: named }),
  anchor: z.looseObject({ params: named, curve: curveSchema }),
  ratios: ratioTargetsSchema,
  eventDates: dates,
  vix: z.unknown(),
  vixWeight: notNegative.check(z.maximum(MAX_VIX_WEIGHT)),
  clock: runningClockSchema,
  starts: z.int(),
  seed: z.int(),
  signal,
  onProgress: aFunction,
};
const withVix = (check: Check): Check =>
  optional((value, name) => fields({ vix: optional(surface) })(check(value, name), name));
export const fitOptions = withVix(optionsOf(FIT_OPTIONS));
export const manyOptions = withVix(optionsOf({ ...FIT_OPTIONS, onResult: aFunction }));
/** It takes a fit's own options whole, since it must be given several of them. */
export const bootstrapOptions = withVix(optionsOf({ ...FIT_OPTIONS, draws: z.int() }));
const eventChoice = z.strictObject({ date: z.iso.date(), weight: z.optional(dayWeight) });
export const clockChoice = z.partial(
  z.strictObject({ trading: z.boolean(), weekendWeight: dayWeight, events: z.array(eventChoice) }),
);
const timelineFields = optionsOf({
  ...z.omit(z.object(FIT_OPTIONS), { vix: true, eventDates: true }).shape,
  limits: z.unknown(),
  clock: clockChoice,
  anchored: z.boolean(),
});
export const timelineOptions = optional((value, name) =>
  fields({ limits: optional(limits) })(timelineFields(value, name), name),
);
export const exactOptions = optionsOf({
  paths: z.int().check(z.positive()),
  seed: z.int(),
  signal,
  onProgress: aFunction,
});
export const gridOptions = optionsOf({ quoted: quotedRanges, usualDeltas: z.boolean() });
export const markOptions = optionsOf({ clock: z.extend(tradingClockSchema, { quoteDate: z.optional(z.string()) }) });

export const quoteFile = by(z.union([z.string(), z.instanceof(Uint8Array)], 'expected text, or bytes in a Uint8Array'));
const quoteValues: Record<Exclude<keyof QuoteOptions, keyof typeof CHOICES>, z.ZodMiniType> = {
  date: z.string(),
  snapshot: z.int().check(z.positive()),
  expiry: z.string(),
  underlying: z.string(),
  callWord: z.string(),
  putWord: z.string(),
  rate: number,
  roughRate: z.boolean(),
  dividendYield: number,
  borrow: number,
  dividends: named,
  spot: number,
  forward: z.union([number, named], 'expected a number, or numbers by expiry date'),
  columns: z.record(z.string(), z.enum(ROLES)),
};
const quoteWords = Object.fromEntries(Object.entries(CHOICES).map(([name, words]) => [name, z.enum(words)]));
export const quoteOptions = optionsOf({ ...quoteValues, ...quoteWords });
