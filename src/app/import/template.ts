import { range } from 'd3-array';
import { blackPrice } from '../../math/black';

const QUOTE_DATE = '2025-03-14';
const EXPIRIES = ['2025-04-25', '2025-06-27', '2025-09-30', '2026-03-31'];
const FORWARD = 5000;

/** A long table of bids and asks, generated from a simple skew. Each expiry has 6 × `density` + 1 strikes. */
export function templateText(density = 1): string {
  const rows = EXPIRIES.flatMap((expiry) => {
    const T = (Date.parse(expiry) - Date.parse(QUOTE_DATE)) / (365 * 86_400_000);
    return range(-4 * density, 2 * density + 1).flatMap((step) => {
      const strike = FORWARD + (25 * step * Math.round(16 * Math.sqrt(T))) / density;
      const k = Math.log(strike / FORWARD);
      const timeValue = FORWARD * blackPrice(k, 0.18 * Math.exp((-0.7 * k) / T ** 0.4) * Math.sqrt(T));
      return [FORWARD - strike, strike - FORWARD].map((intrinsic, put) => {
        const prices = [-0.25, 0.25].map((shift) => (Math.max(intrinsic, 0) + timeValue + shift).toFixed(2));
        return [`${QUOTE_DATE} 16:00`, expiry, put ? 'put' : 'call', strike, ...prices].join(',');
      });
    });
  });
  const title =
    'Generated prices: replace the rows with your own. Times are New York time unless they carry an offset.';
  return [title, 'quote_time,expiry,type,strike,bid,ask', ...rows, ''].join('\r\n');
}

export function saveTemplate(): void {
  const href = `data:text/csv,${encodeURIComponent(templateText())}`;
  Object.assign(document.createElement('a'), { href, download: 'smilefit-template.csv' }).click();
}
