/** The app's limits and clock, as flags. */
import { type Command, InvalidArgumentError } from 'commander';
import { InputError } from '../../errors';
import { type ClockChoice, DAY_WEIGHTS, DEFAULT_CLOCK } from '../../market/clock';
import { sizedClock, withEventOn } from '../../market/events';
import { faultInLimits, type Limits, type Tuning } from '../../market/limits';
import type { Market } from '../../market/surface';
import { decimal } from '../arguments';

export interface TuningFlags extends Limits {
  readonly tradingTime?: boolean;
  readonly weekendWeight?: number;
  readonly event?: readonly GivenEvent[];
}

/** Without a weight, the quotes give it one. */
interface GivenEvent {
  readonly date: string;
  readonly weight?: number;
}

const limit = decimal(0);
const dayWeight = decimal(DAY_WEIGHTS.min, DAY_WEIGHTS.max);

function collectEvent(text: string, earlier: readonly GivenEvent[] = []): GivenEvent[] {
  const [, date, weight] = /^(\d{4}-\d\d-\d\d)(?:=(.+))?$/.exec(text) ?? [];
  if (!new Date(date).toJSON()?.startsWith(date))
    throw new InvalidArgumentError('Write it as DATE or DATE=WEIGHT, such as 2025-02-26=4.');
  return [...earlier, { date, weight: weight === undefined ? undefined : dayWeight(weight) }];
}

export function addTuningOptions(command: Command): Command {
  return command
    .option('--min-days <days>', 'leave out earlier expiries', limit)
    .option('--max-days <days>', 'leave out later expiries', limit)
    .option('--min-moneyness <K/F>', 'leave out lower strikes: 0.8 or 80%', limit)
    .option('--max-moneyness <K/F>', 'leave out higher strikes', limit)
    .option('--max-deviations <n>', 'leave out strikes more standard deviations from the forward', limit)
    .option('--trading-time', 'count time by trading days; a weight in the next two flags implies it')
    .option('--weekend-weight <weight>', `a closed day's weight (default: ${DEFAULT_CLOCK.weekendWeight})`, dayWeight)
    .option(
      '--event <date[=weight]>',
      'an event’s day, sized from the quotes unless it has a weight; may be repeated',
      collectEvent,
    );
}

export function tuningOf(flags: TuningFlags): { limits: Limits; clock: ClockChoice } {
  const { minDays, maxDays, minMoneyness, maxMoneyness, maxDeviations, tradingTime, weekendWeight, event = [] } = flags;
  const limits = { minDays, maxDays, minMoneyness, maxMoneyness, maxDeviations };
  const fault = faultInLimits(limits);
  if (fault) throw new InputError('bad-option', fault);
  const trading = !!(tradingTime || weekendWeight || event.some(({ weight }) => weight !== undefined));
  return { limits, clock: { trading, weekendWeight: weekendWeight ?? DEFAULT_CLOCK.weekendWeight, events: event } };
}

/** The tuning for one market, whose quotes size the events that have no weight. `isStrict` refuses a day that they cannot show. */
export function tuningFor(market: Market, flags: TuningFlags, isStrict = true): Tuning {
  const { limits, clock } = tuningOf(flags);
  const toCheck = isStrict ? clock.events.filter(({ weight }) => weight === undefined) : [];
  const checked = toCheck.reduce((earlier, { date }) => withEventOn(market, earlier, date), clock);
  return { limits, clock: sizedClock(market, checked) };
}
