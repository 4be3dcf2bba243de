import { parseIso } from '../../market/days';
import { exchangeOf } from '../../market/exchanges';
import { tickerOf } from '../../quotes/chain/underlyings';
import type { Cell } from '../../text-table';
import type { Frame, MarksFrame } from '../workspace/frame';

const NOON = 12 * 60;

/** Without this, a reader takes an index's monthly series to settle at the open, whatever time its expiry gives. */
function settlementOf(expiry: string | undefined, underlying: string | undefined): string | undefined {
  const { minute = NaN } = expiry ? parseIso(expiry) : {};
  return minute >= NOON ? 'PM' : minute === exchangeOf(underlying).open ? 'AM' : undefined;
}

/**
 * Every quote with the model's vol and its mark. It is in calendar time whatever the clock, and has all that is known
 * of the market, so that the file reads back as the same quotes. A column with nothing in it is left out.
 */
export function quoteRows(
  { shownMarket, smiles }: Frame,
  marks: MarksFrame | undefined,
  used: readonly Uint8Array[],
): Cell[][] {
  const { underlying, quoteTime, spot, exercise } = shownMarket;
  const records = shownMarket.slices.flatMap((slice, i) => {
    const { T, calendarT, expiry, forward, discount, strikes, bid, ask, mid, contracts } = slice;
    const { vols, exact } = smiles[i];
    const scale = Math.sqrt(T / calendarT);
    const settlement = settlementOf(expiry, underlying);
    return Array.from(strikes, (strike, j): Record<string, Cell> => ({
      T: calendarT,
      strike,
      forward,
      bid_iv: scale * bid[j],
      ask_iv: scale * ask[j],
      mid_iv: scale * mid[j],
      model: scale * vols[j],
      residual: scale * (vols[j] - mid[j]),
      priced_by: Number.isNaN(vols[j]) ? '' : exact[j] ? 'exact' : 'network',
      used: used[i][j],
      marks: marks && scale * marks.smiles[i].vols[j],
      underlying: underlying && tickerOf(underlying),
      quote_time: quoteTime,
      expiry,
      settlement,
      type: contracts?.[j].side,
      spot,
      discount,
      exercise,
    }));
  });
  const header = Object.keys(records[0]).filter((name) => records.some((record) => record[name] !== undefined));
  return [header, ...records.map((record) => header.map((name) => record[name]))];
}
