/** The cash dividends and the yield that the user or the file states. */
import { parseIso } from '../../market/days';
import { dividendValue } from '../../market/dividends';
import { stampInstant, YEAR_MS } from '../../market/instants';
import type { Dividend } from '../../market/surface';
import type { Chain } from '../chain/chain';
import { UnclearError } from '../errors';
import type { QuoteOptions } from '../options';

function yearsTo(date: string, { quoteTime, exchange }: Chain): number {
  if (!quoteTime) throw new UnclearError('no-quote-date', 'Dividends have dates, but the quotes have none.', 'date');
  return (stampInstant(parseIso(date), exchange) - Date.parse(quoteTime)) / YEAR_MS;
}

/** Reads what `dividendSchedule` writes. */
function scheduled(schedule: string, chain: Chain): Dividend[] {
  return schedule.split(/[\s;]+/).map((entry) => {
    const [when, cash] = entry.split('=');
    const amount = Number(cash);
    if (!(amount > 0 && amount < Infinity)) {
      const message = `The dividend schedule has "${entry.slice(0, 40)}". Write each ex-dividend date and cash amount, as in 2025-04-11=1.25.`;
      throw new UnclearError('bad-option', message, 'dividends');
    }
    return { T: Number(when) || yearsTo(when, chain), amount };
  });
}

/** The user's dividends, or else the file's, that are still to come, by rising time. Undefined where neither has a list. */
export function statedDividends(chain: Chain, { dividends }: QuoteOptions): Dividend[] | undefined {
  const all = dividends
    ? Object.entries(dividends).map(([date, amount]) => ({ T: yearsTo(date, chain), amount }))
    : chain.dividendSchedule && scheduled(chain.dividendSchedule, chain);
  return all ? all.filter(({ T }) => T > 0).sort((a, b) => a.T - b.T) : undefined;
}

/** The user's dividend yield and borrow cost, which lower a forward alike. Undefined where neither is given. */
export function userYield({ dividendYield, borrow }: QuoteOptions): number | undefined {
  return dividendYield === undefined ? borrow : dividendYield + (borrow ?? 0);
}

/** The spot less what the dividends up to `T` are worth. */
export function lessDividends(spot: number, T: number, rate: number, dividends: readonly Dividend[]): number {
  const rest = spot - dividendValue(dividends, rate, 0, T);
  if (rest <= 0)
    throw new UnclearError('bad-option', `The dividends are worth more than the spot of ${spot}.`, 'dividends');
  return rest;
}

export function grownForward(spot: number, T: number, rate: number, q: number, dividends: readonly Dividend[]): number {
  return lessDividends(spot, T, rate, dividends) * Math.exp((rate - q) * T);
}
