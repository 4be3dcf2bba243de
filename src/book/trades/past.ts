/** The underlying's past, as far as it is known at the time of some quotes. */
import { range } from 'd3-array';
import { isoDate } from '../../market/days';
import { exchangeOf } from '../../market/exchanges';
import { expiryAfter } from '../../market/expiry-dates';
import { isShut } from '../../market/instants';
import type { DailyLevel } from '../../market/levels';
import type { Market } from '../../market/surface';
import { closeTime, dayAt } from './times';

/** A day on which the exchange was open. */
export interface PastDay {
  readonly day: number;
  readonly date: string;
  /** Absent where the day is missing. */
  readonly level?: DailyLevel;
}

/** The spot is the market's, or else its first forward. */
export const spotOf = ({ spot, slices }: Market): number => spot ?? slices[0].forward;

export class Past {
  readonly spot: number;
  /** Undefined where the quotes have no dates. They then have no past. */
  readonly today: number | undefined;
  /** Whether today's close has been. */
  readonly isClosed: boolean;
  private byDate: Map<string, DailyLevel> | undefined;

  constructor(
    readonly market: Market,
    private readonly levels: readonly DailyLevel[] = [],
  ) {
    this.spot = spotOf(market);
    this.today = dayAt(market, 0);
    this.isClosed = this.today !== undefined && closeTime(market, this.today) <= 0;
  }

  /** Nothing later than the quotes is known. So until the close, today has only its open and what snapshots have shown. */
  levelOn(day: number): DailyLevel | undefined {
    const date = isoDate(day);
    this.byDate ??= new Map(this.levels.map((level) => [level.date, level]));
    const level = this.byDate.get(date);
    if (day !== this.today) return day < this.today! ? level : undefined;
    if (level && this.isClosed && !level.isSampled) return level;
    return { ...(level?.isSampled ? level : { open: level?.open }), date, close: this.spot, isSampled: true };
  }

  /** From one day to another, or to today if that comes first. Both ends are included. */
  days(first: number, last: number): PastDay[] {
    const exchange = exchangeOf(this.market.underlying);
    return range(first, Math.min(last, this.today!) + 1).flatMap((day) => {
      const level = this.levelOn(day);
      return level || !isShut(day, exchange) ? { day, date: isoDate(day), level } : [];
    });
  }

  /** The spot at a time that has passed, or NaN. A time in the morning takes the open, where that is known. */
  fixingAt(T: number): { readonly spot: number; readonly isLate?: boolean } {
    if (this.today === undefined) return { spot: T === 0 ? this.spot : NaN };
    const level = this.levelOn(dayAt(this.market, T)!);
    if (T === 0 || !level) return { spot: level?.close ?? NaN };
    const isMorning = expiryAfter(this.market, T)!.slice(11, 13) < '10';
    return isMorning && level.open ? { spot: level.open } : { spot: level.close, isLate: isMorning && !this.isAllDay };
  }

  /** On a market that never shuts, the close is itself in the morning. */
  private get isAllDay(): boolean {
    return exchangeOf(this.market.underlying).closed === 'never';
  }
}
