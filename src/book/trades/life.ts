/** What the past has made of a trade: its fixings, any touch, the variance realised, and what it has paid. */
import { pairs, sum } from 'd3-array';
import { expiryOf } from '../../paths/payoff';
import type { End, State, WholePayoff } from '../../products/product';
import { productOf } from '../../products/registry';
import { endOf, isOutside, NO_PAST, paidBy, type Unit, wholePayoffOf } from '../../products/unit';
import type { Past, PastDay } from './past';
import { refuse } from '../position';
import { closeTime, dateAt, dayAt } from './times';
import { MissingLevel, type Trade } from './trade';

export interface Life {
  readonly unit: Unit;
  readonly end?: End;
  /** What one unit has paid since it was traded, or NaN where that is not known. */
  readonly paid: number;
  /** What was assumed, and what should be given. */
  readonly notes: readonly string[];
  /** The dates whose levels it lacks. */
  readonly missing: readonly string[];
}

/** What one look at the past found. */
interface Finding<T> {
  readonly found: T;
  readonly notes?: readonly string[];
  readonly missing?: readonly string[];
}

const NONE: readonly string[] = [];

function listed(dates: readonly string[]): string {
  return dates.length > 3 ? `${dates.length} days from ${dates[0]} to ${dates.at(-1)}` : dates.join(', ');
}

const missingAmong = (days: readonly PastDay[]): string[] => days.flatMap(({ date, level }) => (level ? [] : date));

function fixingsOf({ terms }: Trade, { times }: WholePayoff, past: Past): Finding<number[]> {
  const byHand = 'fixings' in terms ? [terms.fixings!].flat() : [];
  if (byHand.length > times.length) refuse('fixings', byHand, `there are only ${times.length} to give`);
  // The daily levels are the index's, and tell nothing of the VIX.
  const isOnVix = productOf(terms).family === 'vix';
  const notes: string[] = [];
  const found = times
    .filter((time) => time <= 0)
    .map((time, i) => {
      if (i < byHand.length || isOnVix) return byHand[i] ?? NaN;
      const { spot, isLate } = past.fixingAt(time);
      if (isLate) notes.push(`The close of ${dateAt(past.market, time)} stands in for its open, which is not known.`);
      return spot;
    });
  return { found, notes };
}

function touchOf({ touched, traded }: Trade, payoff: WholePayoff, past: Past): Finding<number | undefined> {
  const { corridor, watchTimes } = payoff;
  if (!corridor) return touched === undefined ? { found: undefined } : refuse('touched', touched, 'it has no barrier');
  const expiry = expiryOf(payoff);
  if (touched !== undefined && touched !== 'no' && touched > expiry) {
    refuse('touched', dateAt(past.market, touched), 'it lies after the expiry');
  }
  const isToday = typeof touched === 'number' && past.today !== undefined && dayAt(past.market, touched) === past.today;
  if (typeof touched === 'number' && (touched <= 0 || isToday)) return { found: Math.min(0, touched) };
  const now = expiry >= 0 && (!watchTimes || watchTimes.includes(0)) && isOutside(corridor, past.spot) ? 0 : undefined;
  if (touched !== undefined || past.today === undefined) return { found: now };
  if (!watchTimes && !traded) {
    return { found: now, notes: now === 0 ? NONE : ['It has no trade date, so no earlier touch is looked for.'] };
  }

  const days = watchTimes
    ? watchTimes
        .filter((time) => time <= 0)
        .flatMap((time) => past.days(dayAt(past.market, time)!, dayAt(past.market, time)!))
    : past.days(traded!.day! + 1, dayAt(past.market, expiry)!);
  const first = days.find(({ level }) => {
    const { close, low = close, high = close } = level ?? { close: NaN };
    return watchTimes ? isOutside(corridor, close) : isOutside(corridor, Math.min(low, close), Math.max(high, close));
  });
  // Of the trade's own day only the close counts, as its high and low may have come before the trade.
  const isAtStart = !watchTimes && isOutside(corridor, past.fixingAt(traded!.T).spot);
  if (isAtStart) return { found: traded!.T };
  if (first) return { found: Math.min(0, expiry, closeTime(past.market, first.day)) };
  if (now === 0) return { found: now };

  const missing = missingAmong(days);
  const hasNoRange = ({ level }: PastDay): boolean =>
    !!level && (!!level.isSampled || (!!corridor.lower && !level.low) || (!!corridor.upper && !level.high));
  const closesOnly = watchTimes ? 0 : days.filter(hasNoRange).length;
  const notes = [
    missing.length > 0 && `Was it touched on ${listed(missing)}? Give the levels, or say so in touched.`,
    closesOnly > 0 && `Only closes were seen on ${closesOnly} of its days, so a touch within one would be missed.`,
  ];
  return { found: undefined, missing, notes: notes.filter((note) => note !== false) };
}

function realisedOf({ terms, realisedOn = 0 }: Trade, payoff: WholePayoff, past: Past): Finding<State['realised']> {
  const { varianceFrom: start = Infinity } = payoff;
  if (start > 0) return { found: undefined };
  const expiry = expiryOf(payoff);
  const vol = 'realised' in terms ? terms.realised : undefined;
  const from = vol === undefined ? start : Math.max(start, Math.min(0, expiry, realisedOn));
  const byHand = (from - start) * (vol ?? 0) ** 2;
  if (from === 0 || from === expiry) return { found: { variance: byHand, close: past.spot } };
  if (past.today === undefined) refuse('realised', undefined, 'a running swap needs the vol realised so far');

  const lastDay = Math.min(dayAt(past.market, expiry)!, past.isClosed ? past.today : past.today - 1);
  const firstDay = dayAt(past.market, from)!;
  const days = past.days(firstDay, Math.max(firstDay, lastDay));
  const closes = days.flatMap(({ level }) => level?.close ?? []);
  const missing = missingAmong(days);
  const hasEnds = days[0]?.level && (expiry > 0 || days.at(-1)!.level);
  const variance = hasEnds ? byHand + sum(pairs(closes), ([before, after]) => Math.log(after / before) ** 2) : NaN;
  const note = `The variance realised over ${listed(missing)} is taken from the returns across them. Give their closes.`;
  return { found: { variance, close: closes.at(-1)! }, missing, notes: hasEnds && missing.length > 0 ? [note] : NONE };
}

/** What it had paid by the day of the trade went to someone else. */
function paidBefore({ terms, state }: Unit, { traded }: Trade, { times }: WholePayoff): number {
  if (!traded || !(times[0] <= traded.T && traded.T < times.at(-1)!)) return 0;
  return paidBy({ terms, state: { fixings: state.fixings } }, traded.T);
}

/** Throws where a trade that is still alive lacks a level that its value rests on. */
export function lifeOf(trade: Trade, past: Past): Life {
  const { terms } = trade;
  const payoff = wholePayoffOf(terms);
  const isUntouched = payoff && payoff.times[0] > 0 && !payoff.corridor && payoff.varianceFrom === undefined;
  if (!payoff || (isUntouched && trade.touched === undefined)) {
    return { unit: { terms, state: NO_PAST }, paid: 0, notes: NONE, missing: NONE };
  }
  const fixings = fixingsOf(trade, payoff, past);
  const touch = touchOf(trade, payoff, past);
  const realised = realisedOf(trade, payoff, past);
  const unit = { terms, state: { fixings: fixings.found, touched: touch.found, realised: realised.found } };
  const end = endOf(unit);
  const paid = paidBy(unit) - paidBefore(unit, trade, payoff);
  const notes = [fixings, touch, realised].flatMap((finding) => finding.notes ?? []);
  const gaps = [touch, realised].flatMap((finding) => finding.missing ?? []);

  const unfixed = payoff.times.filter((time, i) => time <= (end?.T ?? 0) && Number.isNaN(fixings.found[i]));
  const lacksVariance = Number.isNaN(realised.found?.variance);
  if (end ? !Number.isNaN(paid) : unfixed.length === 0 && !lacksVariance)
    return { unit, end, paid, notes, missing: gaps };

  const isOnVix = productOf(terms).family === 'vix';
  const dates = lacksVariance ? gaps : unfixed.flatMap((time) => (isOnVix ? [] : (dateAt(past.market, time) ?? [])));
  const field = lacksVariance ? 'realised' : 'fixings';
  const byHand = lacksVariance
    ? 'the vol realised so far'
    : `the ${isOnVix ? 'VIX' : 'spot'} on each date that has passed`;
  const remedy = dates.length > 0 ? `the daily levels of ${listed(dates)}, or ${byHand}` : byHand;
  if (!end) throw new MissingLevel(`${field}: give ${remedy}`, dates);
  return { unit, end, paid, notes: [`What it paid is not known. Give ${remedy} in ${field}.`], missing: dates };
}
