/**
 * Dates the dividends of one gap between expiries. A call in the money is exercised just before a dividend, so the
 * later that comes, the less of it the call loses.
 */
import { least, range, sum } from 'd3-array';
import { type Share, shareFinancing, type Term } from '../../../market/borrow';
import { dividendValue, type Financing } from '../../../market/dividends';
import type { Dividend } from '../../../market/surface';
import { minimise } from '../../../math/minimise';
import type { Pair } from '../parity';
import { QUARTER } from './drops';
import { judge } from './judge';

const DAY = 1 / 365;
/** The times between regular dividends, the likeliest first. */
const PERIODS = [QUARTER, 2 * QUARTER, 4 * QUARTER, QUARTER / 3];
/** How far a regular dividend strays from its usual day. */
const STRAY = 7 * DAY;
/** The odds, as a logarithm, at which a dividend before the first expiry is believed. */
const SHOWN = 1.5;

/** The dividends to be dated. They lie after `start`, and up to the expiry of `term` and `pairs`. */
export interface Undated {
  readonly start: number;
  readonly term: Term;
  readonly pairs: readonly Pair[];
  /** The share with its earlier dividends. */
  readonly before: Share;
  /** How much they lower the logarithm of the forward. */
  readonly drop: number;
  readonly count: number;
  /** The nearest time in the gap at which a share can go ex-dividend. */
  exTime(T: number): number;
}

/** Equal dividends at these times, which make the drop. */
export function paidAt({ term, before, drop }: Undated, times: readonly number[]): Dividend[] {
  const worth = (before.spot - dividendValue(before.dividends, term.rate, 0, term.T)) * -Math.expm1(-drop);
  const amount = worth / sum(times, (T) => Math.exp(-term.rate * T));
  return times.map((T) => ({ T, amount }));
}

const timesFrom = ({ count, exTime }: Undated, first: number, period: number): number[] =>
  range(count).map((i) => exTime(first + i * period));

/** A regular dividend is expected one period after the last. Any other is as likely early as late. */
function expectation({ start, term, before, count }: Undated) {
  const previous = before.dividends.at(-1)?.T ?? NaN;
  const latestFor = (period: number) => term.T - (count - 1) * period;
  const fitting = PERIODS.filter((period) => latestFor(period) > start);
  const due = fitting.find(
    (period) => previous + period > start - 2 * STRAY && previous + period < latestFor(period) + 2 * STRAY,
  );
  const period = due ?? fitting[0] ?? (term.T - start) / count;
  const latest = latestFor(period);
  return due
    ? { period, latest, first: previous + due, doubt: STRAY }
    : { period, latest, first: (start + latest) / 2, doubt: latest - start };
}

/** The financing with the first dividend at a given time, and with the drop and the forward's fall larger by `more`. */
function financingOf(undated: Undated, first: number, period: number, more = 0): Financing {
  const { term, before, drop } = undated;
  const dividends = [
    ...before.dividends,
    ...paidAt({ ...undated, drop: drop + more }, timesFrom(undated, first, period)),
  ];
  return shareFinancing({ ...term, forward: term.forward * Math.exp(-more) }, { ...before, dividends });
}

/** Equal dividends, evenly spaced, on the dates that suit the expiry's prices best. */
export function datedDividends(undated: Undated): Dividend[] {
  const { start, term, pairs, before, drop, exTime } = undated;
  const { period, latest, ...expected } = expectation(undated);
  // The amount was fitted to another date, so each trial may change it.
  const [usual, larger] = [0, drop / 10].map((more) => financingOf(undated, expected.first, period, more));
  // So was the spot, where no earlier expiry shows it.
  const higher = { ...before, spot: before.spot * Math.exp(drop / 10) };
  const raised =
    start > 0 ? undefined : financingOf({ ...undated, before: higher, drop: 1.1 * drop }, expected.first, period);
  const verdict = judge(pairs, usual, larger, raised);
  // The search runs over all times, since it would stall on the flat steps between trading days.
  const anyTime = { ...undated, exTime: (T: number) => Math.min(T, term.T) };
  const cost = (first: number) =>
    verdict(financingOf(anyTime, first, period)).surprise +
    3 * Math.log1p(((first - expected.first) / expected.doubt) ** 2);
  const tolerance = Math.max(2 * DAY, start / 30);
  const { at } = minimise(cost, start, latest, tolerance);
  const days = new Set([-1, 0, 1].map((side) => exTime(Math.min(at + (side * tolerance) / 2, latest))));
  return paidAt(undated, timesFrom(undated, least(days, cost)!, period));
}

/**
 * A dividend on an expiry's last day looks much like one just after it, since the calls escape both. This returns it,
 * if it suits that expiry better than having none and a forward higher by the drop. `noise` is the doubt in each forward.
 */
export function lastDayDividend(undated: Undated, noise: number): Dividend | undefined {
  const { term, pairs, before, drop } = undated;
  const paying = [0, drop / 10].map((more) => financingOf(undated, term.T, QUARTER, more));
  const unpaid = [drop, 0.9 * drop].map((rise) =>
    shareFinancing({ ...term, forward: term.forward * Math.exp(rise) }, before),
  );
  const [ifPaid, ifUnpaid] = [paying, unpaid].map(([usual, lowered]) => {
    const { surprise, fall, doubt } = judge(pairs, usual, lowered)();
    return surprise + Math.log1p((fall / Math.hypot(doubt, noise)) ** 2);
  });
  return ifPaid < ifUnpaid ? paying[0].dividends!.at(-1) : undefined;
}

/**
 * Whether the first expiry's prices show these dividends. The forwards cannot, since they would be the same from a
 * lower spot without them. `spotSurprise` is how much more surprising the quoted spot would make that lower one.
 */
export function isShown(undated: Undated, dividends: readonly Dividend[], spotSurprise: number): boolean {
  const { term, pairs, before, drop } = undated;
  const without = { spot: before.spot * Math.exp(-drop), dividends: [] };
  const [ifPaid, ifUnpaid] = [{ ...before, dividends }, without].map((share) => {
    const lowered = { ...term, forward: term.forward * Math.exp(-drop / 10) };
    return judge(pairs, shareFinancing(term, share), shareFinancing(lowered, share))().surprise;
  });
  return ifPaid + SHOWN < ifUnpaid + spotSurprise;
}

/**
 * A late dividend of about this drop, with the term that it leaves, if the prices suit it clearly better than none.
 * The `term` that is given has none.
 */
export function hiddenDividend(undated: Undated): { dividend: Dividend; term: Term } | undefined {
  const { start, term, pairs, before, drop } = undated;
  const late = term.T - (term.T - start) / 10;
  const lowered = (fall: number): Term => ({ ...term, forward: term.forward * Math.exp(-fall) });
  const ifUnpaid = judge(pairs, shareFinancing(term, before), shareFinancing(lowered(drop / 10), before))();
  if (ifUnpaid.surprise < SHOWN) return undefined;
  const paying = (more: number) => financingOf({ ...undated, term: lowered(drop) }, late, QUARTER, more);
  const ifPaid = judge(pairs, paying(0), paying(drop / 10))();
  if (ifPaid.surprise + SHOWN > ifUnpaid.surprise || ifPaid.fall < -0.9 * drop) return undefined;
  return { dividend: paying(ifPaid.fall).dividends!.at(-1)!, term: lowered(drop + ifPaid.fall) };
}
