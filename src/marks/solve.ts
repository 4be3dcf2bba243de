/** Newton's method on all expiries at once. Only neighbours share terms, so a step's cost is linear in their number. */
import { InputError } from '../errors';
import { failingConditions, firstConditions, LEAST_DENSITY_RATIO } from './conditions';
import { Constraints } from './constraints';
import type { SplineGrid } from './spline-grid';
import { QuoteTerm } from './quote-term';
import { bandOf, Smoothness } from './smoothness';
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

class Descent {
  private readonly system: NewtonSystem;
  private readonly smoothness: Smoothness;
  readonly quotes: QuoteTerm;
  readonly constraints: Constraints[];

  constructor(private readonly grid: SplineGrid) {
    const band = bandOf(grid);
    this.system = new NewtonSystem(band);
    this.smoothness = new Smoothness(grid, band);
    this.quotes = new QuoteTerm(grid);
    this.constraints = [new Constraints(grid, firstConditions(grid))];
  }

  /** Takes a step unless it promises less than `tolerance`, and says whether it did. `hardness` runs from 0 to 1. */
  step(hardness: number, tolerance: number): boolean {
    const { system } = this;
    const { coefficients } = this.grid;
    const cost = this.evaluate(hardness, system);
    const direction = system.gradient.slice();
    system.hessian.solve(direction);
    let [promised, longest] = [0, 0];
    for (let i = 0; i < direction.length; i++) {
      promised += (direction[i] * system.gradient[i]) / 2;
      longest = Math.max(longest, Math.abs(direction[i]));
    }
    if (!(promised > tolerance * (this.quotes.size + direction.length))) return false;

    const from = coefficients.slice();
    for (let share = Math.min(1, LONGEST_STEP / longest), tries = 0; tries < MAX_HALVINGS; share /= 2, tries++) {
      for (let i = 0; i < direction.length; i++) coefficients[i] = from[i] - share * direction[i];
      if (this.evaluate(hardness) < cost) break;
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

/** Moves the grid's coefficients from the model's shape to the marks. It never leaves them with arbitrage. */
export function solve(grid: SplineGrid): void {
  const descent = new Descent(grid);
  const { quotes, constraints } = descent;
  for (let step = 0; step < SOFT_STEPS; step++) {
    descent.step(step / SOFT_STEPS, 0);
    if (step + 1 >= FIRST_REWEIGHING) quotes.reweigh(grid.coefficients, 1);
  }
  for (let round = 1, strength = 1; round <= MAX_ROUNDS; round++) {
    for (let step = 0; step < ROUND_STEPS && descent.step(1, TOLERANCE);) step++;
    const holds = constraints.every(({ worst }) => worst > -LEAST_DENSITY_RATIO / 4);
    if (holds) {
      const failing = failingConditions(grid);
      if (failing.butterflies.length + failing.calendars.length === 0) return;
      constraints.push(new Constraints(grid, failing));
    }
    if (!holds || round > PATIENT_ROUNDS) quotes.reweigh(grid.coefficients, (strength /= WEAKENING));
  }
  throw new InputError('cannot-mark', 'no surface that is free of arbitrage lies near these quotes');
}
