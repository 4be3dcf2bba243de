import {
  bankexExpiry,
  lastFriday,
  niftyExpiry,
  secondFriday,
  secondLastWeekday,
  sensexExpiry,
  vixExpiry,
} from './calendar';
import { parseIso } from './days';
import type { Exercise } from './surface';

/** Where options trade. Times are minutes since midnight in `zone`. */
export interface Exchange {
  readonly zone: string;
  readonly open: number;
  readonly close: number;
  /** When options expire, if not at the close. */
  readonly expiry?: number;
  /** The days on which nothing trades. */
  readonly closed: 'us-holidays' | 'weekends' | 'never';
  /** Where every option on the underlying has one style. */
  readonly exercise?: Exercise;
  /** When quotes are live on a trading day, if not from open to close. It may reach into the days on either side. */
  readonly session?: (day: number) => readonly [from: number, to: number];
  /** The day on which a month's options expire, if not its third Friday. */
  readonly monthly?: (year: number, month: number) => number;
  /** Each expiry is an option on a future of its own, whose price does not follow from the spot. */
  readonly onFutures?: boolean;
}

const at = (hour: number, minute = 0) => 60 * hour + minute;

const US: Exchange = { zone: 'America/New_York', open: at(9, 30), close: at(16), closed: 'us-holidays' };
/** Options on indices, and on the largest funds, trade for a quarter of an hour after the shares close. */
const US_LATE: Exchange = { ...US, session: () => [at(9, 30), at(16, 15)] };
/** With no name to go by, the market may be another country's: assume no holidays and no opening time. */
const UNNAMED: Exchange = { ...US, closed: 'weekends', session: () => [0, at(16)] };

const [EARLY_SINCE, OVERNIGHT_SINCE, CURB_SINCE] = ['2015-03-02', '2021-11-22', '2022-04-25'].map(
  (date) => parseIso(date).day,
);
/** Cboe's own indices trade from 20:15 on the evening before, until the curb session ends at 17:00. */
const CBOE: Exchange = {
  ...US,
  exercise: 'european',
  session: (day) => [
    day >= OVERNIGHT_SINCE ? at(20 - 24, 15) : day >= EARLY_SINCE ? at(3) : at(9, 30),
    day >= CURB_SINCE ? at(17) : at(16, 15),
  ],
};

function index(zone: string, open: number, close: number, more: Partial<Exchange> = {}): Exchange {
  return { zone, open, close, closed: 'weekends', exercise: 'european', ...more };
}

const INDIA = index('Asia/Kolkata', at(9, 15), at(15, 30));

/** A coin's day ends with Deribit's settlement at 08:00. */
const COIN = index('UTC', 0, at(8), { closed: 'never', monthly: lastFriday, onFutures: true });
const COINS = 'BTC|ETH|SOL|XRP|BNB|DOGE|AVAX|MATIC|PAXG';
const CURRENCY =
  '(?:USD|EUR|JPY|GBP|CHF|AUD|NZD|CAD|SEK|NOK|DKK|PLN|HUF|CZK|TRY|ZAR|MXN|BRL|CN[HY]|HKD|SGD|INR|KRW|XAU)';
const CURRENCY_PAIR = new RegExp(`^${CURRENCY}{2}$`);

const EXCHANGES: readonly (readonly [RegExp, Exchange])[] = [
  [/^(?:SPX|XSP)$/, CBOE],
  [/^VIX$/, { ...CBOE, expiry: at(9, 30), monthly: vixExpiry, onFutures: true }],
  [/^(?:NDX|XND|RUT|MRUT|DJX|XEO|MXEA|MXEF)$/, { ...US_LATE, exercise: 'european' }],
  [/^(?:SPY|QQQ|IWM|DIA|OEX)$/, { ...US_LATE, exercise: 'american' }],
  [/^(?:SX5E|OESX|ESTX50|STOXX50E?)$/, index('Europe/Berlin', at(9), at(17, 30), { expiry: at(12) })],
  [/^(?:O?DAX|GDAXI)$/, index('Europe/Berlin', at(9), at(17, 30), { expiry: at(13) })],
  [/^O?SMI$/, index('Europe/Zurich', at(9), at(17, 20), { expiry: at(9) })],
  [/^(?:CAC|CAC40|PXA|AEX)$/, index('Europe/Paris', at(9), at(17, 30), { expiry: at(16) })],
  [/^(?:UKX|FTSE|FTSE100)$/, index('Europe/London', at(8), at(16, 30), { expiry: at(10, 15) })],
  [/^\w*NIFTY\w*$/, { ...INDIA, monthly: niftyExpiry }],
  [/^SENSEX$/, { ...INDIA, monthly: sensexExpiry }],
  [/^BANKEX$/, { ...INDIA, monthly: bankexExpiry }],
  [
    /^(?:NKY|N225|NK225E?)$/,
    index('Asia/Tokyo', at(9), at(15, 45), {
      expiry: at(9),
      monthly: secondFriday,
      session: () => [at(8, 45), at(24 + 6)],
    }),
  ],
  [
    /^(?:HSI|HSCEI)$/,
    index('Asia/Hong_Kong', at(9, 15), at(16), { monthly: secondLastWeekday, session: () => [at(9, 15), at(24 + 3)] }),
  ],
  [new RegExp(`^(?:${COINS}|\\w+_USD[CT]?)$`), COIN],
  // Currency options trade all week, and expire at the New York cut.
  [CURRENCY_PAIR, index(US.zone, at(17 - 24), at(17), { expiry: at(10) })],
];

/** Other names of an underlying: the roots of its weekly and PM-settled series, and its names in titles. */
const ALIASES: readonly (readonly [RegExp, string])[] = [
  [/^(?:SPX(?:W|Q|PM)|GSPC|S&P ?500(?: INDEX)?)$/, 'SPX'],
  [/^(?:NDXP|NASDAQ[- ]100(?: INDEX)?)$/, 'NDX'],
  [/^(?:RUT[WQ]|RUSSELL 2000(?: INDEX)?)$/, 'RUT'],
  [/^VIXW$/, 'VIX'],
  // Options on CME's index futures may be named after their future, as ESM5.
  [/^\/?(M?ES|M?NQ|RTY|M2K|M?YM)(?:[HMUZ]\d\d?)?$/, '$1'],
  [/^EURO STOXX 50(?: INDEX)?$/, 'SX5E'],
  [new RegExp(`^(${COINS})[-/]?USD[CT]?$`), '$1'],
  [new RegExp(`^(${CURRENCY})[-/](${CURRENCY})$`), '$1$2'],
];

/** A ticker without vendors' trimmings: ^SPX, $SPX.X and "SPX Index" are all SPX. */
export function plainTicker(name: string): string {
  return name
    .trim()
    .toUpperCase()
    .replace(/^(?:[\^$._]|I:)|\.X$|(?: [A-Z]{2})? (?:INDEX|EQUITY|CURNCY)$/g, '');
}

export function isKnown(ticker: string): boolean {
  return EXCHANGES.some(([names]) => names.test(ticker)) || ALIASES.some(([names]) => names.test(ticker));
}

/** After a split or a special dividend, the old contracts get a root with a digit added. So do minis. */
export function isAdjusted(root: string): boolean {
  return /^[A-Z]+\d$|^\d[A-Z]+$/.test(root) && !isKnown(root);
}

export function underlyingOf(root: string): string {
  const ticker = isAdjusted(root) ? root.replace(/\d/, '') : root;
  const alias = ALIASES.find(([names]) => names.test(ticker));
  return alias ? ticker.replace(...alias) : ticker;
}

export const isCurrencyPair = (underlying = ''): boolean => CURRENCY_PAIR.test(underlying);

/** A name that is not listed is a US share or fund. So "BTC US" is the fund, and "BTC" the coin. */
export function exchangeOf(underlying: string | undefined): Exchange {
  return underlying ? (EXCHANGES.find(([names]) => names.test(underlying))?.[1] ?? US) : UNNAMED;
}

/** Which of a root's expiries settle on the opening prices. */
export function morningSeries(root: string | undefined): 'all' | 'monthly' | 'none' {
  if (root === 'VIX' || root === 'VIXW') return 'all';
  return root && /^(?:SPX|NDX|RUT|DJX)$/.test(root) ? 'monthly' : 'none';
}
