import type { Side } from '../../market/surface';

/** Fields that a table with calls and puts side by side may hold twice, each with its name for people. */
export const SIDED_FIELDS = {
  contract: 'Contract symbol',
  expiry: 'Expiry date',
  strike: 'Strike',
  name: 'Name with the strike in it',
  bid: 'Bid price',
  ask: 'Ask price',
  mid: 'Mid or settlement price',
  last: 'Last price',
  'bid-iv': 'Bid vol',
  'ask-iv': 'Ask vol',
  iv: 'Mid vol',
  volume: 'Volume or open interest',
} as const;

export const SHARED_FIELDS = {
  date: 'Quote date',
  time: 'Quote time of day',
  years: 'Years to expiry, or tenor',
  months: 'Months to expiry',
  weeks: 'Weeks to expiry',
  days: 'Days to expiry',
  type: 'Call or put',
  moneyness: 'Moneyness',
  'log-moneyness': 'Log-moneyness',
  delta: 'Delta',
  underlying: 'Underlying',
  root: 'Option root',
  spot: 'Spot',
  forward: 'Forward',
  rate: 'Interest rate',
  yield: 'Dividend yield',
  dividends: 'Dividend schedule',
  discount: 'Discount factor',
  exercise: 'Exercise style',
  settlement: 'AM or PM settlement',
  size: 'Contract size',
  special: 'Non-standard contract flag',
  used: 'Used (1) or excluded (0)',
  matrix: 'Vol at this heading',
} as const;

export type SidedField = keyof typeof SIDED_FIELDS;
export type Field = SidedField | keyof typeof SHARED_FIELDS;
export type Role = Field | `${Side}-${SidedField}` | 'ignore';

/** The ways in which a table may quote, the most telling first. Vendors' mid vols are the least to be trusted. */
export const QUOTINGS = [['bid', 'ask'], ['bid-iv', 'ask-iv'], ['mid'], ['last'], ['iv']] as const;
export type Quoting = (typeof QUOTINGS)[number];

export const QUOTE_FIELDS: readonly Field[] = QUOTINGS.flat();
export const STRIKE_FIELDS: readonly Field[] = ['strike', 'contract', 'name', 'moneyness', 'log-moneyness', 'delta'];
/** The years in one unit of each field that gives a time to expiry. */
export const TERM_UNITS = { years: 1, days: 1 / 365, weeks: 7 / 365, months: 1 / 12 } as const;
export const UNIT_FIELDS = Object.keys(TERM_UNITS) as (keyof typeof TERM_UNITS)[];
export const TERM_FIELDS: readonly Field[] = ['expiry', 'contract', ...UNIT_FIELDS];

export const quotesVols = ([first]: Quoting): boolean => first.endsWith('iv');

export const ROLES = [
  'ignore',
  ...Object.keys({ ...SIDED_FIELDS, ...SHARED_FIELDS }),
  ...['call', 'put'].flatMap((side) => Object.keys(SIDED_FIELDS).map((field) => `${side}-${field}`)),
] as readonly Role[];

export function isRole(name: unknown): name is Role {
  return ROLES.includes(name as Role);
}

export function isSided(field: Field): field is SidedField {
  return field in SIDED_FIELDS;
}

export function splitRole(role: Exclude<Role, 'ignore'>): { field: Field; side?: Side } {
  const [, side, field] = /^(?:(call|put)-)?(.*)$/.exec(role)!;
  return { field: field as Field, side: side as Side | undefined };
}
