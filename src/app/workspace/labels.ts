/** The user's choices in words. */
import type { Curve } from '../../curves/curve';
import { stepParameters } from '../../curves/parameters';
import type { ClockChoice } from '../../market/clock';
import { DAY_MS, isoDate } from '../../market/days';
import type { Limits } from '../../market/limits';
import { takesCurve } from '../../models/own-curve';
import { modelById } from '../../models/registry';
import { counted, dateAndTime, expiryDate, listed, plain, shortDate, tenor } from '../format';
import type { ShownMarket } from './shown-market';
import type { Method, Pin } from './workspace';
import { isVix } from '../../market/vix';
import type { Snapshot } from '../../timeline/snapshot';
import type { Timeline } from '../../timeline/timeline';

export const CURVE_LABELS: Record<Method['curve'], string> = {
  adjusted: 'Adjusted',
  parametric: 'Parametric',
  flat: 'Flat',
  piecewise: 'Eight steps',
  'per-expiry': 'Step per expiry',
  'variance-swap': 'Variance swaps',
};
export const WEIGHT_LABELS: Record<Method['weights'], string> = { spread: 'By spread', equal: 'Equal' };

const curveWords = (model: string, label: string): string[] =>
  takesCurve(modelById(model)) ? [`curve: ${label.toLowerCase()}`] : [];

function clockWords({ trading, weekendWeight, events }: ClockChoice): string {
  const withEvents = events.length > 0 ? `, ${counted(events.length, 'event')}` : '';
  return trading ? `trading time (weekend ${weekendWeight}${withEvents})` : 'calendar time';
}

function limitWords({ minDays, maxDays, minMoneyness, maxMoneyness, maxDeviations }: Limits): string {
  const span = (from?: number, to?: number, scale = 1): string =>
    [from !== undefined && `from ${plain(scale * from)}`, to !== undefined && `up to ${plain(scale * to)}`]
      .filter(Boolean)
      .join(' ');
  const spans = [
    [span(minDays, maxDays), ' days'],
    [span(minMoneyness, maxMoneyness, 100), '% of the forward'],
    [span(undefined, maxDeviations), ' std devs'],
  ].flatMap(([words, unit]) => (words ? words + unit : []));
  return spans.length > 0 ? `quotes ${listed(spans)}` : 'all quotes';
}

export function describeFitting({ model, curve, weights }: Method, limits: Limits, clock: ClockChoice): string {
  const weighing = `weights: ${WEIGHT_LABELS[weights].toLowerCase()}`;
  return [...curveWords(model, CURVE_LABELS[curve]), weighing, limitWords(limits), clockWords(clock)].join(' · ');
}

/** Its time, or for want of one its date or its name. */
export function snapshotLabel({ market, quoteDate, name }: Snapshot): string {
  const time = market.quoteTime ?? quoteDate;
  return (time ? dateAndTime(time) : name) + (isVix(market) ? ', VIX alone' : '');
}

/** Labels that tell a timeline's snapshots apart. */
export function snapshotLabels(timeline: Timeline): string[] {
  const counts = new Map<string, number>();
  return timeline.map(snapshotLabel).map((label) => {
    const count = (counts.get(label) ?? 0) + 1;
    counts.set(label, count);
    return count > 1 ? `${label} (${count})` : label;
  });
}

/** The day, curve and clock of a pin. */
export function describePin({ model, curve, curveChoice, quoteTime, clock }: Pin): string {
  const day = quoteTime ?? clock.quoteDate;
  const shape = curveChoice
    ? CURVE_LABELS[curveChoice]
    : curve.kind === 'piecewise'
      ? 'Steps'
      : CURVE_LABELS[curve.kind];
  return [...(day ? [dateAndTime(day)] : []), ...curveWords(model, shape), clockWords(clock)].join(' · ');
}

/** Until when each step of a curve holds, by the name of its parameter. */
export function stepSpans(
  kind: Curve['kind'],
  times: readonly number[],
  { slices, quoteTime }: ShownMarket,
): Record<string, string> {
  const isCalendar = slices.every(({ T, calendarT }) => T === calendarT);
  const dates = times.map((time) => {
    const expiry = slices.find(({ T }) => T === time);
    if (expiry) return expiryDate(expiry);
    if (!quoteTime || !isCalendar) return tenor(time);
    return shortDate(isoDate(Date.parse(quoteTime.slice(0, 10)) / DAY_MS + Math.round(365 * time)));
  });
  const spanOf = (i: number): string => (i > 0 && i === dates.length - 1 ? `after ${dates[i - 1]}` : `to ${dates[i]}`);
  return Object.fromEntries(stepParameters(kind, times).map(({ name }, i) => [name, spanOf(i)]));
}

/** A parameter's symbol, with its dates if it is a step of the curve. */
export const datedSymbol = (
  { name, symbol }: { name: string; symbol: string },
  spans: Record<string, string>,
): string => (spans[name] ? `${symbol} ${spans[name]}` : symbol);
