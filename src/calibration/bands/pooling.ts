/**
 * A fit's misses, pooled onto a few expiries and a few strikes of each, so that a refit under other weights is quick. A
 * model answers to neighbouring quotes alike, so it moves as it would for all of them.
 */
import { group, mean, sort, sum } from 'd3-array';
import { adjustedTo, backboneOf, type Curve, stepAt, stepMeans, stepTimes } from '../../curves/curve';
import { type ExpiryQuotes, prepareSlice } from '../quotes/expiry-quotes';

/** In the quotes' warped log-moneyness. */
const BIN_WIDTH = 0.2;

/** The quotes of one expiry that lie close together. */
export interface Bin {
  readonly expiry: number;
  /** Its place among its group's pooled quotes. */
  readonly place: number;
  readonly count: number;
  /** Their means: of the deviations from the forward, of the logarithm of the default weight, and of the mid less the model's vol. */
  readonly z: number;
  readonly logWeight: number;
  readonly miss: number;
  /** The standard deviation of their mean, if each is uniform over its spread. */
  readonly noise: number;
}

export interface Pool {
  readonly bins: readonly Bin[];
  /** At the group's middle expiry, with a strike for each place. Its vols are only those at the money. */
  readonly quotes: ExpiryQuotes;
}

/** `vols` are the model's, and `weights` the default ones. A quote without weight is left out. */
export function poolOf(
  members: readonly number[],
  expiries: readonly ExpiryQuotes[],
  vols: readonly Float64Array[],
  weights: readonly Float64Array[],
): Pool {
  const found = members.flatMap((expiry) => {
    const { T, atmVol, logMoneyness, warped, bid, mid, ask } = expiries[expiry];
    const used = [...mid.keys()].filter((i) => weights[expiry][i] > 0);
    return Array.from(
      group(used, (i) => Math.round(warped[i] / BIN_WIDTH)),
      ([key, own]) => ({
        key,
        expiry,
        count: own.length,
        z: mean(own, (i) => logMoneyness[i])! / (atmVol * Math.sqrt(T)),
        logWeight: mean(own, (i) => Math.log(weights[expiry][i]))!,
        miss: mean(own, (i) => mid[i] - vols[expiry][i])!,
        noise: Math.sqrt(sum(own, (i) => (ask[i] - bid[i]) ** 2 / 12)) / own.length,
      }),
    );
  });
  const places = sort(
    group(found, ({ key }) => key),
    ([key]) => key,
  );
  const { T, atmVol } = expiries[members[members.length >> 1]];
  const strikes = Float64Array.from(places, ([, own]) => Math.exp(mean(own, ({ z }) => z)! * atmVol * Math.sqrt(T)));
  const mid = strikes.map(() => atmVol);
  return {
    bins: places.flatMap(([, own], place) => own.map((bin) => ({ ...bin, place }))),
    quotes: prepareSlice({ T, forward: 1, strikes, bid: mid, mid, ask: mid }),
  };
}

/** A curve of the same kind with its steps at these times, and the same total variance to each. */
export function withSteps(curve: Curve, times: readonly number[]): Curve {
  const backbone = backboneOf(curve);
  return backbone ? adjustedTo(backbone, times, curve) : { kind: 'piecewise', times, levels: stepMeans(curve, times) };
}

/** The curve, moved as a coarser one has moved from `before` to `after`. */
export function movedAlike(curve: Curve, before: Curve, after: Curve): Curve {
  const [times, coarse] = [stepTimes(curve), stepTimes(before)];
  const [from, to] = [before, after].map((each) => stepMeans(each, coarse));
  const levels = stepMeans(curve, times).map(
    (level, i) => (level * to[stepAt(coarse, times[i])]) / from[stepAt(coarse, times[i])],
  );
  const backbone = backboneOf(after);
  return backbone
    ? adjustedTo(backbone, times, { kind: 'piecewise', times, levels })
    : { kind: 'piecewise', times, levels };
}
