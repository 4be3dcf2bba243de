/** The forward variance curve that the quotes imply with no model: section 5.1 of Baschetti, Bormetti and Rossi. */
import { bisectLeft } from 'd3-array';
import type { PiecewiseCurve } from '../../curves/curve';
import { varianceSwap } from '../../surface/variance-swap';
import type { Surface } from '../../market/surface';
import { medianOfThree } from '../../math/statistics';
import { prepareExpiries, type ExpiryQuotes } from './expiry-quotes';
import { OUTLIER_SHARE } from './weights';
import type { Smile } from '../../surface/vol-surface';

/** Total variance can rise at most twice as fast as |k| (Lee). Near that bound the log contract is infinite. */
const STEEPEST_WING = 1;
/** A step below this share of the mean variance so far says more about the strips' noise than about the market. */
const LEAST_STEP = 0.1;
/** So does the step between a morning expiry and that afternoon's. */
const SAME_DAY = 0.5 / 365;

/** Total implied variance at any k: straight between quotes, and beyond them along the trend of the outer third. */
function totalVarianceSmile({ T, logMoneyness: k, mid }: ExpiryQuotes): (x: number) => number {
  const last = k.length - 1;
  const smoothed = mid.map((vol, i) => {
    // A median leaves a monotone wing as it is, so only a quote that is far from it is replaced.
    const median = medianOfThree(mid, i);
    return (Math.abs(vol - median) > OUTLIER_SHARE * median ? median : vol) ** 2 * T;
  });
  const wingSlope = (end: number): number => {
    const candidates = [...k.keys()].filter((i) => Math.abs(k[i] - k[end]) >= Math.abs(k[end]) / 3 && i !== end);
    const inner = candidates.at(end === 0 ? 0 : -1) ?? last - end;
    return Math.min(STEEPEST_WING, Math.max(0, (smoothed[end] - smoothed[inner]) / Math.abs(k[end] - k[inner]) || 0));
  };
  const [left, right] = [wingSlope(0), wingSlope(last)];
  return (x) => {
    const next = bisectLeft(k, x);
    if (next === 0) return smoothed[0] + left * (k[0] - x);
    if (next > last) return smoothed[last] + right * (x - k[last]);
    const share = (x - k[next - 1]) / (k[next] - k[next - 1]);
    return smoothed[next - 1] + share * (smoothed[next] - smoothed[next - 1]);
  };
}

/** Steps between the smiles' variance swaps. */
export function swapCurve(smiles: readonly Pick<Smile, 'T' | 'vol'>[]): PiecewiseCurve {
  const kept = [{ T: 0, total: 0 }];
  for (const smile of smiles) {
    const [{ T }, total] = [smile, varianceSwap(smile)];
    const rises = (from: (typeof kept)[0]): boolean =>
      T > from.T + (from.T > 0 ? SAME_DAY : 0) && (total - from.total) / (T - from.T) > (LEAST_STEP * total) / T;
    // Of two swaps that conflict, the earlier is left out unless the later conflicts with the one before that too.
    if (!rises(kept.at(-1)!)) {
      if (!rises(kept.at(-2)!)) continue;
      kept.pop();
    }
    kept.push({ T, total });
  }
  const steps = kept.slice(1);
  return {
    kind: 'piecewise',
    times: steps.map(({ T }) => T),
    levels: steps.map(({ T, total }, i) => (total - kept[i].total) / (T - kept[i].T)),
  };
}

export function stripExpiries(expiries: readonly ExpiryQuotes[]): PiecewiseCurve {
  return swapCurve(
    expiries.map((expiry) => {
      const [{ T }, varianceAt] = [expiry, totalVarianceSmile(expiry)];
      return { T, vol: (k) => Math.sqrt(varianceAt(k) / T) };
    }),
  );
}

/** A step for each expiry date, except those whose swap would make forward variance negative or nearly so. */
export function stripVarianceSwaps(surface: Surface): PiecewiseCurve {
  return stripExpiries(prepareExpiries(surface));
}
