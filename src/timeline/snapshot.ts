/** A snapshot is one underlying's quotes at one time, with all that the user has said about them. */
import { onlyUsed } from '../market/limits';
import type { Market } from '../market/surface';
import type { Marks } from '../marks/marks';
import { countExclusions, type Exclusions, includedQuotes } from './exclusions';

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
  /** The ISO date that the user gave, for quotes that have none. */
  readonly quoteDate?: string;
  /** Of the quotes in use, once they have been made. */
  readonly marks?: Marks;
}

export type MarkedSnapshot<S extends Snapshot = Snapshot> = S & { readonly marks: Marks };

export const isMarked = <S extends Snapshot>(snapshot: S | undefined): snapshot is MarkedSnapshot<S> =>
  snapshot?.marks !== undefined;

/** The quotes that are not excluded. The marks and every figure rest on these, whatever limits a fit has. */
export function quotesInUse(quotes: NamedQuotes): Market {
  const { market } = quotes;
  return countExclusions(quotes) === 0 ? market : onlyUsed(market, includedQuotes(market, quotes));
}

/** The ISO date of the quotes at their exchange, where it is known. */
export const dayOf = ({ market, quoteDate }: Snapshot): string | undefined =>
  market.quoteTime?.slice(0, 10) ?? quoteDate;

/** The quote time in milliseconds since 1970, or NaN where it is not known. */
export const instantOf = ({ market, quoteDate }: Snapshot): number => Date.parse(market.quoteTime ?? quoteDate ?? '');
