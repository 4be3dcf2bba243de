/**
 * Finds large cash dividends in American quotes. A call deep in the money is exercised just before one, so it is worth
 * as much as if none were paid while the put has the whole of it, and no continuous yield prices both.
 */
import { spread } from '../statistics';
import { americanFinancing, type Stock } from '../../market/american';
import { americanMisfit, type ExpiryPairs, minimise, solveParity } from './american-parity';
import type { Dividend } from '../../market/surface';
import { dividendValue } from '../../market/dividends';

/** A dividend below this share of the price is told from a yield only within the spreads. */
const SMALLEST = 0.006;
const PAIRS = 9;

/** At most one dividend between each expiry and the next, where it makes parity hold far better than a yield does. */
export function impliedDividends(expiries: readonly ExpiryPairs[], rate: number, stock: Stock): Dividend[] {
  const dividends: Dividend[] = [];
  let before = { T: stock.T, forward: stock.price };
  for (const { T, pairs: all } of expiries.filter((expiry) => expiry.T > stock.T && expiry.pairs.length > 2)) {
    const pairs = spread(all, PAIRS);
    const smooth = solveParity({ T, pairs }, rate, { ...stock, dividends });
    const undivided = before.forward * Math.exp(rate * (T - before.T));
    const shortfall = undivided - smooth.forward;
    const withDividend = (dividend: Dividend) => {
      const forward = undivided - dividendValue([dividend], rate, 0, T) * Math.exp(rate * T);
      const financing = americanFinancing(T, forward, rate, { ...stock, dividends: [...dividends, dividend] });
      return { dividend, forward, misfit: americanMisfit(pairs, financing) };
    };
    const bestAt = (place: number) => {
      const at = before.T + place * (T - before.T);
      const range = [shortfall / 2, Math.min(4 * shortfall, undivided / 2)];
      return withDividend({
        T: at,
        amount: minimise((amount) => withDividend({ T: at, amount }).misfit, range, 2e-4 * undivided),
      });
    };
    // A yield understates a cash dividend by up to half.
    const isSuspect = shortfall > (SMALLEST / 2) * undivided && smooth.misfit > pairs.length / 2;
    const middle = isSuspect ? bestAt(0.5) : undefined;
    const best =
      middle && middle.misfit < smooth.misfit
        ? bestAt(minimise((place) => bestAt(place).misfit, [0, 1], 0.08))
        : undefined;
    const isFound = best && best.misfit < smooth.misfit / 3 && best.dividend.amount > SMALLEST * undivided;
    if (isFound) dividends.push(best.dividend);
    before = { T, forward: isFound ? best.forward : smooth.forward };
  }
  return dividends;
}
