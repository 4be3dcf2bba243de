/** A fit as JSON and as a table for a person. */
import { flagMessages } from '../../calibration/report/flag-messages';
import { describeHeld } from '../../calibration/report/held-ratios';
import type { Fit } from '../../calibration/types';
import { type AdjustedCurve, stepTimes } from '../../curves/curve';
import { eventDates, findEvents, type MarketEvent } from '../../market/events';
import { applyLimits, type Tuning } from '../../market/limits';
import type { Market, Slice } from '../../market/surface';
import { takesCurve } from '../../models/own-curve';
import { asCase, namedValues } from '../../models/setting';
import { errorAt } from '../../network/file';
import type { Network } from '../../network/network';
import type { ImpliedVix } from '../../vix/implied';

export function fitRecord(network: Network, { slices, ...fit }: Fit): object {
  const networkError = fit.quotes.exact < fit.quotes.used ? errorAt(network.file, fit.params) : undefined;
  return { ...asCase(fit), networkError, slices: slices.map(({ T, rmse, misfit }) => ({ T, rmse, misfit })) };
}

/** The events that the quotes within the limits show. */
export function eventsUnder(market: Market, { limits, clock }: Tuning): MarketEvent[] {
  return findEvents(applyLimits(market, limits), eventDates(clock));
}

const bp = (vol: number): string => `${(1e4 * vol).toFixed(1)} bp`;

const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;

function factorsLine({ factors }: AdjustedCurve): string {
  return `  ${factors.length} steps multiply that curve by ${Math.min(...factors).toFixed(2)} to ${Math.max(...factors).toFixed(2)}`;
}

function eventLine({ date, days, T, move, vol, volWithout }: MarketEvent): string {
  const when = date ? `on ${date}` : days ? `from ${days[0]} to ${days[1]}` : `before T = ${+T.toPrecision(4)}`;
  return `  An event ${when} implies a move of ±${percent(move)}. The next expiry's vol is ${percent(vol)}, and ${percent(volWithout)} without it.`;
}

function vixLines({ vix }: Fit, { cboe, model, futures, fault }: ImpliedVix): string[] {
  const levels = [
    cboe > 0 && `${cboe.toFixed(2)} by Cboe's method`,
    model > 0 && `${model.toFixed(2)} in the model`,
  ].filter(Boolean);
  const each = futures.map(
    ({ T, model, market }) => `${Math.round(365 * T)}d ${model.toFixed(2)}${market ? ` (${market.toFixed(2)})` : ''}`,
  );
  return [
    levels.length > 0 && `  The VIX is ${levels.join(', and ')}`,
    fault && `  The model gives the VIX no value: ${fault}`,
    each.length > 0 && `  VIX futures in the model${futures[0].market ? ' (and the market)' : ''}: ${each.join(', ')}`,
    vix &&
      `  VIX vols are missed by ${(100 * vix.volError).toFixed(1)} points at the median; RMSE of the futures ${vix.futureError.toFixed(2)}`,
    futures[0]?.volError !== undefined &&
      `  VIX vols missed by expiry, in points: ${futures.map(({ T, volError }) => `${Math.round(365 * T)}d ${(100 * volError!).toFixed(1)}`).join(', ')}`,
  ].filter((line) => typeof line === 'string');
}

/** What is printed beside a fit. */
export interface FitExtras extends Partial<Pick<Slice, 'T' | 'expiry'>> {
  readonly events?: readonly MarketEvent[];
  readonly impliedVix?: ImpliedVix;
}

export function fitTable(title: string, network: Network, fit: Fit, { events = [], impliedVix }: FitExtras): string {
  const { curve, misfit, quotes, standardErrors } = fit;
  const { model } = network;
  const [values, times] = [namedValues(fit), stepTimes(curve)];
  const width = Math.max(9, ...values.map(({ parameter }) => parameter.name.length));
  const rows = values.map(({ parameter: { name }, value }, i) => {
    const error = standardErrors[name];
    const spread = error === undefined ? 'held' : Number.isFinite(error) ? `± ${+error.toPrecision(2)}` : '± unknown';
    const until = times[i - values.length + times.length];
    return `  ${name.padEnd(width)}${value.toFixed(5).padStart(10)}  ${spread.padEnd(12)}${until ? `to T = ${+until.toPrecision(4)}` : ''}`.trimEnd();
  });
  const details = [
    misfit.nearMoney >= 0 && `RMSE near the money ${bp(misfit.nearMoney)}`,
    misfit.wings >= 0 && `RMSE in the wings ${bp(misfit.wings)}`,
    misfit.inside >= 0 && `${(100 * misfit.inside).toFixed(1)}% inside the spread`,
  ].filter(Boolean);
  const networkError = quotes.exact < quotes.used && errorAt(network.file, fit.params);
  return [
    `${title}: ${model.label}${takesCurve(model) ? `, ${curve.kind} curve` : ''}`,
    // An adjusted curve has a factor for every expiry, which only JSON lists.
    ...(curve.kind === 'adjusted' ? [...rows.slice(0, -times.length), factorsLine(curve)] : rows),
    ...events.map(eventLine),
    `  Fit error ${bp(misfit.error)}${details.map((detail) => `; ${detail}`).join('')}`,
    `  RMSE ${bp(fit.rmse)} over ${quotes.used} quotes and ${fit.slices.length} expiries; ${fit.stopReason} in ${fit.elapsedMs.toFixed(0)} ms`,
    ...(fit.heldRatios ? [`  ${describeHeld(fit.heldRatios)}`] : []),
    ...(impliedVix ? vixLines(fit, impliedVix) : []),
    ...(networkError ? [`  The network's own RMSE is ${bp(networkError.rmse)} (${networkError.label}).`] : []),
    ...flagMessages(fit).map((message) => `  ! ${message}`),
  ].join('\n');
}
