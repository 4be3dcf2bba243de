/** All that is known of a book on one day before anything is valued. */
import type { ListedQuote } from '../analytics/listed';
import type { DailyLevel } from '../market/levels';
import type { Market, Surface } from '../market/surface';
import { termOf } from '../products/registry';
import { wholePayoffOf } from '../products/unit';
import { extrapolation, isQuoted, quotedRangeAt, quotedRanges } from '../surface/quoted';
import { describeHolding } from './describe';
import type { Position } from './position';
import { carryOf } from './pricing';
import { bucketExpiries } from './risks/vega-buckets';
import { type Entry, entriesOf, familyOf, type Holding, isHolding, liveAmong, missingDatesOf } from './trades/holdings';
import { dateAt } from './trades/times';
import { type Upcoming, upcomingOf } from './upcoming';
import { marketQuote } from './valuation/market-quote';
import { vixQuote } from './valuation/vix';

export interface Facts {
  readonly spot: number;
  /** In step with the positions, as `rows` is. */
  readonly entries: readonly Entry[];
  readonly rows: readonly (
    { quote?: ListedQuote; notes?: readonly string[]; description?: string; ended?: string } | undefined
  )[];
  readonly live: readonly Holding[];
  readonly bucketExpiries: readonly number[];
  readonly upcoming: readonly Upcoming[];
  readonly missingDates: readonly string[];
}

export interface Day {
  readonly market: Market;
  readonly levels?: readonly DailyLevel[];
  /** The VIX's quotes. */
  readonly vix?: Market;
  /** The quotes that the marks rest on, if not all the market's. */
  readonly inUse?: Surface;
}

/** Returns a function that says where a live holding's vols rest on no quotes. */
function extrapolationIn({ market, inUse = market }: Day): (holding: Holding) => string | undefined {
  const ranges = quotedRanges(inUse);
  const { carry } = carryOf(market);
  return (holding) => {
    const family = familyOf(holding);
    if (family === 'linear' || family === 'vix') return undefined;
    const T = termOf(holding.trade.terms);
    const range = quotedRangeAt(ranges, T);
    if (!range) return extrapolation(inUse, T);
    const { kinks = [], corridor = {} } = wholePayoffOf(holding.trade.terms)!;
    const levels = [...kinks, ...Object.values(corridor)].filter(Boolean);
    const far = levels.find((level) => !isQuoted(range, Math.log(level / carry(T).forward)));
    return far && `The level ${far} lies beyond the quotes in use, so its vol is extrapolated.`;
  };
}

function quoteOf({ trade: { terms } }: Holding, { market, vix }: Day): ListedQuote | undefined {
  if (terms.kind === 'vix-future' || terms.kind === 'vix-option') return vixQuote(vix, terms);
  return terms.kind === 'european' || terms.kind === 'american' ? marketQuote(market, terms) : undefined;
}

export const factsOf = (positions: readonly Position[], day: Day): Facts =>
  factsOfEntries(entriesOf(positions, day.market, day.levels), day);

export function factsOfEntries(entries: readonly Entry[], day: Day): Facts {
  const { market } = day;
  const live = liveAmong(entries);
  const extrapolated = extrapolationIn(day);
  const rows = entries.map((entry) => {
    if (!isHolding(entry)) return undefined;
    const { end } = entry;
    const doubt = end ? undefined : extrapolated(entry);
    const notes = doubt ? [...entry.notes, doubt] : entry.notes;
    return {
      quote: end ? undefined : quoteOf(entry, day),
      notes: notes.length > 0 ? notes : undefined,
      description: describeHolding(entry, market),
      ended: end && dateAt(market, end.T),
    };
  });
  return {
    spot: carryOf(market).spot,
    entries,
    rows,
    live,
    bucketExpiries: bucketExpiries(market),
    upcoming: upcomingOf(live, market),
    missingDates: missingDatesOf(entries),
  };
}
