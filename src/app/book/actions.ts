/** What the user can do to the book. Each action is one undo step. */
import type { Position } from '../../book/position';
import { MAX_POSITIONS } from '../../book/schema';
import { booked } from '../../book/trades/booking';
import { contractSize } from '../../market/contract-sizes';
import { type DailyLevel, MAX_LEVELS, mergeLevels } from '../../market/levels';
import type { Market, Side } from '../../market/surface';
import { counted, plain, whole } from '../format';
import { edit } from '../state/undo';
import { tell, warn } from '../state/notices';
import { selectMarket } from '../state/snapshot';
import { getState } from '../state/store';

const positions = (): readonly Position[] => getState().workspace.book ?? [];

const bookedToday = (position: Position): Position => booked(position, selectMarket(getState()));

/** They are booked today, and `replaced` is removed. Returns whether there was room for them. */
export function addPositions(added: readonly Position[], replaced: readonly Position[] = []): boolean {
  const dropped = new Set(replaced);
  const book = [...positions().filter((position) => !dropped.has(position)), ...added.map(bookedToday)];
  const hasRoom = book.length <= MAX_POSITIONS;
  if (hasRoom) edit({ book });
  else warn('book', `Nothing was added: a book holds at most ${whole(MAX_POSITIONS)} positions.`);
  return hasRoom;
}

export const replacePosition = (index: number, position: Position): void =>
  edit({ book: positions().with(index, position) });
export const removePosition = (index: number): void => edit({ book: positions().toSpliced(index, 1) });

/** They take the place of what was known of their days. Returns whether there was room for them. */
export function addLevels(added: readonly DailyLevel[]): boolean {
  const levels = mergeLevels(getState().workspace.levels ?? [], added);
  const hasRoom = levels.length <= MAX_LEVELS;
  if (hasRoom) edit({ levels });
  else warn('book', `Nothing was added: the daily levels hold at most ${whole(MAX_LEVELS)} days.`);
  return hasRoom;
}

export const clearLevels = (): void => edit({ levels: undefined });
export const setMixing = (mixing: number): void => edit({ mixing });

export function clearBook(): void {
  tell('book', `Removed ${counted(positions().length, 'position')}. Undo brings them back.`);
  edit({ book: undefined });
}

/** A listed option, with its expiry as a date where the quotes have dates, and otherwise in years. */
export const optionPosition = (market: Market, expiry: string | number, type: Side, strike: number): Position => ({
  kind: market.exercise ?? 'european',
  multiplier: contractSize(market.underlying),
  type,
  strike,
  expiry,
});

export function addQuote(slice: number, type: Side, strike: number, quantity: number): void {
  const market = selectMarket(getState());
  const { expiry, T } = market.slices[slice];
  if (!addPositions([{ ...optionPosition(market, expiry ?? T, type, strike), quantity }])) return;
  tell('book', `${quantity > 0 ? 'Bought' : 'Sold'} one ${plain(strike)} ${type} in the book.`);
}
