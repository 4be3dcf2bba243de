/** The parts that every format of a stored workspace is made of, and a link too. */
import * as z from 'zod/mini';
import { ratioTargetsSchema } from '../../../dynamics/schema';
import { CURVE_CHOICES, type Flag, PRICER_CHOICES, type StopReason, WEIGHT_CHOICES } from '../../../calibration/types';
import { curveSchema } from '../../../curves/schema';
import { checkCase, checkCurve } from '../../../models/check';
import { ALL_MODELS, modelById } from '../../../models/registry';
import { type Setting } from '../../../models/setting';
import { MAX_YEARS } from '../../../market/clock';
import { dayWeight } from '../../../pricing/clock-schema';

export const positive = z.number().check(z.positive());
export const notNegative = z.number().check(z.nonnegative());
/** One loop checks a whole list, since a schema for each number would take seconds over a long timeline. */
const numbers = (isAllowed: (value: number) => boolean, words: string) =>
  z.custom<number[]>(
    (values) => Array.isArray(values) && values.every((value) => Number.isFinite(value) && isAllowed(value)),
    `expected a list of ${words}`,
  );
const typed = (list: ReturnType<typeof numbers>) =>
  z.pipe(
    list,
    z.transform((values) => new Float64Array(values)),
  );
const positives = typed(numbers((value) => value > 0, 'positive numbers'));
function rises(values: ArrayLike<number>, strictly = true): boolean {
  for (let i = 1; i < values.length; i++)
    if (strictly ? values[i] <= values[i - 1] : values[i] < values[i - 1]) return false;
  return true;
}
/** JSON writes NaN and Infinity as null. */
const orElse = (missing: number) =>
  z.pipe(
    z.nullable(z.number()),
    z.transform((value) => value ?? missing),
  );
const time = z.string().check(z.refine((text) => /^\d{4}-\d\d-\d\d/.test(text) && !isNaN(Date.parse(text)), 'no date'));
const modelId = z.enum(ALL_MODELS.map(({ id }) => id));

const slice = z
  .object({
    T: positive.check(z.maximum(MAX_YEARS)),
    forward: positive,
    discount: z.optional(positive),
    expiry: z.optional(time),
    strikes: positives,
    bid: typed(numbers((value) => value >= 0, 'numbers of at least 0')),
    mid: positives,
    ask: positives,
    contracts: z.optional(
      z.array(
        z.object({
          side: z.enum(['call', 'put']),
          bid: z.optional(z.number()),
          ask: z.optional(z.number()),
          twin: z.optional(z.tuple([z.number(), z.number()])),
          isPastBids: z.optional(z.literal(true)),
        }),
      ),
    ),
  })
  .check(
    z.refine(
      ({ strikes, bid, mid, ask, contracts = strikes }) =>
        strikes.length > 0 &&
        rises(strikes, false) &&
        [bid, mid, ask, contracts].every(({ length }) => length === strikes.length),
      'strikes must rise, each with a bid, mid and ask',
    ),
  );

export const market = z.object({
  quoteTime: z.optional(time),
  underlying: z.optional(z.string()),
  spot: z.optional(positive),
  exercise: z.optional(z.enum(['european', 'american'])),
  dividends: z.optional(z.array(z.object({ T: positive, amount: z.number() }))),
  slices: z.array(slice).check(
    z.minLength(1),
    z.refine(
      (slices) =>
        rises(
          slices.map(({ T }) => T),
          false,
        ),
      'expiries must not fall',
    ),
  ),
});

const settingShape = { model: modelId, params: z.record(z.string(), z.number()), curve: curveSchema };

const priceable = z.superRefine((setting: Setting, context) => {
  try {
    checkCase(modelById(setting.model), setting.params, setting.curve);
    checkCurve(setting.curve);
  } catch (error) {
    context.addIssue({ code: 'custom', message: (error as Error).message, input: setting });
  }
});

export const settingSchema = z.object(settingShape).check(priceable);

const dayWeights = { weekendWeight: dayWeight, events: z.array(z.object({ date: z.iso.date(), weight: dayWeight })) };

export const clockSchema = z.object({ trading: z.boolean(), ...dayWeights, quoteDate: z.optional(z.iso.date()) });

const spline = z.object({
  T: positive,
  deviation: positive,
  firstKnot: z.int(),
  spacing: z.optional(positive),
  coefficients: numbers(() => true, 'numbers').check(z.refine(({ length }) => length >= 4, 'four or more are needed')),
});

export const marks = z.object({
  splines: z.array(spline).check(
    z.minLength(1),
    z.refine((splines) => rises(splines.map(({ T }) => T)), 'expiries must rise'),
  ),
  clock: z.optional(z.object({ start: time, underlying: z.optional(z.string()), ...dayWeights })),
  quoted: z.optional(z.array(z.object({ T: positive, low: orElse(-Infinity), high: orElse(Infinity) }))),
  quotes: notNegative,
  inside: orElse(NaN),
  missed: z.array(
    z.object({
      T: positive,
      expiry: z.optional(time),
      strike: positive,
      bid: notNegative,
      ask: positive,
      mark: positive,
    }),
  ),
  elapsedMs: notNegative,
});

export const method = z.object({
  model: modelId,
  curve: z.enum(CURVE_CHOICES),
  weights: z.enum(WEIGHT_CHOICES),
  pricer: z.enum(PRICER_CHOICES),
});

/** The core may gain codes, and a stored one is only ever shown. */
const code = <T extends string>() => z.custom<T>((value) => typeof value === 'string');

export const anchorChoice = z.enum(['previous', 'pinned']);

const count = z.int();

export const fit = z
  .object({
    ...settingShape,
    method,
    rmse: orElse(NaN),
    standardErrors: z.record(z.string(), orElse(Infinity)),
    stopReason: code<StopReason>(),
    flags: z.array(z.object({ code: code<Flag['code']>(), parameter: z.optional(z.string()), message: z.string() })),
    quotes: z.object({ used: notNegative, exact: notNegative, leftOut: notNegative }),
    heldRatios: z.optional(
      z.object({
        targets: ratioTargetsSchema,
        ratios: z.array(z.number()),
        freeRatios: z.array(z.number()),
        error: notNegative,
        freeError: notNegative,
      }),
    ),
    anchoring: z.optional(
      z.object({
        move: notNegative,
        freeMove: notNegative,
        curveMove: notNegative,
        freeCurveMove: notNegative,
        error: notNegative,
        freeError: notNegative,
      }),
    ),
    vix: z.optional(z.object({ volError: notNegative, futureError: notNegative, jointError: notNegative })),
    misfit: z.optional(
      z.object({
        error: orElse(NaN),
        rmse: orElse(NaN),
        nearMoney: orElse(NaN),
        wings: orElse(NaN),
        inside: orElse(NaN),
        counts: z.object({ priced: count, unpriced: count, nearMoney: count, twoSided: count }),
      }),
    ),
    anchorTo: z.optional(anchorChoice),
    inputs: z.optional(z.string()),
    backend: z.optional(z.string()),
    searched: z.optional(z.boolean()),
    evaluations: notNegative,
    elapsedMs: notNegative,
  })
  .check(priceable);

export const pin = z
  .object({
    ...settingShape,
    marketName: z.string(),
    quoteTime: z.optional(time),
    curveChoice: z.optional(z.enum(CURVE_CHOICES)),
    clock: clockSchema,
  })
  .check(priceable);
