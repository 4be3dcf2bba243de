/** What the networks see of the parameters. */
import type { Params } from '../../math/parameter';
import { input } from '../differenced-input';
import type { ScaleFreeInput } from '../model';

/** The variance that R settles at while the vol a stays at 1. */
export function trendVariance({ trendFast, trendSlow, trendShare }: Params): number {
  const fastShare = 1 - trendShare;
  const across = (2 * fastShare * trendShare * trendFast * trendSlow) / (trendFast + trendSlow);
  return (fastShare ** 2 * trendFast + trendShare ** 2 * trendSlow) / 2 + across;
}

/** The share of the vol by which a usual trend moves it. From about 1 on, the vol feeds itself up to its cap. */
export const trendFeedback = (params: Params): number => -params.trend * Math.sqrt(trendVariance(params));
/** The same for the rally's term. */
export const rallyFeedback = (params: Params): number => params.rally * trendVariance(params);

/** Today's vol a, before its sign is dropped. */
export function startingVol({ base, trend, activity, rally, trendShare, fastStart, slowStart }: Params): number {
  const start = fastStart + trendShare * (slowStart - fastStart);
  return base + activity + trend * start + rally * Math.max(0, start) ** 2;
}

/** The limits of both networks' training, beyond the parameters' own ranges. */
export const DOMAIN = { trendFeedback: 0.9, rallyFeedback: 0.7, startingVol: 0.2, T: 10.5 };

export const RATES = ['trendFast', 'trendSlow', 'activityFast', 'activitySlow'];
const TREND_RATES = 'trendFast trendSlow trendShare';

const parameter = (name: string, knee?: number): ScaleFreeInput =>
  input(name, { min: 0, max: 1, knee }, name, (params) => params[name]);

export const INPUTS: readonly ScaleFreeInput[] = [
  parameter('base', 0.1),
  parameter('activity'),
  parameter('trendShare'),
  parameter('activityShare', 0.15),
  input('trend’s feedback', { min: 0, max: DOMAIN.trendFeedback }, `trend ${TREND_RATES}`, trendFeedback),
  input('rally’s feedback', { min: 0, max: DOMAIN.rallyFeedback }, `rally ${TREND_RATES}`, rallyFeedback),
  input(
    'fast start’s effect',
    { min: -3, max: 3 },
    'trend trendShare fastStart',
    (p) => p.trend * (1 - p.trendShare) * p.fastStart,
  ),
  input(
    'slow start’s effect',
    { min: -2, max: 2 },
    'trend trendShare slowStart',
    (p) => p.trend * p.trendShare * p.slowStart,
  ),
  input(
    'today’s vol',
    { min: DOMAIN.startingVol, max: 12, knee: 0.2 },
    'base trend activity rally trendShare fastStart slowStart',
    startingVol,
  ),
  ...RATES.map((rate) => input(`${rate} × T`, { min: 0, max: 1600, knee: 0.5 }, rate, (params, T) => params[rate] * T)),
  input('fast trend’s deviation', { min: 0, max: 2 }, 'trendFast', ({ trendFast }, T) =>
    Math.sqrt(-Math.expm1(-trendFast * T)),
  ),
  input('T', { min: 0, max: DOMAIN.T, knee: 0.01 }, '', (_, T) => T),
];
