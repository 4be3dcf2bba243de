/** What comes next in a book: barriers that are near, and each position's next fixing or its expiry. */
import { groups, sort } from 'd3-array';
import type { Market } from '../market/surface';
import { termOf } from '../products/registry';
import { wholePayoffOf } from '../products/unit';
import { familyOf, type Holding } from './trades/holdings';
import { spotOf } from './trades/past';
import { dateAt } from './trades/times';

export interface Upcoming {
  readonly what: 'barrier' | 'fixing' | 'expiry';
  /** The rows, from 1, that it bears on. */
  readonly rows: readonly number[];
  /** For a fixing or an expiry: the years to it, and its date where the quotes have dates. */
  readonly T?: number;
  readonly date?: string;
  /** For a barrier: its level, and the move of the spot that would touch it. */
  readonly level?: number;
  readonly move?: number;
}

/** A barrier is near if a smaller move of the spot would touch it. */
const NEAR = 0.05;

function nextTime(holding: Holding): number {
  const { terms } = holding.trade;
  if (familyOf(holding) !== 'exotic') return termOf(terms);
  const { times, watchTimes = [] } = wholePayoffOf(terms)!;
  return Math.min(...[times, watchTimes].map((list) => list.find((time) => time > 0) ?? Infinity));
}

const rowsOf = (items: readonly { holding: Holding }[]): number[] => items.map(({ holding }) => holding.index + 1);

/** The nearest barriers first, and then by date. */
export function upcomingOf(live: readonly Holding[], market: Market): Upcoming[] {
  const spot = spotOf(market);
  const levels = live
    .filter((holding) => familyOf(holding) === 'exotic' && holding.unit.state.touched === undefined)
    .flatMap((holding) =>
      Object.values(wholePayoffOf(holding.trade.terms)!.corridor ?? {}).map((level) => ({ holding, level })),
    )
    .filter(({ level }) => Math.abs(level / spot - 1) < NEAR);
  const barriers = groups(levels, ({ level }) => level).map(([level, items]): Upcoming => ({
    what: 'barrier',
    rows: rowsOf(items),
    level,
    move: level / spot - 1,
  }));
  const times = live.map((holding) => ({ holding, T: nextTime(holding) })).filter(({ T }) => T < Infinity);
  const dated = groups(
    times,
    ({ T }) => T,
    ({ holding, T }) => (T < termOf(holding.trade.terms) ? 'fixing' : 'expiry'),
  ).flatMap(([T, kinds]) =>
    kinds.map(([what, items]): Upcoming => ({ what, rows: rowsOf(items), T, date: dateAt(market, T) })),
  );
  return [...sort(barriers, ({ move }) => Math.abs(move!)), ...sort(dated, ({ T }) => T)];
}

/** Its when, its what and its rows, for a table. */
export function upcomingInWords({ what, rows, T, date, level, move }: Upcoming): [string, string, string] {
  const listed = rows.length > 8 ? `${rows.slice(0, 8).join(', ')} and ${rows.length - 8} more` : rows.join(', ');
  if (what !== 'barrier')
    return [date ?? `In ${(365 * T!).toFixed(1)} days`, what === 'fixing' ? 'Fixing' : 'Expiry', listed];
  const way = move! < 0 ? 'below' : 'above';
  return [`${(100 * Math.abs(move!)).toFixed(2)}% ${way} the spot`, `Barrier at ${+level!.toPrecision(7)}`, listed];
}
