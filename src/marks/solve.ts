/** Newton's method on all expiries at once. Only neighbours share terms, so a step's cost is linear in their number. */
import { InputError } from '../errors';
import { failingConditions, firstConditions } from './conditions';
import { Constraints } from './constraints';
import type { Slice } from '../market/surface';
import { rms } from '../math/statistics';
import { type SplineGrid, withNewQuotes } from './spline-grid';
import { QuoteTerm } from './quote-term';
import { bandOf, Smoothness } from './smoothness';
import { logVarianceAt, positionOf } from './spline';
import { NewtonSystem } from './system';

/** The first steps see a softer problem. Each of these moves from its first value to its last by a constant factor. */
const SOFT_STEPS = 7;
const EDGE_WIDTH = { first: 1, last: 0.05 };
const BARRIER = { first: 1, last: 0.01 };
const PENALTY = { first: 50, last: 2e4 };
const AMPLE_SLACK = { first: 100, last: 0.15 };
/** From this step on the marks are near enough to the quotes to tell which are stale. */
const FIRST_REWEIGHING = 3;
/** A round ends when a step promises less than this for each quote and coefficient, or after so many steps. */
const TOLERANCE = 2e-3;
const ROUND_STEPS = 25;
/** If conditions still fail after so many rounds, the quotes ask for arbitrage, and each round weakens them by a factor. */
const PATIENT_ROUNDS = 2;
const WEAKENING = 4;
const MAX_ROUNDS = 20;
/** In ln(total variance). */
const LONGEST_STEP = 1;
const MAX_HALVINGS = 20;

/** Newton's method converges so fast that a whole step which promises under this many tolerances is the last. */
const LAST_STEP = 5;
/** A later market needs the soft steps again, from this one on, if this share of its quotes has left the marks behind. */
const RESOFTEN = { fromStep: 2, share: 0.05, halfSpreads: 2 };
/** The marks start afresh once ln(total variance) has typically moved this far since they last did: 5% of a vol. */
const LONGEST_DRIFT = 0.1;
/** The drift is measured at these deviations from the forward, which see a smile's level and its skew. */
const DRIFT_AT = [-2, 0];

const levelsOf = ({ expiries }: SplineGrid): number[] =>
  expiries.flatMap((spline) => DRIFT_AT.map((z) => logVarianceAt(spline, positionOf(spline, z * spline.deviation))));

export class Solver {
  private readonly system: NewtonSystem;
  private readonly smoothness: Smoothness;
  private readonly constraints: Constraints[];
  private quotes: QuoteTerm;
  /** The knots and terms, and the marks' levels, as they were when solved from scratch. */
  private fresh?: { grid: SplineGrid; levels: number[] };
  /** The factor on all quotes' weights. Below 1, they have asked for arbitrage. */
  private strength = 1;

  constructor(public grid: SplineGrid) {
    const band = bandOf(grid);
    this.system = new NewtonSystem(band);
    this.smoothness = new Smoothness(grid, band);
    this.quotes = new QuoteTerm(grid);
    this.constraints = [new Constraints(grid, firstConditions(grid))];
  }

  /** Moves the grid's coefficients from the model's shape to the marks. It never leaves them with arbitrage. */
  solve(): this {
    this.softSteps(0);
    if (!this.hardRounds())
      throw new InputError('cannot-mark', 'no surface that is free of arbitrage lies near these quotes');
    this.fresh = { grid: this.grid, levels: levelsOf(this.grid) };
    return this;
  }

  /** The share of the spreads that do not hold the marks. */
  get missed(): number {
    return this.quotes.shareBeyond(this.grid.coefficients, 1);
  }

  /** Moves the marks on to later quotes. Returns false if they need a fresh start, and the solver is then of no more use. */
  resume(slices: readonly Slice[]): boolean {
    const { fresh } = this;
    const grid = fresh && this.strength === 1 && withNewQuotes(fresh.grid, slices);
    if (!grid) return false;
    const shareLeftBehind = (): number => this.quotes.shareBeyond(grid.coefficients, RESOFTEN.halfSpreads, true);
    const before = shareLeftBehind();
    this.grid = grid;
    this.quotes = new QuoteTerm(grid, this.quotes);
    if (shareLeftBehind() - before > RESOFTEN.share) this.softSteps(RESOFTEN.fromStep);
    else this.quotes.reweigh(grid.coefficients, 1);
    if (!this.hardRounds() || this.strength < 1) return false;
    return rms(levelsOf(grid).map((level, i) => level - fresh.levels[i])) < LONGEST_DRIFT;
  }

  private softSteps(first: number): void {
    for (let step = first; step < SOFT_STEPS; step++) {
      this.step(step / SOFT_STEPS, 0);
      if (step + 1 >= FIRST_REWEIGHING) this.quotes.reweigh(this.grid.coefficients, 1);
    }
  }

  /** Returns whether the conditions for no arbitrage hold in the end. */
  private hardRounds(): boolean {
    const { grid, quotes, constraints } = this;
    for (let round = 1; round <= MAX_ROUNDS; round++) {
      for (let step = 0; step < ROUND_STEPS && this.step(1, TOLERANCE);) step++;
      const holds = constraints.every(({ worst }) => worst > -grid.detail.leastDensityRatio / 4);
      if (holds) {
        const failing = failingConditions(grid);
        if (failing.butterflies.length + failing.calendars.length === 0) return true;
        constraints.push(new Constraints(grid, failing));
      }
      if (!holds || round > PATIENT_ROUNDS) quotes.reweigh(grid.coefficients, (this.strength /= WEAKENING));
    }
    return false;
  }

  /** Takes a step unless it promises less than `tolerance`, and says whether more are needed. `hardness` runs from 0 to 1. */
  private step(hardness: number, tolerance: number): boolean {
    const { system } = this;
    const { coefficients } = this.grid;
    const cost = this.evaluate(hardness, system);
    const direction = system.gradient.slice();
    system.hessian.solve(direction);
    let promised = 0;
    let longest = 0;
    for (let i = 0; i < direction.length; i++) {
      promised += (direction[i] * system.gradient[i]) / 2;
      longest = Math.max(longest, Math.abs(direction[i]));
    }
    const negligible = tolerance * (this.quotes.size + direction.length);
    if (!(promised > negligible)) return false;

    const from = coefficients.slice();
    for (let share = Math.min(1, LONGEST_STEP / longest), tries = 0; tries < MAX_HALVINGS; share /= 2, tries++) {
      for (let i = 0; i < direction.length; i++) coefficients[i] = from[i] - share * direction[i];
      if (this.evaluate(hardness) < cost) return share < 1 || promised > LAST_STEP * negligible;
    }
    return true;
  }

  private evaluate(hardness: number, system?: NewtonSystem): number {
    const { coefficients } = this.grid;
    const [width, barrier, penalty, ample] = [EDGE_WIDTH, BARRIER, PENALTY, AMPLE_SLACK].map(
      ({ first, last }) => first * (last / first) ** hardness,
    );
    let cost = this.smoothness.evaluate(coefficients, system) + this.quotes.evaluate(coefficients, width, system);
    for (const some of this.constraints) cost += some.evaluate(coefficients, { barrier, penalty, ample }, system);
    return cost;
  }
}
