/** The library's functions that value products and books. */
import * as z from 'zod/mini';
import { modelRisk as coreModelRisk } from '../book/model-risk';
import type { Position } from '../book/position';
import type { Pricing } from '../book/pricing';
import { readPositionFile as coreReadPositionFile, readPositions as coreReadPositions } from '../book/read';
import { explainProfit as coreExplainProfit } from '../book/explain';
import { bookProfits as coreBookProfits } from '../book/ladder';
import { readLevels as coreReadLevels } from '../book/read/levels';
import { booked } from '../book/trades/booking';
import { suggestHedge as coreSuggestHedge } from '../book/risks/hedge';
import { positionsSchema } from '../book/schema';
import { valueBook as coreValueBook } from '../book/value';
import { ruleSchema } from '../dynamics/schema';
import { InputError } from '../errors';
import { MAX_YEARS } from '../market/clock';
import { levelsSchema } from '../market/levels';
import { checkPair } from '../market/vix';
import type { Market } from '../market/surface';
import { checkCase } from '../models/check';
import { modelById } from '../models/registry';
import type { Setting } from '../models/setting';
import { MAX_PATHS } from '../paths/limits';
import { runningClockSchema } from '../pricing/clock-schema';
import { checkProduct } from '../products/check';
import { repriceMarks as coreRepriceMarks } from '../book/leverage';
import { valueUnderModel } from '../products/value';
import { CHOICES } from '../quotes/options';
import { aFunction, named, network, notNegative, volSurface } from './arguments';
import { by, type Check, checked, checkedAsync, each, fields, optional } from './checked';
import { market } from './quotes';

const settingShape = by(z.looseObject({ model: z.string(), params: named }), 'bad-parameter');
export const setting: Check = (value, name) => {
  const { model, params, curve } = settingShape(value, name) as Setting;
  return { model, params, curve: checkCase(modelById(model), params, curve) };
};

const share = z.number().check(z.minimum(0), z.maximum(1));
const clock = by(z.optional(runningClockSchema));
const events = by(z.optional(runningClockSchema.shape.events));
const day = { market, surface: volSurface, clock, events, vix: optional(fields({ market, surface: volSurface })) };
const pricingNames = by(
  z.strictObject({
    ...Object.fromEntries(
      ['market', 'surface', 'clock', 'events', 'vix', 'setting', 'network'].map((key) => [
        key,
        z.optional(z.unknown()),
      ]),
    ),
    source: z.optional(z.enum(['marks', 'model'])),
    mixing: z.optional(share),
    levels: z.optional(levelsSchema),
    dynamics: z.optional(ruleSchema),
  }),
);
const pricing: Check = (value, name) => {
  const given = fields({ ...day, setting, network })(pricingNames(value, name), name) as Pricing;
  if (given.vix) checkPair(given.market, given.vix.market);
  if (given.network.model.id === given.setting.model) return given;
  throw new InputError(
    'bad-argument',
    `${name}.network is of ${given.network.model.id}, and its setting of ${given.setting.model}`,
  );
};

const positions = by(positionsSchema);
const shocks = by(
  z
    .array(
      z.strictObject({
        spot: z.optional(z.number().check(z.gt(-1))),
        vol: z.optional(z.number()),
        rate: z.optional(z.number()),
        dividendYield: z.optional(z.number()),
        elapsed: z.optional(notNegative.check(z.maximum(MAX_YEARS))),
      }),
    )
    .check(z.maxLength(1000)),
);

const PATHS = {
  paths: z.optional(z.int().check(z.minimum(1), z.maximum(MAX_PATHS))),
  seed: z.optional(z.int().check(z.minimum(0))),
  signal: z.optional(z.instanceof(AbortSignal)),
};
const STEPS = { steps: z.optional(z.int().check(z.minimum(1), z.maximum(4096))) };
const PROGRESS = { onProgress: z.optional(aFunction) };
const options = (more: z.core.$ZodLooseShape): Check =>
  by(z.optional(z.strictObject({ ...PATHS, ...more })), 'bad-option');

export const valueProduct = checkedAsync(valueUnderModel, {
  setting,
  product: (value) => checkProduct(value),
  options: options({ ...STEPS, ...PROGRESS, clock: z.optional(runningClockSchema) }),
});
const textOrBytes = by(
  z.custom((value) => typeof value === 'string' || value instanceof Uint8Array, 'expected text or bytes'),
);
export const readPositions = checkedAsync(coreReadPositions, { input: textOrBytes });
const positionOptions = by(
  z.strictObject({
    columns: z.optional(z.record(z.string(), z.string())),
    dateOrder: z.optional(z.enum(CHOICES.dateOrder)),
    decimalMark: z.optional(z.enum(CHOICES.decimalMark)),
    market: z.optional(z.unknown()),
  }),
  'bad-option',
);
export const readPositionFile = checkedAsync(coreReadPositionFile, {
  input: textOrBytes,
  options: optional((value, name) => fields({ market: optional(market) })(positionOptions(value, name), name)),
});
export const readLevels = checkedAsync((input: Uint8Array | string) => coreReadLevels(input), { input: textOrBytes });
export const bookPositions = checked(
  (list: readonly Position[], on: Market): Position[] => list.map((position) => booked(position, on)),
  { positions, market },
);
export const valueBook = checkedAsync(coreValueBook, {
  pricing,
  positions,
  options: options({ ...STEPS, ...PROGRESS }),
});
const valuedBook = by(
  z.looseObject({
    total: z.record(z.string(), z.number()),
    vegas: z.array(z.looseObject({ T: z.number(), vega: z.number(), byStrike: z.array(z.number()) })),
  }),
);
export const suggestHedge = checkedAsync(coreSuggestHedge, { pricing, book: valuedBook });
export const bookProfits = checkedAsync(coreBookProfits, {
  pricing,
  positions,
  shocks,
  options: options({ ...STEPS, volsFollow: z.optional(z.boolean()) }),
});
export const explainProfit = checkedAsync(coreExplainProfit, {
  pricing,
  earlier: fields({ ...day, setting: optional(setting), network: optional(network) }),
  positions,
  options: options(STEPS),
});
export const modelRisk = checkedAsync(coreModelRisk, {
  pricing,
  settings: each(setting),
  positions,
  options: options({ ...STEPS, ...PROGRESS }),
});
export const repriceMarks = checkedAsync(coreRepriceMarks, { pricing, options: options({}) });
