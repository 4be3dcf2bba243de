/** What the quotes ask of the marks: a mild draw to each mid, and a steep rise near its edges. */
import { sum } from 'd3-array';
import { Hinges } from './hinges';
import type { SplineGrid } from './spline-grid';
import { apply, CONSTANT, positionOf, ROW, Stencil } from './spline';
import type { NewtonSystem } from './system';

/** From this many half-spreads off the middle, the cost rises so many times as steeply as it does inside. */
const EDGE = 0.8;
const STEEPNESS = 50;
/** A quote that lies this many half-spreads outside keeps a quarter of its weight, and one far beyond has next to none. */
const GIVE_UP = 7;
/** The weight of a quote in a run that has gone stale. */
const STALE_TRUST = 1e-4;

export class QuoteTerm {
  private readonly starts: Int32Array;
  /** For each quote, the stencil that gives the mark's distance from its middle, in half-spreads. */
  private readonly stencils: Float64Array;
  /** Each mid's own distance from the middle, which is halfway in the logarithm of variance, and not in vol. */
  private readonly mids: Float64Array;
  private readonly steepness: Float64Array;
  private readonly trust: Float64Array;
  private readonly weights: Float64Array;
  private readonly hinges: Hinges;

  /** The `earlier` quotes' hinges are a good start, if there were as many. */
  constructor({ expiries, count, targets }: SplineGrid, earlier?: QuoteTerm) {
    const size = sum(targets, ({ middle }) => middle.length);
    this.starts = new Int32Array(size);
    this.stencils = new Float64Array(ROW * size);
    this.mids = new Float64Array(size);
    this.steepness = new Float64Array(size);
    this.trust = new Float64Array(size);
    this.weights = new Float64Array(size);
    this.hinges = earlier?.size === size ? earlier.hinges : new Hinges(2 * size);
    const stencil = new Stencil();
    let quote = 0;
    for (const { expiry, logMoneyness, middle, midOffset, halfWidth, noise, isTwoSided, isStale } of targets) {
      for (let i = 0; i < middle.length; i++, quote++) {
        const { start, weights } = stencil.placeValue(
          expiries[expiry],
          count,
          positionOf(expiries[expiry], logMoneyness[i]),
        );
        this.starts[quote] = expiry * count + start;
        for (let a = 0; a < 4; a++) this.stencils[ROW * quote + a] = weights[a] / halfWidth[i];
        this.stencils[ROW * quote + CONSTANT] = (weights[CONSTANT] - middle[i]) / halfWidth[i];
        this.mids[quote] = midOffset[i];
        this.steepness[quote] = isTwoSided[i] * STEEPNESS;
        // Spreads that are narrower than the quotes' own scatter cannot all be right.
        this.trust[quote] = isStale[i] ? STALE_TRUST : Math.min(1, halfWidth[i] / noise) ** 2;
        // A copy made after the loop would have the compiler start again at each live update.
        this.weights[quote] = this.trust[quote];
      }
    }
  }

  get size(): number {
    return this.starts.length;
  }

  /** The share of the two-sided quotes that lie over `limit` half-spreads from the marks, or of all if `withMids`. */
  shareBeyond(coefficients: Float64Array, limit: number, withMids = false): number {
    const { starts, stencils, steepness } = this;
    let count = 0;
    let beyond = 0;
    for (let i = 0; i < starts.length; i++) {
      if (!withMids && steepness[i] === 0) continue;
      count++;
      if (Math.abs(apply(stencils, ROW * i, coefficients, starts[i])) > limit) beyond++;
    }
    return beyond / count;
  }

  /** Lowers the weight of the quotes that lie far outside, so that a stale one is not chased. `scale` applies to all. */
  reweigh(coefficients: Float64Array, scale: number): void {
    const { starts, stencils, trust, weights } = this;
    for (let i = 0; i < starts.length; i++) {
      const outside = Math.max(0, Math.abs(apply(stencils, ROW * i, coefficients, starts[i])) - 1) / GIVE_UP;
      weights[i] = (scale * trust[i]) / (1 + trust[i] * outside * outside) ** 2;
    }
  }

  /** The cost, with the edges rounded over `width` half-spreads. Its derivatives are added to `system`, if given. */
  evaluate(coefficients: Float64Array, width: number, system?: NewtonSystem): number {
    const { starts, stencils, mids, steepness, weights, hinges } = this;
    // The rounded edges bend the cost at the middle by this much. A tilt keeps them from drawing the mark there from the mid.
    const bend = (width * width) / (EDGE * EDGE + width * width) ** 1.5;
    let cost = 0;
    for (let i = 0; i < starts.length; i++) {
      const miss = apply(stencils, ROW * i, coefficients, starts[i]);
      const offMid = miss - mids[i];
      const distance = Math.sqrt(1 + offMid * offMid);
      const belowAsk = Math.sqrt((EDGE - miss) * (EDGE - miss) + width * width);
      const aboveBid = Math.sqrt((EDGE + miss) * (EDGE + miss) + width * width);
      const tilt = bend * mids[i];
      cost += weights[i] * (distance + steepness[i] * ((belowAsk + aboveBid) / 2 - EDGE - tilt * miss));
      if (!system) continue;
      hinges.linearise(2 * i, EDGE - miss, belowAsk);
      const { slope, curvature } = hinges;
      hinges.linearise(2 * i + 1, EDGE + miss, aboveBid);
      system.add(
        starts[i],
        stencils,
        ROW * i,
        weights[i] * (offMid / distance + steepness[i] * (hinges.slope - slope - tilt)),
        weights[i] * (1 / distance + steepness[i] * (hinges.curvature + curvature)),
      );
    }
    return cost;
  }
}
