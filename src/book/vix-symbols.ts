/** How a position says that it is on the VIX. */
import { vixExpiry } from '../market/calendar';
import { isoDate } from '../market/days';
import { plainTicker, underlyingOf } from '../market/exchanges';
import type { Product } from '../products/product';
import { vixFuture, vixOption } from '../products/vix';
import { parseContract } from '../quotes/cells/contracts';

export const VIX_FUTURE_SIZE = 1000;

const MONTH_CODES = 'FGHJKMNQUVXZ';

/** The ISO expiry date of a monthly future, from a symbol such as VXH24 or /VXH24. */
export function vixFutureExpiry(symbol: string): string | undefined {
  const [, code, year] = /^\/?VX ?([FGHJKMNQUVXZ])(\d\d)$/.exec(symbol.trim().toUpperCase()) ?? [];
  return code && isoDate(vixExpiry(2000 + Number(year), MONTH_CODES.indexOf(code) + 1));
}

/** The VIX product that a position's kind, symbol or underlying names, if any. */
export function vixProductOf(
  named: Product | undefined,
  symbol: unknown,
  underlying: unknown,
  hasStrike: boolean,
): Product | undefined {
  if (named && named.exercise !== 'european') return named.payoff ? undefined : named;
  if (symbol !== undefined && vixFutureExpiry(String(symbol))) return vixFuture;
  const root = symbol === undefined ? underlying : parseContract(String(symbol))?.root;
  if (root === undefined || underlyingOf(plainTicker(String(root))) !== 'VIX') return undefined;
  return symbol !== undefined || hasStrike ? vixOption : vixFuture;
}
