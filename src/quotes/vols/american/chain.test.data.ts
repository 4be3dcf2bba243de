/** A generated American chain on a share of 100, quoted at the close of Friday 2025-03-14. */
import { optionPrice } from '../../../market/american';
import { dividendValue, paidBy } from '../../../market/dividends';

export const dateAfter = (days) => new Date(Date.UTC(2025, 2, 14 + days)).toISOString().slice(0, 10);

/** Dividends are [days to the ex-dividend date, amount]. Spreads are two cents and more. */
export function americanChain({
  dividends = [],
  rate = 0.04,
  borrow = 0,
  vol = 0.25,
  expiries = [7, 14, 42, 70, 98, 189],
}) {
  const cash = dividends.map(([days, amount]) => ({ T: (days - 2 / 3) / 365, amount }));
  const volAt = (strike, { forward, T }) =>
    vol * (1 - 0.2 * Math.tanh(Math.log(strike / forward) / (2 * vol * Math.sqrt(T))));
  const financings = expiries.map((days) => {
    const T = days / 365;
    const forward = (100 - dividendValue(cash, rate, 0, T)) * Math.exp((rate - borrow) * T);
    return { T, forward, rate, yield: borrow, dividends: paidBy(cash, T) };
  });
  const rows = financings.flatMap((financing, j) =>
    Array.from(
      { length: 11 },
      (_, i) => +(100 * Math.exp(0.35 * (i - 5) * vol * Math.sqrt(financing.T))).toFixed(1),
    ).flatMap((strike) =>
      ['call', 'put'].map((side) => {
        const mid = optionPrice(side, strike, financing, volAt(strike, financing));
        const prices = [-1, 1].map((sign) => Math.max(0, mid + sign * (0.01 + mid / 1000)).toFixed(2));
        return ['2025-03-14 16:00', 'XYZ', 100, dateAfter(expiries[j]), side, strike, ...prices].join();
      }),
    ),
  );
  return { file: ['quote_time,underlying,spot,expiry,type,strike,bid,ask', ...rows].join('\n'), financings, volAt };
}
