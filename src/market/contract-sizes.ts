/** How many units of its underlying a listed contract holds. */
import { exchangeOf, underlyingOf } from './exchanges';

export type ContractKind = 'option' | 'future';

interface Listing extends Partial<Record<ContractKind, number>> {
  /** The name that a chain of its options has here. */
  readonly underlying: string;
  /** Where that is a future, the index that it settles on. */
  readonly index?: string;
}

/** By root: the exchange's codes, and Bloomberg's for futures. A US option that is not listed here holds 100. */
const ROOTS: Readonly<Record<string, Listing>> = {
  // Cboe
  'VIX VX UX': { underlying: 'VIX', option: 100, future: 1000 },
  VXM: { underlying: 'VIX', future: 100 },
  // CME
  ES: { underlying: 'ES', index: 'SPX', option: 50, future: 50 },
  MES: { underlying: 'ES', index: 'SPX', option: 5, future: 5 },
  NQ: { underlying: 'NQ', index: 'NDX', option: 20, future: 20 },
  MNQ: { underlying: 'NQ', index: 'NDX', option: 2, future: 2 },
  RTY: { underlying: 'RTY', index: 'RUT', option: 50, future: 50 },
  M2K: { underlying: 'RTY', index: 'RUT', option: 5, future: 5 },
  YM: { underlying: 'YM', option: 5, future: 5 },
  MYM: { underlying: 'YM', option: 0.5, future: 0.5 },
  // Eurex
  'SX5E OESX FESX ESTX50 STOXX50 STOXX50E VG': { underlying: 'SX5E', option: 10, future: 10 },
  'DAX ODAX FDAX GDAXI GX': { underlying: 'DAX', option: 5, future: 25 },
  FDXM: { underlying: 'DAX', future: 5 },
  'SMI OSMI FSMI': { underlying: 'SMI', option: 10, future: 10 },
  // Euronext and ICE
  'CAC CAC40 PXA FCE': { underlying: 'CAC', option: 10, future: 10 },
  'AEX FTI': { underlying: 'AEX', option: 100, future: 200 },
  'UKX FTSE FTSE100': { underlying: 'UKX', option: 10, future: 10 },
  // Osaka and Hong Kong
  'NKY N225 NK225 NK225E': { underlying: 'NKY', option: 1000, future: 1000 },
  HSI: { underlying: 'HSI', option: 50, future: 50 },
  MHI: { underlying: 'HSI', option: 10, future: 10 },
  'HSCEI HHI': { underlying: 'HSCEI', option: 50, future: 50 },
};

const LISTINGS = new Map(
  Object.entries(ROOTS).flatMap(([roots, listing]) => roots.split(' ').map((root) => [root, listing] as const)),
);

/** A share and a fund in New York are called ES and DAX too. They cost far less than this, and the indices far more. */
const LOWEST_INDEX_LEVEL = 500;

const isNamesake = (root: string, level?: number): boolean =>
  /^(?:ES|DAX)$/.test(root) && level !== undefined && level < LOWEST_INDEX_LEVEL;

/** The roots that futures are known under. */
export const FUTURE_ROOTS = [...LISTINGS].flatMap(([root, { future }]) => (future ? [root] : []));

/** One name for all the roots of an underlying: SPXW is SPX, OESX is SX5E, and MES is ES. */
export const commonName = (root: string): string => LISTINGS.get(underlyingOf(root))?.underlying ?? underlyingOf(root);

/** The index that a root's futures settle on, where its options are on those futures: SPX for ES. */
export const indexUnder = (root: string): string | undefined => LISTINGS.get(underlyingOf(root))?.index;

/**
 * The multiplier of a listed contract. It is 1 where brokers count in units, as for coins, currencies and India's indices,
 * and where the root names no one contract. `level` is a strike or the spot.
 */
export function contractSize(root: string | undefined, kind: ContractKind = 'option', level?: number): number {
  if (!root) return 1;
  const name = underlyingOf(root);
  if (isNamesake(name, level)) return 100;
  const isUsOption = kind === 'option' && exchangeOf(name).closed === 'us-holidays';
  return LISTINGS.get(name)?.[kind] ?? (isUsOption ? 100 : 1);
}
