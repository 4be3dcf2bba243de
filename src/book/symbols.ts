/** What a position's symbol names: an option, a future or a share. */
import { thirdFriday } from '../market/calendar';
import { commonName, contractSize, FUTURE_ROOTS } from '../market/contract-sizes';
import { exchangeOf, isKnown, plainTicker } from '../market/exchanges';
import { isShut } from '../market/instants';
import type { Market, Side } from '../market/surface';
import { parseContract } from '../quotes/cells/contracts';
import { dateOrderOf, findDate, isDate, parseMonth } from '../quotes/cells/dates';
import { isNumber, parseNumber } from '../quotes/cells/numbers';
import { remembered } from '../quotes/cells/remember';
import type { Position } from './position';

export interface Instrument {
  readonly kind: 'option' | 'future' | 'share';
  /** The ticker that the symbol starts with, such as SPXW or ES. An option's description may have none. */
  readonly root?: string;
  /** Days since 1970-01-01. A future may lack it, as /ES does. */
  readonly expiry?: number;
  readonly type?: Side;
  readonly strike?: number;
}

const MONTH_CODES = 'FGHJKMNQUVXZ';
const MONTH_CODE = `([${MONTH_CODES}])(20\\d\\d|\\d\\d?)`;
/** A future's code is like a ticker, so it needs a known root, a slash before it, or a year of two digits. */
const FUTURE_CODES = [
  new RegExp(`^[/@]?(${FUTURE_ROOTS.join('|')}) ?${MONTH_CODE}$`),
  new RegExp(`^[/@]([A-Z\\d]{1,4}?)${MONTH_CODE}$`),
  new RegExp(`^([A-Z]{1,4})([${MONTH_CODES}])((?:20)?[23]\\d)$`),
];
/** /ES, ES=F and ES1! are whichever future is first. */
const FRONT_FUTURE = /^(?:[/@]([A-Z\d]{1,4})|([A-Z\d]{1,4})(?:=F|1!))$/;
const ROOT_AND_DATE = /^\/?([A-Z][A-Z\d]{0,7})[- ]+(.*\d)$/;
const FUTURE_TRIMMINGS = /:[A-Z]+$| ?@[A-Z]+$|\bFUT(?:URES?)?\b/g;
const TICKER = /^[A-Z\d][A-Z\d&]{0,11}(?:[-./ ][A-Z]{1,4})?$/;

/** The day on which a month's contracts expire, or the day before if the exchange is shut then. */
export function monthlyExpiry(root: string | undefined, year: number, month: number): number {
  const exchange = exchangeOf(root && commonName(root));
  let day = (exchange.monthly ?? thirdFriday)(year, month);
  while (isShut(day, exchange)) day--;
  return day;
}

/** One digit means the year with that digit from two years ago to seven ahead. */
function yearOfCode(digits: string, thisYear: number): number {
  if (digits.length > 1) return 2000 + (+digits % 100);
  const earliest = thisYear - 2;
  return earliest + ((+digits - (earliest % 10) + 10) % 10);
}

function futureOf(ticker: string, thisYear: number): Instrument | undefined {
  const name = ticker.replace(FUTURE_TRIMMINGS, '').trim();
  const [, root, month, year] = FUTURE_CODES.map((form) => form.exec(name)).find(Boolean) ?? [];
  if (root) {
    const expiry = monthlyExpiry(root, yearOfCode(year, thisYear), MONTH_CODES.indexOf(month) + 1);
    return { kind: 'future', root, expiry };
  }
  const front = FRONT_FUTURE.exec(name);
  if (front) return { kind: 'future', root: front[1] ?? front[2] };

  const [, named, date] = ROOT_AND_DATE.exec(name) ?? [];
  if (!named || dateOrderOf(date) === 'either') return undefined;
  const found = findDate(date, dateOrderOf(date) === 'dmy' ? 'dmy' : 'mdy');
  if (found) {
    return (found.before + found.after).trim() ? undefined : { kind: 'future', root: named, expiry: found.stamp.day };
  }
  const yearAndMonth = parseMonth(date.replace(/^([A-Z]{3}) (\d\d)$/, '$1$2'));
  if (!yearAndMonth) return undefined;
  return { kind: 'future', root: named, expiry: monthlyExpiry(named, 2000 + (yearAndMonth[0] % 100), yearAndMonth[1]) };
}

/** Reading a description is slow, and the same in any year. */
const optionOf = remembered(parseContract);

function findInstrument(symbol: string, thisYear: number): Instrument | undefined {
  const option = optionOf(symbol);
  if (option)
    return { kind: 'option', root: option.root, expiry: option.expiry, type: option.side, strike: option.strike };
  const ticker = plainTicker(symbol);
  if (isKnown(ticker) && !/^\/|[HMUZ]\d\d?$/.test(ticker)) return { kind: 'share', root: ticker };
  const future = futureOf(ticker, thisYear);
  if (future) return future;
  // A run of six digits is the date in a damaged option symbol.
  const isTicker = TICKER.test(ticker) && !isNumber(ticker) && !/[A-Z]\d{6}[CP]/.test(ticker);
  return isTicker ? { kind: 'share', root: ticker } : undefined;
}

const instrumentsIn = remembered((year) => remembered((symbol) => findInstrument(symbol, +year)));

/** Undefined for text that is no symbol. `market` tells the decade of a code such as ESM5, which is otherwise today's. */
export function instrumentOf(symbol: string, market?: Pick<Market, 'quoteTime'>): Instrument | undefined {
  if (symbol.length > 60) return undefined;
  const year = market?.quoteTime?.slice(0, 4) ?? String(new Date().getFullYear());
  return instrumentsIn(year)(symbol);
}

const textOf = (value: Position[string]): string => String(value ?? '').trim();

/** A strike that is written as a price, and not in percent. Otherwise NaN. */
export const strikePriceOf = ({ strike }: Position): number =>
  textOf(strike).includes('%') ? NaN : parseNumber(textOf(strike));

const LISTED_OPTION = /^(?:european|american|vix.option)/i;
const FUTURE = /^(?:vix.)?future$/i;

/**
 * The multiplier of a position that gives none. A listed contract has its exchange's size: one that has a symbol, a future
 * that names its root, and a call or put with a date and a strike that names its underlying or has no `kind`.
 */
export function usualMultiplier(position: Position, market: Pick<Market, 'underlying' | 'quoteTime'>): number {
  const named = plainTicker(textOf(position.underlying)) || undefined;
  const instrument = textOf(position.symbol) ? instrumentOf(textOf(position.symbol), market) : undefined;
  const root = instrument?.root ?? named;
  if (instrument && instrument.kind !== 'share') {
    return contractSize(root ?? market.underlying, instrument.kind, instrument.strike);
  }
  const kind = textOf(position.kind);
  const strike = strikePriceOf(position);
  const expiry = textOf(position.expiry);
  if (FUTURE.test(kind) || (!kind && expiry && !textOf(position.strike))) return contractSize(root, 'future');
  const isCallOrPut = kind ? LISTED_OPTION.test(kind) && root !== undefined : true;
  return isCallOrPut && strike > 0 && isDate(expiry) ? contractSize(root ?? market.underlying, 'option', strike) : 1;
}
