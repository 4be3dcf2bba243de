/** A snapshot is one underlying's quotes at one time, with all that the user has said about them. */
import type { CalibrationOptions } from '../calibration/types';
import { fitsVix } from '../calibration/vix/joint';
import { InputError } from '../errors';
import { type Clock, type ClockChoice, clockRecord, clockTime, retime } from '../market/clock';
import { eventDates, sizedClock } from '../market/events';
import { type Limits, onlyUsed, withinLimits } from '../market/limits';
import type { Market } from '../market/surface';
import { isVix } from '../market/vix';
import type { Marks } from '../marks/marks';
import type { Model } from '../models/model';
import { countExclusions, type Exclusions, includedQuotes } from './exclusions';
import type { InconsistentQuote } from '../analytics/arbitrage-trades';

export interface NamedQuotes extends Exclusions {
  /** The name of the file that they come from. */
  readonly name: string;
  /** Every usable quote, excluded ones too, in calendar time. */
  readonly market: Market;
  /** What the reader assumed and dropped. */
  readonly notes: readonly string[];
}

export interface Snapshot extends NamedQuotes {
  /** VIX options of the same moment. */
  readonly vix?: NamedQuotes;
  /** The quotes that the reader dropped as out of line with their neighbours. Only the list of arbitrage takes them. */
  readonly inconsistent?: readonly InconsistentQuote[];
  /** The ISO date that the user gave, for quotes that have none. */
  readonly quoteDate?: string;
  /** Of the quotes in use, once they have been made. */
  readonly marks?: Marks;
}

export type MarkedSnapshot<S extends Snapshot = Snapshot> = S & { readonly marks: Marks };

export const isMarked = <S extends Snapshot>(snapshot: S | undefined): snapshot is MarkedSnapshot<S> =>
  snapshot?.marks !== undefined;

/** The quotes that are not excluded. The marks and every figure rest on these, whatever limits a fit has. */
export function quotesInUse(quotes: Pick<NamedQuotes, 'market' | keyof Exclusions>): Market {
  const { market } = quotes;
  return countExclusions(quotes) === 0 ? market : onlyUsed(market, includedQuotes(market, quotes));
}

/** For each expiry, 1 for every quote that a model is fitted to: one that is in use and within the limits. */
export function fittedQuotes(quotes: Pick<NamedQuotes, 'market' | keyof Exclusions>, limits: Limits): Uint8Array[] {
  const within = withinLimits(quotes.market, limits);
  if (countExclusions(quotes) === 0) return within;
  return includedQuotes(quotes.market, quotes).map((included, i) => included.map((flag, j) => flag & within[i][j]));
}

/** Those quotes, on the clock. */
export function quotesInFit(quotes: NamedQuotes, limits: Limits, clock: Clock): Market {
  const market = onlyUsed(quotes.market, fittedQuotes(quotes, limits));
  if (market.slices.length === 0)
    throw new InputError('no-quotes', 'No quote in use lies within the limits on expiry and strike.');
  return retime(market, clockTime(market, clock));
}

/** The clock of one snapshot, whose own quotes size the events that have no weight. */
export function clockOf(snapshot: Snapshot, choice: ClockChoice): Clock {
  const trading = choice.trading && !isVix(snapshot.market);
  return { ...sizedClock(quotesInUse(snapshot), choice), trading, quoteDate: snapshot.quoteDate };
}

/** What a fit takes from a snapshot besides its quotes: the days of its events, and its VIX where the model can fit that. */
export function fitOptionsFrom({ market, vix }: Snapshot, model: Model, clock: Clock): CalibrationOptions {
  const vixQuotes = vix && fitsVix(model) ? quotesInUse(vix) : undefined;
  return {
    eventDates: eventDates(clock),
    ...(vixQuotes?.slices.length && { vix: vixQuotes, clock: clockRecord(market, clock) }),
  };
}

/** The ISO date of the quotes at their exchange, where it is known. */
export const dayOf = ({ market, quoteDate }: Snapshot): string | undefined =>
  market.quoteTime?.slice(0, 10) ?? quoteDate;

/** The quote time in milliseconds since 1970, or NaN where it is not known. */
export const instantOf = ({ market, quoteDate }: Snapshot): number => Date.parse(market.quoteTime ?? quoteDate ?? '');
