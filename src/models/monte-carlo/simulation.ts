/** Smiles that share a kernel, priced on the same paths at two step counts and extrapolated to continuous time. */
import { max, mean, pairs, range } from 'd3-array';
import { totalVariance } from '../../curves/curve';
import { impliedDeviation, logBlackVega } from '../../math/black';
import type { Random } from '../../math/random';
import { standardError } from '../../math/statistics';
import type { PriceProcess } from './conditional-law';
import { findDrifts, type Drift } from './drifts';
import { BLOCKS, type GridPair, gridPair } from './grid-pair';
import type { Kernel } from './kernel';
import { drawPaths } from './paths';
import { priceStrikes } from './payoff';
import { makeGrid, type TimeGrid } from './time-grid';

/** One smile to price. Its ln(K/F) may come in any order. */
export interface SmileRequest extends PriceProcess {
  readonly logMoneyness: Float64Array;
}

export interface Resolution {
  /** Steps are doubled until `coarseness` is below this. */
  readonly tolerance: number;
  readonly maxSteps: number;
}

/** Each array has an entry for each strike. A vol is NaN where no path reached its strike. */
export interface Estimate {
  readonly vols: Float64Array;
  /** These are standard errors over the batches: NaN after one batch, and infinite where few paths reach the strike. */
  readonly samplingErrors: Float64Array;
  /** The size of the step bias that the extrapolation may have left. */
  readonly stepErrors: Float64Array;
}

const MIN_STEPS = 32;
/** A curve that packs more than this share of its variance into one step needs a finer grid. */
const MAX_STEP_SHARE = 0.15;

/** Finer grids move an extrapolated vol by up to about this share of the gap between the two grids. */
const BIAS_LEFT = 0.5;
/** A price whose relative error is above this rests on a handful of paths, and its scatter says little. */
const MAX_PRICE_ERROR = 0.25;

export class Simulation {
  /** Those of the finer grid. */
  readonly steps: number;
  private readonly grids: GridPair;
  private readonly drifts: readonly Drift[];
  /** They are indexed by batch, then by grid, then by request, and then by strike. */
  private readonly prices: Float64Array[][][] = [];
  private batches = 0;

  constructor(
    private readonly kernel: Kernel,
    private readonly requests: readonly SmileRequest[],
    resolution: Resolution,
  ) {
    const grid = chooseGrid(kernel, requests, resolution);
    this.steps = grid.steps;
    this.grids = gridPair(kernel, grid, requests);
    const { sketch } = this.grids;
    const strikes = requests.map(({ logMoneyness }) => logMoneyness);
    this.drifts = findDrifts(sketch.grid, sketch.waves, sketch.processes, strikes);
  }

  /** Adds an independent batch. All must have the same number of paths, and several may be under way at once. */
  async addBatch(paths: number, random: Random): Promise<void> {
    const batch = this.batches++;
    const { dimensions, processes } = this.grids;
    const draw = await drawPaths(paths, dimensions, this.drifts, random);
    this.prices[batch] = (await this.grids.sums(draw, random)).map((sums, grid) =>
      this.requests.map(({ logMoneyness }, i) => priceStrikes(draw, sums, i, processes[grid][i], logMoneyness)),
    );
  }

  /** Returns one estimate for each request. */
  estimates(): Estimate[] {
    const extrapolation = 1 / (2 ** this.kernel.order - 1);
    return this.requests.map(({ T, logMoneyness }, request) => {
      const [vols, samplingErrors, stepErrors] = [0, 0, 0].map(() => new Float64Array(logMoneyness.length));
      logMoneyness.forEach((k, strike) => {
        const [fine, coarse] = [0, 1].map((grid) =>
          impliedVol(
            k,
            T,
            this.prices.map((batch) => batch[grid][request][strike]),
          ),
        );
        vols[strike] = fine.vol * (fine.vol / coarse.vol) ** extrapolation;
        stepErrors[strike] = BIAS_LEFT * Math.abs(fine.vol - coarse.vol);
        const scatter = fine.scatter.map((value, batch) => value + extrapolation * (value - coarse.scatter[batch]));
        samplingErrors[strike] = fine.priceError > MAX_PRICE_ERROR ? Infinity : standardError(scatter);
      });
      return { vols, samplingErrors, stepErrors };
    });
  }
}

/** Returns the vol of the mean price, each batch's distance from it in vol, and the price's relative error. */
function impliedVol(k: number, T: number, prices: number[]): { vol: number; scatter: number[]; priceError: number } {
  const meanPrice = mean(prices) ?? NaN;
  const deviation = impliedDeviation(k, Math.log(meanPrice));
  const vega = Math.exp(logBlackVega(k, deviation)) * Math.sqrt(T);
  return {
    vol: deviation / Math.sqrt(T),
    scatter: prices.map((price) => (price - meanPrice) / vega),
    priceError: standardError(prices) / meanPrice,
  };
}

function chooseGrid(kernel: Kernel, requests: readonly SmileRequest[], { tolerance, maxSteps }: Resolution): TimeGrid {
  // An expiry that ends within a block is smeared over it, so the blocks must be short.
  const isShared = requests.some(({ T, horizon = T }) => T < horizon);
  for (let steps = isShared ? BLOCKS : MIN_STEPS; ; steps *= 2) {
    const grid = makeGrid(kernel, steps);
    const resolves = (request: SmileRequest): boolean =>
      coarseness(grid, request) <= tolerance && largestStepShare(request, steps) <= MAX_STEP_SHARE;
    if (steps >= maxSteps || requests.every(resolves)) return grid;
  }
}

/**
 * Measures how much the grid misses. The numerator is the relative variance of ∫V dt that arises within the steps. The
 * denominator is about the share of the log price's variance that the increments leave unexplained. The smaller that
 * share, the thinner the call wing, and the more an error in a step shows there.
 */
function coarseness({ steps, unresolved }: TimeGrid, { rho }: SmileRequest): number {
  return unresolved.varianceOfVariance / steps / (1.03 - rho ** 2 * (1 - unresolved.variance));
}

function largestStepShare({ curve, T }: SmileRequest, steps: number): number {
  const totals = range(steps + 1).map((i) => totalVariance(curve, (T * i) / steps));
  return max(pairs(totals, (before, after) => after - before))! / totals[steps];
}
