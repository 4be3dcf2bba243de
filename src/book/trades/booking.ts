/** Ties a position to the day on which it is booked, so that its tenors stay the same dates and its percentages the same prices. */
import { parseTenor } from '../../quotes/cells/dates';
import type { Market } from '../../market/surface';
import { spotOf } from './past';
import { FIELDS, isGiven, isPercent, kindOf, listIn, type Position } from '../position';
import { isSchedule } from './schedule';
import { dateAt } from './times';

function countsFromTrade([name, value]: [string, Position[string]]): boolean {
  if (!isGiven(value) || !FIELDS.get(name)?.holds.startsWith('time')) return false;
  const isTerm = (item: unknown): boolean => Math.abs(Number(item)) < 100 || parseTenor(String(item)) > 0;
  return isSchedule(value) || isTerm(value) || listIn(value).some(isTerm);
}

/** A date before the day, which shows that the position is older than its booking. */
function showsEarlierTrade(position: Position, isPast: (value: string | number) => boolean): boolean {
  return [position.times, position.start]
    .filter(isGiven)
    .some((value) => !isSchedule(value) && listIn(value).some(isPast));
}

/**
 * Adds the day as `traded`, and the spot as `reference`, to a position that needs them and gives none. A listed contract
 * needs neither, and may have been traded long ago.
 */
export function booked(position: Position, market: Market): Position {
  const today = dateAt(market, 0);
  const product = kindOf(position.kind);
  const entries = Object.entries(position);
  const hasPercent = entries.some(
    ([name, value]) =>
      (product?.fields[name] ?? FIELDS.get(name))?.holds?.startsWith('level') && isPercent(String(value)),
  );
  const needsDay = product?.family === 'exotic' || hasPercent || entries.some(countsFromTrade);
  const isOlder = showsEarlierTrade(position, (value) => /^\d{4}-/.test(String(value)) && String(value) < today!);
  const traded = isGiven(position.traded) || !needsDay || isOlder ? position.traded : today;
  const needsLevel = hasPercent || (!!product && 'reference' in product.fields);
  const isOfToday = !isOlder && (traded === today || !isGiven(traded));
  const added = {
    traded,
    reference: needsLevel && isOfToday && !isGiven(position.reference) ? spotOf(market) : undefined,
    realisedOn: isGiven(position.realised) && !isGiven(position.realisedOn) ? today : undefined,
  };
  const changes = Object.entries(added).filter(([name, value]) => isGiven(value) && value !== position[name]);
  return changes.length > 0 ? { ...position, ...Object.fromEntries(changes) } : position;
}
