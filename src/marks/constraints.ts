/** The conditions for no arbitrage at chosen strikes, as a cost that is slight while they hold and huge once they fail. */
import { Hinges } from './hinges';
import type { SplineGrid } from './spline-grid';
import { growthStencil } from './smoothness';
import { apply, CONSTANT, CURVATURE, ROW, SLOPE, Stencil } from './spline';
import type { NewtonSystem } from './system';

/** A condition at one strike of one expiry. */
export interface Condition {
  readonly expiry: number;
  readonly k: number;
  /** The least value that is allowed. */
  readonly least: number;
}

export interface Conditions {
  /** On the density over the lognormal one. */
  readonly butterflies: readonly Condition[];
  /** On the growth of ln(total variance) per unit of ln T since the expiry before. */
  readonly calendars: readonly Condition[];
}

/** A condition with a slack of s costs about `barrier` / s while s is positive, and `penalty` × |s| once it is not. */
export interface Firmness {
  readonly barrier: number;
  readonly penalty: number;
  /** With this much slack it costs nothing, so that it does not bend a sound smile that has no quotes. */
  readonly ample: number;
}

/**
 * The density ratio's first term is the square of a number that is positive on every sound smile. Below this value the
 * square gives way to its tangent, which is lower, so that a search is never left at its flat bottom or beyond.
 */
const TANGENT_BELOW = 0.05;

/** A butterfly is stored as its stencil, its strike and its least value, and a calendar as the rows of its two expiries. */
const STRIKE = 3 * ROW;
const LEAST = STRIKE + 1;
const BUTTERFLY = LEAST + 1;
const CALENDAR = 2 * ROW;

export class Constraints {
  /** The lowest slack at the last evaluation. */
  worst = Infinity;
  private readonly butterflies: Float64Array;
  private readonly butterflyStarts: Int32Array;
  private readonly calendars: Float64Array;
  private readonly calendarStarts: Int32Array;
  private readonly hinges: Hinges;
  private readonly slopes = new Float64Array(4);

  constructor(grid: SplineGrid, { butterflies, calendars }: Conditions) {
    const { expiries, count } = grid;
    this.butterflies = new Float64Array(BUTTERFLY * butterflies.length);
    this.butterflyStarts = new Int32Array(butterflies.length);
    this.calendars = new Float64Array(CALENDAR * calendars.length);
    this.calendarStarts = new Int32Array(2 * calendars.length);
    this.hinges = new Hinges(butterflies.length + calendars.length);
    const stencil = new Stencil();
    butterflies.forEach(({ expiry, k, least }, i) => {
      this.butterflies.set(stencil.place(expiries[expiry], count, k).weights, BUTTERFLY * i);
      this.butterflies[BUTTERFLY * i + STRIKE] = k;
      this.butterflies[BUTTERFLY * i + LEAST] = least;
      this.butterflyStarts[i] = expiry * count + stencil.start;
    });
    calendars.forEach(({ expiry, k, least }, i) => {
      this.calendarStarts.set(growthStencil(grid, expiry, k, this.calendars, CALENDAR * i), 2 * i);
      this.calendars[CALENDAR * i + CONSTANT] -= least;
    });
  }

  /** The cost. Its derivatives are added to `system`, if given. */
  evaluate(coefficients: Float64Array, { barrier, penalty, ample }: Firmness, system?: NewtonSystem): number {
    const { butterflies, butterflyStarts, calendars, calendarStarts, hinges, slopes } = this;
    const squaredWidth = (4 * barrier) / penalty;
    // A hinge's tangent at an ample slack is taken off it, so that it ends there without a kink.
    const ampleRoot = Math.sqrt(ample * ample + squaredWidth);
    const ampleSlope = (ample / ampleRoot - 1) / 2;
    let cost = 0;
    this.worst = ample;
    const add = (hinge: number, slack: number): void => {
      const root = Math.sqrt(slack * slack + squaredWidth);
      cost += (root - slack - ampleRoot + ample) / 2 - ampleSlope * (slack - ample);
      this.worst = Math.min(this.worst, slack);
      if (system) hinges.linearise(hinge, slack, root);
    };

    for (let i = 0, at = 0; i < butterflyStarts.length; i++, at += BUTTERFLY) {
      // This is `densityRatio`, in terms of the derivatives of ln w, in which it can be differentiated.
      const start = butterflyStarts[i];
      const k = butterflies[at + STRIKE];
      const w = Math.exp(apply(butterflies, at, coefficients, start));
      const slope = apply(butterflies, at + SLOPE, coefficients, start);
      const skewed = 1 - (k * slope) / 2;
      const tangent = Math.max(skewed, TANGENT_BELOW);
      const bent = w * ((slope * slope) / 4 + apply(butterflies, at + CURVATURE, coefficients, start) / 2);
      const steep = (w * slope * w * slope) / 16;
      const slack = tangent * (2 * skewed - tangent) + bent - steep - butterflies[at + LEAST];
      if (slack >= ample) continue;
      add(i, slack);
      if (!system) continue;
      const byValue = bent - 2 * steep;
      const bySlope = w * slope * (1 / 2 - w / 8) - k * tangent;
      for (let a = at; a < at + 4; a++) {
        slopes[a - at] =
          byValue * butterflies[a] + bySlope * butterflies[a + SLOPE] + (w / 2) * butterflies[a + CURVATURE];
      }
      system.add(start, slopes, 0, penalty * (hinges.slope - ampleSlope), penalty * hinges.curvature);
    }
    for (let i = 0; 2 * i < calendarStarts.length; i++) {
      const start = calendarStarts[2 * i];
      const earlier = calendarStarts[2 * i + 1];
      const slack =
        apply(calendars, CALENDAR * i, coefficients, start) -
        apply(calendars, CALENDAR * i + ROW, coefficients, earlier);
      if (slack >= ample) continue;
      add(butterflyStarts.length + i, slack);
      const slope = penalty * (hinges.slope - ampleSlope);
      system?.addDifference(start, earlier, calendars, CALENDAR * i, slope, penalty * hinges.curvature);
    }
    return penalty * cost;
  }
}
