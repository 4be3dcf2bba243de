/** A book on one day: each position as a trade with its life so far, or else its fault. */
import { InputError, orInputError } from '../../errors';
import type { DailyLevel } from '../../market/levels';
import type { Market } from '../../market/surface';
import { type AnyProduct, productOf } from '../../products/registry';
import { type Life, lifeOf } from './life';
import { Past } from './past';
import { checkBookSize, type Position, refuse } from '../position';
import { MissingLevel, originOf, type Trade, tradeOf } from './trade';
import { otherUnderlyings } from '../underlyings';

export interface Holding extends Life {
  /** Its place in the book, from 0. */
  readonly index: number;
  readonly trade: Trade;
}

/** It is undefined for a position that is not yet traded. */
export type Entry = Holding | InputError | undefined;

/** Each costs a pass over every path in every scenario. */
const MAX_EXOTICS = 200;

export const isHolding = (entry: Entry): entry is Holding => !!entry && !(entry instanceof InputError);

export const familyOf = ({ trade }: Holding): AnyProduct['family'] => productOf(trade.terms).family;

/** In step with the positions. A fault names its field. */
export function entriesOf(positions: readonly Position[], market: Market, levels?: readonly DailyLevel[]): Entry[] {
  checkBookSize(positions.length);
  const past = new Past(market, levels);
  const elsewhere = otherUnderlyings(positions, market);
  let exotics = 0;
  return positions.map((position, index) =>
    orInputError(() => {
      if (elsewhere[index]) throw new InputError('other-underlying', elsewhere[index]);
      if ((originOf(position, past)?.T ?? 0) > 0) return undefined;
      const trade = tradeOf(position, past);
      const holding = { index, trade, ...lifeOf(trade, past) };
      if (familyOf(holding) !== 'exotic' || holding.end || ++exotics <= MAX_EXOTICS) return holding;
      return refuse('kind', position.kind, `a book holds at most ${MAX_EXOTICS} live exotics`);
    }),
  );
}

/** The positions that are sound and have not ended. */
export const liveAmong = (entries: readonly Entry[]): Holding[] => entries.filter(isHolding).filter(({ end }) => !end);

/** The dates whose levels some position lacks, rising. */
export function missingDatesOf(entries: readonly Entry[]): string[] {
  const dates = entries.flatMap((entry) =>
    entry instanceof MissingLevel ? entry.dates : isHolding(entry) ? entry.missing : [],
  );
  return [...new Set(dates)].sort();
}
