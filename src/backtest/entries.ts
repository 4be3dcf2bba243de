/**
 * A book's entries from one snapshot to the next. Reading every position anew each day would take far longer than
 * valuing it, so those that are still to come or have ended are not read, and calls and puts are read once for each expiry.
 */
import type { Position } from '../book/position';
import { entriesOf, type Entry, familyOf, type Holding, isHolding } from '../book/trades/holdings';
import { Past } from '../book/trades/past';
import { originOf } from '../book/trades/trade';
import { otherUnderlyings } from '../book/underlyings';
import type { ListedOption } from '../book/valuation/listed';
import { InputError, orInputError } from '../errors';
import type { DailyLevel } from '../market/levels';
import type { Market } from '../market/surface';
import { termOf } from '../products/registry';

/** The day of each position's trade. One that has none, or whose date cannot be read, counts from the start. */
function tradeDays(positions: readonly Position[], market: Market): number[] {
  const past = new Past(market);
  return positions.map((position) => {
    const origin = orInputError(() => originOf(position, past));
    return (origin instanceof InputError ? undefined : origin?.day) ?? -Infinity;
  });
}

/** Written out, as spreading these objects would take as long as valuing the option. */
function withTerm({ index, trade, unit, paid, notes, missing }: Holding, T: number): Holding {
  const { kind, type, strike } = trade.terms as ListedOption;
  const terms = { kind, type, strike, T } as ListedOption;
  const { size, multiplier, tradePrice, reference } = trade;
  return {
    index,
    trade: { size, multiplier, terms, tradePrice, reference },
    unit: { terms, state: unit.state },
    paid,
    notes,
    missing,
  };
}

export const isLiveOption = (entry: Entry): entry is Holding =>
  isHolding(entry) && !entry.end && familyOf(entry) === 'listed';

export class Entries {
  private readonly days: readonly number[];
  /** Only the whole book tells which underlying it is on, where the quotes name none. */
  private readonly elsewhere: readonly (InputError | undefined)[];
  private readonly hasEnded: boolean[] = [];
  private last: readonly Entry[] = [];

  constructor(
    readonly positions: readonly Position[],
    first: Market,
  ) {
    this.days = tradeDays(positions, first);
    this.elsewhere = otherUnderlyings(positions, first).map((fault) =>
      fault ? new InputError('other-underlying', fault) : undefined,
    );
  }

  /** In step with the positions, for a later market than the last. One that had ended by then has no entry. */
  on(market: Market, levels?: readonly DailyLevel[]): Entry[] {
    const { positions, days, elsewhere, last, hasEnded } = this;
    const today = new Past(market).today!;
    const entries: Entry[] = [...elsewhere];
    const read = (places: readonly number[]): void => {
      const found = entriesOf(
        places.map((place) => positions[place]),
        market,
        levels,
      );
      found.forEach((entry, i) => (entries[places[i]] = isHolding(entry) ? { ...entry, index: places[i] } : entry));
    };

    const unread: number[] = [];
    const byExpiry = new Map<string, number[]>();
    positions.forEach(({ expiry }, place) => {
      const entry = last[place];
      if (isHolding(entry) && entry.end) hasEnded[place] = true;
      if (elsewhere[place] || hasEnded[place] || days[place] > today) return;
      if (!isLiveOption(entry)) return void unread.push(place);
      const key = `${termOf(entry.trade.terms)} ${expiry}`;
      if (byExpiry.has(key)) byExpiry.get(key)!.push(place);
      else byExpiry.set(key, [place]);
    });
    const expiries = [...byExpiry.values()];
    read([...unread, ...expiries.map(([first]) => first)]);

    const ending: number[] = [];
    for (const [first, ...others] of expiries) {
      const entry = entries[first];
      if (!isLiveOption(entry)) ending.push(...others);
      else for (const place of others) entries[place] = withTerm(last[place] as Holding, termOf(entry.trade.terms));
    }
    read(ending);
    return (this.last = entries);
  }
}
