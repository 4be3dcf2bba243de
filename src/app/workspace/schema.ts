/** The shape of a stored workspace. Files, links and browser storage are all checked against it. */
import * as z from 'zod/mini';
import {
  CURVE_CHOICES,
  type Flag,
  MAX_VIX_WEIGHT,
  PRICER_CHOICES,
  type StopReason,
  WEIGHT_CHOICES,
} from '../../calibration/types';
import { curveSchema } from '../../curves/schema';
import { checkCase, checkCurve } from '../../models/check';
import { ALL_MODELS, modelById } from '../../models/registry';
import { parametersOf, type Setting } from '../../models/setting';
import type { Workspace } from './workspace';
import { MAX_YEARS } from '../../market/clock';
import { levelsSchema } from '../../market/levels';
import { dayWeight } from '../../pricing/clock-schema';
import { positionsSchema } from '../../book/schema';

const positive = z.number().check(z.positive());
const notNegative = z.number().check(z.nonnegative());
const numbers = <T extends z.ZodMiniType<number>>(item: T) =>
  z.pipe(
    z.array(item),
    z.transform((values) => Float64Array.from(values)),
  );
const rises = (values: ArrayLike<number>, strictly = true): boolean =>
  Array.from(values).every((value, i) => i === 0 || value > values[i - 1] || (!strictly && value === values[i - 1]));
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
    strikes: numbers(positive),
    bid: numbers(notNegative),
    mid: numbers(positive),
    ask: numbers(positive),
    contracts: z.optional(
      z.array(
        z.object({
          side: z.enum(['call', 'put']),
          bid: z.optional(z.number()),
          ask: z.optional(z.number()),
          twin: z.optional(z.tuple([z.number(), z.number()])),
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

const surface = z.object({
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
  coefficients: z.array(z.number()).check(z.minLength(4)),
});

const marks = z.object({
  splines: z.array(spline).check(
    z.minLength(1),
    z.refine((splines) => rises(splines.map(({ T }) => T)), 'expiries must rise'),
  ),
  clock: z.optional(z.object({ start: time, underlying: z.optional(z.string()), ...dayWeights })),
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

const method = z.object({
  model: modelId,
  curve: z.enum(CURVE_CHOICES),
  weights: z.enum(WEIGHT_CHOICES),
  pricer: z.enum(PRICER_CHOICES),
});

/** The core may gain codes, and a stored one is only ever shown. */
const code = <T extends string>() => z.custom<T>((value) => typeof value === 'string');

const fit = z
  .object({
    ...settingShape,
    method,
    rmse: orElse(NaN),
    standardErrors: z.record(z.string(), orElse(Infinity)),
    stopReason: code<StopReason>(),
    flags: z.array(z.object({ code: code<Flag['code']>(), parameter: z.optional(z.string()), message: z.string() })),
    quotes: z.object({ used: notNegative, exact: notNegative, leftOut: notNegative }),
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
    searched: z.optional(z.boolean()),
    evaluations: notNegative,
    elapsedMs: notNegative,
  })
  .check(priceable);

const pin = z
  .object({
    ...settingShape,
    marketName: z.string(),
    quoteTime: z.optional(time),
    curveChoice: z.optional(z.enum(CURVE_CHOICES)),
    clock: clockSchema,
  })
  .check(priceable);

const limit = z.optional(notNegative);

export const workspaceSchema: z.ZodMiniType<Workspace> = z
  .object({
    market: z.object({
      name: z.string(),
      surface,
      notes: z.array(z.string()),
      generated: z.boolean(),
      vix: z.optional(z.object({ name: z.string(), surface })),
    }),
    excluded: z.array(z.array(positive)),
    excludedExpiries: z.optional(z.array(z.int().check(z.nonnegative()))),
    range: z.object({ minDays: limit, maxDays: limit, minMoneyness: limit, maxMoneyness: limit, maxDeviations: limit }),
    clock: clockSchema,
    method,
    locks: z.array(z.string()),
    setting: settingSchema,
    fit: z.optional(fit),
    fitStatus: z.enum(['current', 'due', 'outdated']),
    marks: z.optional(marks),
    previous: z.optional(z.object({ name: z.string(), market: surface, marks, vix: z.optional(surface) })),
    previousFit: z.optional(settingSchema),
    anchorTo: z.optional(z.enum(['previous', 'pinned'])),
    pinned: z.optional(pin),
    source: z.optional(z.enum(['marks', 'model'])),
    carryMarks: z.optional(z.boolean()),
    book: z.optional(positionsSchema),
    levels: z.optional(levelsSchema),
    vixWeight: z.optional(notNegative.check(z.maximum(MAX_VIX_WEIGHT))),
    mixing: z.optional(notNegative.check(z.maximum(1))),
  })
  .check(
    z.refine(
      ({ market, excluded }) => excluded.length === market.surface.slices.length,
      'one exclusion list for each expiry is needed',
    ),
    z.refine(
      ({ locks, setting }) => locks.every((lock) => parametersOf(setting).some(({ name }) => name === lock)),
      'a lock names no parameter',
    ),
  );
