/** Suggests a hedge: a few listed options against a book's gamma and vegas, and then the underlying against its delta. */
import { least, sum } from 'd3-array';
import { Matrix, solve } from 'ml-matrix';
import { contractSize } from '../../market/contract-sizes';
import type { Market } from '../../market/surface';
import { NO_PAST } from '../../products/unit';
import { volsAtForward } from '../../surface/vol-surface';
import type { Position } from '../position';
import { type Pricing, worldOf } from '../pricing';
import type { BookValue } from '../rows';
import type { ListedOption } from '../valuation/listed';
import { type Risk, riskOf } from './risk';
import { unitRisks } from './unit-risks';
import { addVega, BUCKET_STRIKES, bucketExpiries } from './vega-buckets';

export interface Hedge {
  /** To be added to the book. There are none where whole contracts would not help. */
  readonly positions: readonly Position[];
  /** The book's risks with them. */
  readonly risk: Risk;
  /** The share of a day's deviation from gamma and vols that is left. */
  readonly left: number;
}

const MOST_OPTIONS = 3;
/** An option is worth its spread only if it leaves at most this share of the variance. */
const WORTHWHILE = 0.8;
/** How vols are taken to move in a day. */
const VOL_MOVES = {
  /** The deviation at three months, as a share of the vol. It falls with this power of the term. */
  size: 0.04,
  decay: 0.4,
  /** Two buckets' correlation falls at these rates with the log of their terms' ratio, and with their distance in deviations. */
  byTerm: 0.15,
  byStrike: 0.05,
};
const TRADING_DAYS = 252;

/** A day's profit for one deviation of each cause: the squared return first, and then each bucket's vol. */
type Exposure = readonly number[];

function covarianceOf(expiries: readonly number[]): (a: Exposure, b: Exposure) => number {
  const buckets = expiries.flatMap((T) => BUCKET_STRIKES.map((z) => ({ T, z })));
  const correlations = buckets.map((a) =>
    buckets.map((b) =>
      Math.exp(-VOL_MOVES.byTerm * Math.abs(Math.log(a.T / b.T)) - VOL_MOVES.byStrike * Math.abs(a.z - b.z)),
    ),
  );
  return ([gammaA, ...a], [gammaB, ...b]) =>
    gammaA * gammaB + sum(correlations, (row, i) => a[i] * sum(row, (correlation, j) => correlation * b[j]));
}

/** The quoted option nearest to each bucket, out of the money. */
function candidatesOf(
  { slices, exercise: kind = 'european' }: Market,
  expiries: readonly number[],
  vols: readonly number[],
) {
  return expiries.flatMap((T, e) => {
    const { strikes, forward, expiry = T } = slices.findLast((slice) => slice.T === T)!;
    const nearest = (z: number): number =>
      least(strikes, (strike) => Math.abs(Math.log(strike / forward) - z * vols[e] * Math.sqrt(T)))!;
    return Array.from(new Set(BUCKET_STRIKES.map(nearest)), (strike) => {
      const terms: ListedOption = { kind, type: strike < forward ? 'put' : 'call', strike, T };
      return { terms, expiry };
    });
  });
}

/** The whole numbers of some contracts that leave the least variance, and that variance. */
function bestAmounts(book: Exposure, contracts: readonly Exposure[], covariance: (a: Exposure, b: Exposure) => number) {
  const among = new Matrix(contracts.map((a) => contracts.map((b) => covariance(a, b))));
  const against = Matrix.columnVector(contracts.map((contract) => -covariance(contract, book)));
  const amounts = solve(among, against, true).to1DArray().map(Math.round);
  const left = book.map((exposure, cause) => exposure + sum(contracts, (contract, i) => amounts[i] * contract[cause]));
  return { amounts, variance: covariance(left, left) };
}

/** `book` is what `valueBook` gave under the same pricing. */
export async function suggestHedge(pricing: Pricing, book: Pick<BookValue, 'total' | 'vegas'>): Promise<Hedge> {
  const { market } = pricing;
  const world = worldOf(pricing);
  const expiries = bucketExpiries(market);
  const vols = await volsAtForward(world.vols, expiries);
  const multiplier = contractSize(market.underlying);
  const exposureOf = (gamma: number, vegas: readonly (readonly number[])[]): Exposure => [
    (gamma * (world.spot * vols[0]) ** 2) / TRADING_DAYS / Math.SQRT2,
    ...vegas.flatMap((row, e) =>
      row.map((vega) => vega * VOL_MOVES.size * vols[e] * (0.25 / expiries[e]) ** VOL_MOVES.decay),
    ),
  ];
  const noVegas = (): number[] => BUCKET_STRIKES.map(() => 0);
  const ofBook = exposureOf(
    book.total.gamma,
    expiries.map((T) => book.vegas.find((row) => row.T === T)?.byStrike ?? noVegas()),
  );

  const listed = candidatesOf(market, expiries, vols);
  const risks = await unitRisks(
    pricing,
    listed.map(({ terms }) => ({ terms, state: NO_PAST })),
  );
  const candidates = listed
    .map((candidate, i) => {
      const risk = riskOf((name) => multiplier * risks[i].risk[name]);
      const vegas = expiries.map(noVegas);
      addVega(vegas, expiries, candidate.terms.T, risks[i].deviations!, risk.vega);
      return { ...candidate, risk, exposure: exposureOf(risk.gamma, vegas) };
    })
    .filter(({ exposure }) => exposure.every(Number.isFinite));

  const covariance = covarianceOf(expiries);
  const unhedged = covariance(ofBook, ofBook);
  let best = { chosen: [] as typeof candidates, amounts: [] as number[], variance: unhedged };
  while (best.chosen.length < MOST_OPTIONS && best.variance > 0) {
    const { chosen: soFar } = best;
    const tried = candidates
      .filter((candidate) => !soFar.includes(candidate))
      .map((candidate) => {
        const chosen = [...soFar, candidate];
        return {
          chosen,
          ...bestAmounts(
            ofBook,
            chosen.map(({ exposure }) => exposure),
            covariance,
          ),
        };
      });
    const next = least(tried, ({ variance }) => variance);
    if (!next || next.variance > WORTHWHILE * best.variance) break;
    best = next;
  }

  const legs = best.chosen
    .map((candidate, i) => ({ ...candidate, quantity: best.amounts[i] }))
    .filter(({ quantity }) => quantity);
  const withOptions = riskOf((name) => book.total[name] + sum(legs, ({ quantity, risk }) => quantity * risk[name]));
  const shares = -Math.round(withOptions.minimumVarianceDelta) || 0;
  const ofShare: Partial<Risk> = { value: world.spot, stickyStrikeDelta: 1, minimumVarianceDelta: 1 };
  return {
    positions: [
      ...legs.map(({ terms: { kind, type, strike }, expiry, quantity }) => ({
        kind,
        quantity,
        multiplier,
        type,
        strike,
        expiry,
      })),
      ...(shares ? [{ kind: 'share', quantity: shares }] : []),
    ],
    risk: riskOf((name) => withOptions[name] + shares * (ofShare[name] ?? 0)),
    left: unhedged > 0 ? Math.sqrt(best.variance / unhedged) : 1,
  };
}
