/** How a position says that it is on the VIX. */
import { vixExpiry } from '../market/calendar';
import { isoDate } from '../market/days';

const MONTH_CODES = 'FGHJKMNQUVXZ';

/** The ISO expiry date of a monthly future, from a symbol such as VXH24 or /VXH24. */
export function vixFutureExpiry(symbol: string): string | undefined {
  const [, code, year] = /^\/?VX ?([FGHJKMNQUVXZ])(\d\d)$/.exec(symbol.trim().toUpperCase()) ?? [];
  return code && isoDate(vixExpiry(2000 + Number(year), MONTH_CODES.indexOf(code) + 1));
}
