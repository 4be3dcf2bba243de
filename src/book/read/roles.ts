/** What a column of positions can stand for. */
import { FIELDS } from '../position';

/** The roles beside the products' own fields, each with its name for people. */
const OWN_ROLES = {
  ignore: 'Not used',
  unknown: 'Not known',
  quantity: 'Quantity',
  side: 'Buy or sell',
  long: 'Quantity held long',
  short: 'Quantity held short',
  multiplier: 'Multiplier',
  symbol: 'Symbol',
  description: 'Description',
  underlying: 'Underlying',
  kind: 'Product or style',
  days: 'Days to expiry',
  knockIn: 'Knock-in level',
  knockOut: 'Knock-out level',
  notional: 'Notional',
  payout: 'Amount of one unit',
  vegaNotional: 'Vega notional',
  varianceNotional: 'Variance notional',
  currency: 'Currency',
  status: 'Lot, total or status',
  note: 'Note',
};

/** One of `POSITION_ROLES`. */
export type PositionRole = string;

const inWords = (name: string): string => name[0].toUpperCase() + name.slice(1).replace(/[A-Z]/g, ' $&').toLowerCase();

export const POSITION_ROLES: Readonly<Record<PositionRole, string>> = {
  ...OWN_ROLES,
  ...Object.fromEntries([...FIELDS.keys()].map((name) => [name, inWords(name)])),
};

export const isPositionRole = (name: unknown): name is PositionRole =>
  typeof name === 'string' && Object.hasOwn(POSITION_ROLES, name);

/** Roles that say how much is held. */
export const AMOUNT_ROLES = ['quantity', 'long', 'short', 'notional', 'vegaNotional', 'varianceNotional'];
/** Roles that say what is held. */
export const NAMING_ROLES = ['symbol', 'description', 'underlying', 'kind', 'type', 'strike', 'times'];
/** Roles whose cells are words. Each word is taken for what it says, whichever of these columns it is in. */
export const WORD_ROLES = ['kind', 'type', 'side', 'knock', 'status'];

const SHAPES: Readonly<Record<PositionRole, string>> = {
  ...Object.fromEntries([...AMOUNT_ROLES, 'payout'].map((role) => [role, 'amount'])),
  multiplier: 'number',
  days: 'number',
  knockIn: 'levels',
  knockOut: 'levels',
};

/** What a role's cells hold: an amount, text, or what a product's field holds. */
export const shapeOf = (role: PositionRole): string => SHAPES[role] ?? FIELDS.get(role)?.holds ?? 'text';

export const isList = (role: PositionRole): boolean => /^(?:levels|times)$/.test(shapeOf(role));
