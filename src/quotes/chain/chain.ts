import type { Exchange } from '../../market/exchanges';
import type { Dividend, Exercise, Side } from '../../market/surface';
import type { DeltaLabel } from '../cells/deltas';
import type { Layout } from '../table/layout';
import type { Quoting } from '../table/roles';
import type { DropReason } from './drop-reasons';

/** One option's price or vol, as the file gives it. A number that it lacks is NaN. */
export interface Quote {
  /** Counted from 1, as in a spreadsheet. */
  readonly row: number;
  readonly series?: Series;
  readonly side?: Side;
  strike: number;
  /** Equal to `ask` where the file gives no spread. */
  bid: number;
  ask: number;
  /** Where a file gives the mid vol too: its place from the bid, at 0, to the ask, at 1. */
  readonly midPlace?: number;
  /** The file says that it is not to be used. */
  readonly excluded?: boolean;
  readonly forward: number;
  readonly spot: number;
  /** Rises with the row's own time stamp. */
  readonly recency: number;
  /** Written with a percent sign, and so a decimal by now whatever its neighbours are. */
  readonly inPercent: boolean;
  /** The file gives its volume, and that is none. */
  readonly untraded: boolean;
  /** Stands for the strike until the vol is known. */
  readonly delta?: DeltaLabel;
  /** The mid vol, once the quote is kept. */
  vol: number;
  dropped?: DropReason;
}

/** The quotes of one expiry time. */
export interface Series {
  readonly T: number;
  /** ISO, with the time and its offset. */
  readonly expiry?: string;
  /** After cleaning: those still in play, by rising strike. */
  quotes: Quote[];
  /** What the file says, or NaN. */
  readonly rate: number;
  readonly yield: number;
  readonly discount: number;
}

/** One underlying's quotes at one time. Each step of the reader drops some, and notes what it assumes. */
export interface Chain {
  readonly quotes: readonly Quote[];
  /** By rising time to expiry. */
  series: readonly Series[];
  readonly layout: Layout;
  readonly quoting: Quoting;
  /** The words of the titles and the header, which may name units and conventions. */
  readonly captions: string;
  readonly exchange: Exchange;
  readonly underlying?: string;
  /** As the user, the file or the exchange states it. Failing those, the prices decide it later. */
  exercise?: Exercise;
  /** The file's cash dividends, as its cell lists them. */
  readonly dividendSchedule?: string;
  dividends?: readonly Dividend[];
  /** The user's or the file's, or NaN. Quotes that contradict the file's correct it. */
  spot: number;
  readonly quoteTime?: string;
  readonly assumptions: string[];
}

export const midOf = ({ bid, ask }: Quote): number => (bid + ask) / 2;
export const inPlay = (quote: Quote): boolean => !quote.dropped;

/** Forgets the expiries that have no quote left. */
export function prune(chain: Chain): void {
  chain.series = chain.series.filter(({ quotes }) => quotes.some(inPlay));
}

export const percent = (value: number): string => `${(100 * value).toFixed(2)}%`;
