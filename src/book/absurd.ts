/** Levels and quantities that cannot be what was meant. */
import { InputError } from '../errors';
import type { Market } from '../market/surface';
import { rounded } from '../text-table';

/** A level beyond this factor of the spot has lost a percent sign or a digit, or is another underlying's. */
export const FURTHEST_LEVEL = 8;
/** A symbol names its underlying, and exchanges do list strikes that the spot has left far behind. */
const FURTHEST_LISTED_STRIKE = 200;
/** No account holds so much. It is an identifier or a time stamp. */
const LARGEST_QUANTITY = 1e12;

export const spotOf = (market: Market): number | undefined => market.spot ?? market.slices[0]?.forward;

/** Whether a number is of the size of a level's share of its reference. */
export const mayBeShare = (level: number): boolean => level >= 0.1 && level <= 3;

export const asPercent = (share: number): string => `${+(100 * share).toPrecision(10)}%`;

/** Whether a level lies beyond a factor of the spot, and beyond the strikes that are quoted. */
export function isFarFromSpot(level: number, market: Market, factor: number): boolean {
  const ratio = level / (spotOf(market) ?? NaN);
  if (!(level > 0 && (ratio > factor || ratio < 1 / factor))) return false;
  return !market.slices.some(({ strikes }) => strikes.includes(level));
}

/** Refuses a price that is absurd beside the spot. A level in percent is meant, and needs no check. */
export function checkLevel(field: string, level: number, market: Market, isOfSymbol = false): void {
  if (!isFarFromSpot(level, market, isOfSymbol ? FURTHEST_LISTED_STRIKE : FURTHEST_LEVEL)) return;
  const spot = spotOf(market)!;
  const ifShare = mayBeShare(level) ? `. For a share of the reference, write ${asPercent(level)}` : '';
  const remedy = isOfSymbol ? '' : `${ifShare}. If that is meant, write it as ${rounded((100 * level) / spot)}%`;
  throw new InputError(
    'bad-position',
    `${field} is ${level}: that is absurd beside a spot of ${rounded(spot)}${remedy}`,
  );
}

export function checkQuantity(quantity: number): void {
  if (Math.abs(quantity) < LARGEST_QUANTITY) return;
  throw new InputError('bad-position', `quantity is ${quantity}: that is absurd, as no account holds so much`);
}
