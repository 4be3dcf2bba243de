import { parseIso } from '../../market/days';
import { dividendSchedule } from '../../market/dividend-table';
import { exchangeOf } from '../../market/exchanges';
import { tickerOf } from '../../quotes/chain/underlyings';
import type { Cell } from '../../text-table';
import type { ModelSmile, PricedSmile } from '../workspace/frame';
import type { ShownMarket } from '../workspace/shown-market';
import { isQuoted, type QuotedRange } from '../../surface/quoted';

const NOON = 12 * 60;

/** Without this, a reader takes an index's monthly series to settle at the open, whatever time its expiry gives. */
function settlementOf(expiry: string | undefined, underlying: string | undefined): string | undefined {
  const { minute = NaN } = expiry ? parseIso(expiry) : {};
  return minute >= NOON ? 'PM' : minute === exchangeOf(underlying).open ? 'AM' : undefined;
}

/** What stands beside a market's quotes, in step with its expiries. */
export interface Beside {
  readonly model?: readonly Pick<ModelSmile, 'vols' | 'exact'>[];
  readonly marks?: readonly Pick<PricedSmile, 'vols'>[];
  readonly modelRanges?: readonly (QuotedRange | undefined)[];
  readonly marksRanges?: readonly (QuotedRange | undefined)[];
}

type QuoteRecord = Record<string, Cell>;

/**
 * Every quote with the model's vol and its mark. It is in calendar time whatever the clock, and has all that is known
 * of the market, so that the file reads back as the same quotes.
 */
export function quoteRecords(market: ShownMarket, used: readonly Uint8Array[], beside: Beside = {}): QuoteRecord[] {
  const { underlying, quoteTime, spot, exercise } = market;
  const schedule = dividendSchedule(market);
  return market.slices.flatMap((slice, i) => {
    const { T, calendarT, expiry, forward, discount, strikes, logMoneyness, bid, ask, mid, contracts } = slice;
    const model = beside.model?.[i];
    const marks = beside.marks?.[i];
    const scale = Math.sqrt(T / calendarT);
    const settlement = settlementOf(expiry, underlying);
    return Array.from(strikes, (strike, j): QuoteRecord => {
      const isBeyond = (ranges: Beside['modelRanges']): boolean => !!ranges && !isQuoted(ranges[i], logMoneyness[j]);
      const extrapolated = [isBeyond(beside.modelRanges) && 'model', isBeyond(beside.marksRanges) && 'marks'];
      return {
        T: calendarT,
        strike,
        forward,
        bid_iv: scale * bid[j],
        ask_iv: scale * ask[j],
        mid_iv: scale * mid[j],
        model: model && scale * model.vols[j],
        residual: model && scale * (model.vols[j] - mid[j]),
        priced_by: model && (Number.isNaN(model.vols[j]) ? '' : model.exact[j] ? 'exact' : 'network'),
        used: used[i][j],
        marks: marks && scale * marks.vols[j],
        underlying: underlying && tickerOf(underlying),
        quote_time: quoteTime,
        expiry,
        settlement,
        type: contracts?.[j].side,
        spot,
        discount,
        exercise,
        // Once for each expiry keeps the file small, and survives the deletion of other expiries.
        dividend_schedule: j === 0 ? schedule : undefined,
        extrapolated: extrapolated.filter(Boolean).join(' and ') || undefined,
        // The reader would take prices before vols, and work the forwards out anew, so these share one cell.
        quoted_as: contracts?.[j].bid === undefined ? undefined : `${contracts[j].bid} at ${contracts[j].ask}`,
      };
    });
  });
}

/** A column with nothing in it is left out. Beside the VIX the index needs a name, or the two could not be told apart. */
export function quoteTable(index: readonly QuoteRecord[], vix?: readonly QuoteRecord[]): Cell[][] {
  const records = vix
    ? [...index.map((record) => ({ ...record, underlying: record.underlying ?? 'SPX' })), ...vix]
    : index;
  const header = Object.keys(records[0]).filter((name) =>
    records.some((record: QuoteRecord) => record[name] !== undefined),
  );
  return [header, ...records.map((record: QuoteRecord) => header.map((name) => record[name]))];
}
