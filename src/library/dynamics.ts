/** The library's functions that learn how smiles move, and test hedges by it. */
import * as z from 'zod/mini';
import { type BacktestDay, backtestDays } from '../backtest/backtest';
import { type HedgeSummary, summariseHedges } from '../backtest/summary';
import { ROLL_KINDS, ROLL_LIMITS } from '../backtest/terms';
import { positionsSchema } from '../book/schema';
import { learnDynamics as coreLearnDynamics } from '../dynamics/history';
import { ruleChoiceSchema } from '../dynamics/schema';
import { InputError } from '../errors';
import { MAX_YEARS } from '../market/clock';
import { levelsSchema } from '../market/levels';
import { checkCase } from '../models/check';
import type { Setting } from '../models/setting';
import type { Network } from '../network/network';
import { MAX_PATHS } from '../paths/limits';
import { modelRatios as coreModelRatios } from '../pricing/spot-response';
import type { Failure } from '../timeline/read';
import { instantOf, type Snapshot } from '../timeline/snapshot';
import { marks, named, network, positive } from './arguments';
import { by, type Check, checkedAsync, each, fields, optional } from './checked';
import { clockChoice, timelineOptions } from './options';
import { snapshot } from './timeline';

const timeline: Check = (value, name) => {
  const snapshots = each((item, place) => fields({ marks: optional(marks) })(snapshot(item, place), place))(
    value,
    name,
  ) as Snapshot[];
  const late = snapshots.findIndex((each, i) => i > 0 && instantOf(each) < instantOf(snapshots[i - 1]));
  if (late < 0) return snapshots;
  throw new InputError('bad-argument', `${name}[${late}] is earlier than the snapshot before it`);
};

const within = ({ min, max }: { min: number; max: number }) =>
  z.optional(z.number().check(z.minimum(min), z.maximum(max)));

const roll = z.strictObject({
  roll: z.enum(ROLL_KINDS),
  days: within(ROLL_LIMITS.days),
  moneyness: within(ROLL_LIMITS.moneyness),
  every: within(ROLL_LIMITS.days),
  quantity: z.optional(z.number()),
});

const flag = z.optional(z.boolean());
const optionNames = by(
  z.strictObject({
    dynamics: z.optional(ruleChoiceSchema),
    cost: within({ min: 0, max: 0.1 }),
    compareModel: flag,
    holdRatio: flag,
    daily: flag,
    levels: z.optional(levelsSchema),
    mixing: within({ min: 0, max: 1 }),
    fit: z.optional(z.unknown()),
    paths: z.optional(z.int().check(z.minimum(1), z.maximum(MAX_PATHS))),
    seed: z.optional(z.int().check(z.minimum(0))),
    signal: z.optional(z.instanceof(AbortSignal)),
  }),
  'bad-option',
);

export interface Backtest {
  readonly days: readonly BacktestDay[];
  readonly hedges: readonly HedgeSummary[];
  /** The snapshots that could not be used. The hedges were held across them. */
  readonly skipped: readonly Failure[];
}

async function wholeBacktest(...given: Parameters<typeof backtestDays>): Promise<Backtest> {
  const days: BacktestDay[] = [];
  const skipped: Failure[] = [];
  for await (const found of backtestDays(...given)) {
    if ('problem' in found) skipped.push(found);
    else days.push(found);
  }
  return { days, hedges: summariseHedges(days), skipped };
}

export const backtest = checkedAsync(wholeBacktest, {
  networks: fields({ model: network, shape: network }),
  timeline,
  held: (value, name) => by(Array.isArray(value) ? positionsSchema : roll)(value, name),
  options: optional((value, name) => fields({ fit: timelineOptions })(optionNames(value, name), name)),
});

export const learnDynamics = checkedAsync(coreLearnDynamics, {
  network,
  timeline,
  options: by(z.optional(z.strictObject({ clock: z.optional(clockChoice) })), 'bad-option'),
});

export const modelRatios = checkedAsync(
  (network: Network, { params, curve }: Pick<Setting, 'params' | 'curve'>, terms: readonly number[]) =>
    coreModelRatios(network, { params, curve: checkCase(network.model, params, curve) }, terms),
  {
    network,
    setting: by(z.looseObject({ params: named }), 'bad-parameter'),
    terms: by(z.array(positive.check(z.maximum(MAX_YEARS))), 'bad-expiry'),
  },
);
