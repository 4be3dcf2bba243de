/** The cash dividends that the user gives. */
import { parseIso } from '../../market/days';
import { dividendValue } from '../../market/dividends';
import { stampInstant, YEAR_MS } from '../../market/instants';
import type { Dividend } from '../../market/surface';
import type { Chain } from '../chain/chain';
import { UnclearError } from '../errors';
import type { QuoteOptions } from '../options';

/** The user's dividends that are still to come, by rising time. */
export function userDividends({ quoteTime, exchange }: Chain, { dividends = {} }: QuoteOptions): Dividend[] {
  const all = Object.entries(dividends).map(([date, amount]) => {
    if (!quoteTime) throw new UnclearError('no-quote-date', 'Dividends have dates, but the quotes have none.', 'date');
    return { amount, T: (stampInstant(parseIso(date), exchange) - Date.parse(quoteTime)) / YEAR_MS };
  });
  return all.filter(({ T }) => T > 0).sort((a, b) => a.T - b.T);
}

export function grownForward(spot: number, T: number, rate: number, q: number, dividends: readonly Dividend[]): number {
  const rest = spot - dividendValue(dividends, rate, 0, T);
  if (rest <= 0)
    throw new UnclearError('bad-option', `The dividends are worth more than the spot of ${spot}.`, 'dividends');
  return rest * Math.exp((rate - q) * T);
}
