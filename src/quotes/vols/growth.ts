/**
 * What calls alone, or puts alone, say about the forward. An option deep in the money is worth little more than the
 * forward less the strike, and the little more depends on the smile. So the spot, the rate, the yield and a smile for
 * each expiry are fitted together, and the fit's covariance tells how far the forwards can be trusted.
 */
import { sum } from 'd3-array';
import { CholeskyDecomposition, Matrix } from 'ml-matrix';
import { type Series, inPlay, midOf, type Quote } from '../chain/chain';
import { median, spread } from '../statistics';
import { europeanVol, optionPrice } from '../../market/american';
import type { Dividend } from '../../market/surface';
import { type Financing, paidBy } from '../../market/dividends';
import { grownForward } from './dividends';
import { errorOf, robustWeight } from './parity';

/** Forwards grow from one spot at one rate, less one yield. */
export interface Growth {
  readonly spot: number;
  readonly rate: number;
  readonly yield: number;
}

export interface GrowthFit extends Growth {
  /** The standard errors of the three, with the spot's as a share of it. */
  readonly doubt: Growth;
  /** The standard error of ln(forward) at `T`, or NaN where the fit failed. */
  error(T: number): number;
  /** How badly the quotes are missed, as a negative log-likelihood. */
  readonly misfit: number;
}

/** The quotes of one expiry, with its forward and its rate where they are known, and otherwise NaN. */
export interface OneSide {
  readonly series: Series;
  readonly forward: number;
  readonly rate: number;
}

const EXPIRIES = 10;
const QUOTES = 30;
/**
 * The logarithm of the vol is a line in asinh(ln(K/F) / deviation) that bends at these places. Its level, its slope and
 * its bends are each believed to be 0 ± 1, which rules out no real smile.
 */
const BENDS = [-1.5, 0, 1.3];
const SHAPE = [0, 0, ...BENDS.map(() => 0)];
/** So simple a smile misses a real one by about this share of the vol. */
const SHAPE_ERROR = 0.02;
const BUMP = 1e-5;

function shapeAt(z: number): number[] {
  const u = Math.asinh(z);
  return [1, u, ...BENDS.map((bend) => (u + Math.hypot(u - bend, 0.7) - Math.hypot(bend, 0.7)) / 2)];
}

/** Some quotes of an expiry, with the vol near the money. Those deepest in the money say most, so they are all kept. */
function sampleOf({ quotes }: Series, financing: Financing) {
  const { forward, T } = financing;
  const sound = quotes.filter(inPlay);
  const volOf = (quote: Quote) => europeanVol(quote.side!, quote.strike, financing, midOf(quote));
  const distance = ({ strike }: Quote) => Math.abs(Math.log(strike / forward));
  const level =
    median(
      sound
        .toSorted((a, b) => distance(a) - distance(b))
        .slice(0, 5)
        .map(volOf),
    ) || 0.3;
  const deepest = sound.toSorted((a, b) => midOf(b) - midOf(a));
  const chosen = [...deepest.slice(0, QUOTES / 3), ...spread(deepest.slice(QUOTES / 3), (2 * QUOTES) / 3)];
  return chosen.map((quote) => ({
    quote,
    level,
    shape: shapeAt(Math.log(quote.strike / forward) / (level * Math.sqrt(T))),
  }));
}

/** `start` is believed to within `doubt`, which for the spot is a share of it. A doubt of zero holds a value fixed. */
export function fitGrowth(
  all: readonly OneSide[],
  start: Growth,
  doubt: Growth,
  dividends: readonly Dividend[],
  american: boolean,
): GrowthFit {
  const financingOf = (smile: OneSide, [logSpot, fittedRate, q]: readonly number[]): Financing => {
    const { T } = smile.series;
    const rate = Number.isNaN(smile.rate) ? fittedRate : smile.rate;
    const forward = smile.forward || grownForward(Math.exp(logSpot), T, rate, q, dividends);
    return american
      ? { T, rate, forward, yield: Math.max(q, 0), dividends: paidBy(dividends, T) }
      : { T, rate, forward };
  };
  const smiles = spread(all.toReversed(), EXPIRIES);
  const prior = [Math.log(start.spot) || 0, start.rate, start.yield, ...smiles.flatMap(() => SHAPE)];
  const widths = [doubt.spot, doubt.rate, doubt.yield, ...smiles.flatMap(() => SHAPE.map(() => 1))];
  const precision = widths.map((width) => 1 / Math.max(width, 1e-7) ** 2);
  const samples = smiles.map((smile) => sampleOf(smile.series, financingOf(smile, prior)));

  /** Each quote's residual and its derivatives in the unknowns that `places` names, all in units of its error. */
  const linearise = (values: readonly number[]) =>
    smiles.flatMap((smile, n) => {
      const places = [0, 1, 2, ...SHAPE.map((_, i) => 3 + n * SHAPE.length + i)];
      const here = financingOf(smile, values);
      const bumped = [0, 1, 2].map((i) => financingOf(smile, values.with(i, values[i] + BUMP)));
      return samples[n].map(({ quote, level, shape }) => {
        const { side, strike } = quote;
        const vol = level * Math.exp(sum(shape, (term, i) => term * values[places[3 + i]]));
        const priceAt = (financing: Financing, at = vol) => optionPrice(side!, strike, financing, at);
        const price = priceAt(here);
        const vega = (priceAt(here, vol * (1 + BUMP)) - price) / BUMP;
        const error = errorOf(quote) + SHAPE_ERROR * vega + 1e-5 * strike;
        const slopes = [
          ...bumped.map((financing) => (priceAt(financing) - price) / BUMP),
          ...shape.map((term) => term * vega),
        ];
        return { places, residual: (midOf(quote) - price) / error, slopes: slopes.map((slope) => slope / error) };
      });
    });

  let values = prior;
  for (let iteration = 1; ; iteration++) {
    const points = linearise(values).filter(({ residual, slopes }) => Number.isFinite(sum(slopes) + residual));
    const scatter = Math.max(1, 1.5 * median(points.map(({ residual }) => Math.abs(residual))) || 0);
    const matrix = precision.map((own, i) => precision.map((_, j) => (i === j ? own : 0)));
    const right = prior.map((centre, i) => precision[i] * (centre - values[i]));
    for (const { places, residual, slopes } of points) {
      const weight = robustWeight(residual / scatter) / scatter ** 2;
      for (let i = 0; i < places.length; i++) {
        right[places[i]] += weight * slopes[i] * residual;
        for (let j = 0; j < places.length; j++) matrix[places[i]][places[j]] += weight * (slopes[i] * slopes[j]);
      }
    }
    const factors = new CholeskyDecomposition(matrix);
    const solve = (column: number[]) =>
      factors.isPositiveDefinite() ? factors.solve(Matrix.columnVector(column)).to1DArray() : column.map(() => NaN);
    const step = solve(right);
    const limit = (i: number) => (i < 3 ? 0.05 : 0.3);
    values = values.map((value, i) => value + Math.max(-limit(i), Math.min(limit(i), step[i] || 0)));
    if (iteration < 25 && (iteration < 4 || step.slice(0, 3).some((change) => Math.abs(change) > 1e-4))) continue;

    const covariance = [0, 1, 2].map((i) => solve(prior.map((_, j) => Number(i === j))));
    const error = (T: number) =>
      Math.sqrt(
        [1, T, -T].reduce(
          (total, a, i) => total + a * (covariance[i][0] + T * (covariance[i][1] - covariance[i][2])),
          0,
        ),
      );
    const misfit =
      -sum(points, ({ residual }) => Math.log(robustWeight(residual))) +
      sum(values, (value, i) => (precision[i] * (value - prior[i]) ** 2) / 2);
    const [spot, rate, q] = covariance.map((column, i) => Math.sqrt(column[i]));
    return {
      spot: Math.exp(values[0]),
      rate: values[1],
      yield: values[2],
      doubt: { spot, rate, yield: q },
      error,
      misfit,
    };
  }
}
