import { quotesOf } from '../jobs.mjs';
import { HALF_SPREAD } from '../../e2e/market.mjs';

/** Gives one batch after another: the whole table, and then a fifth of it each time, as the level and the skew wander. */
export function batcher(size) {
  const quotes = quotesOf(size);
  let batch = -1;
  return () => {
    batch++;
    const rows = quotes.flatMap(({ T, strike, forward, mid }, i) => {
      if (batch > 0 && i % 5 !== batch % 5) return [];
      const vol = mid * (1 + 0.02 * Math.sin(batch / 40) - 0.02 * Math.sin(batch / 25) * Math.log(strike / forward));
      // Rounding gives some of the largest table's strikes the same value.
      return [T, strike + i * 1e-7, forward, (vol - HALF_SPREAD).toFixed(5), (vol + HALF_SPREAD).toFixed(5)].join();
    });
    return `${batch === 0 ? 'T,strike,forward,bid_iv,ask_iv\n' : ''}${rows.join('\n')}\n\n`;
  };
}
