/** A solved grid as marks, judged against its quotes. */
import { type Market, quoteCount } from '../market/surface';
import { quotedRanges } from '../surface/quoted';
import type { SplineGrid } from './spline-grid';
import type { Marks, MissedQuote } from './marks';
import { logVariancesAt, splineAt } from './spline';

/** A quote without a spread is missed when it lies this many times its expiry's noise from the mark, and 1% of its vol. */
const NOISE_ALLOWED = 6;
const LEAST_MISS = 0.02;

export function marksOf(
  { slices }: Market,
  { expiries, targets }: Pick<SplineGrid, 'expiries' | 'targets'>,
): Omit<Marks, 'elapsedMs'> {
  const missed: MissedQuote[] = [];
  let twoSided = 0;
  let inside = 0;
  slices.forEach(({ T, expiry, strikes, bid, ask }, slice) => {
    const { logMoneyness, middle, halfWidth, isTwoSided, expiry: spline } = targets[slice];
    const logVariances = logVariancesAt(expiries[spline], logMoneyness);
    for (let i = 0; i < strikes.length; i++) {
      const logVariance = logVariances[i];
      const mark = Math.sqrt(Math.exp(logVariance) / T);
      const isMet = isTwoSided[i]
        ? bid[i] <= mark && mark <= ask[i]
        : Math.abs(logVariance - middle[i]) <= Math.max(NOISE_ALLOWED * halfWidth[i], LEAST_MISS);
      twoSided += isTwoSided[i];
      if (isMet) inside += isTwoSided[i];
      else missed.push({ T, ...(expiry && { expiry }), strike: strikes[i], bid: bid[i], ask: ask[i], mark });
    }
  });
  const splines = expiries.map((spline) => splineAt(spline.T, spline, [...spline.coefficients]));
  return {
    splines,
    quoted: quotedRanges({ slices }),
    quotes: quoteCount({ slices }),
    inside: inside / twoSided,
    missed,
  };
}
