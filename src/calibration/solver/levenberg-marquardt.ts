/** Bounded Levenberg–Marquardt for a batch of starts that share each evaluation. The cost is a mean squared error. */
import { Skyline } from '../../math/skyline';
import type { NormalEquations } from './normal-equations';

/** `converged` and `all-fixed` are successes. After `stalled` or `max-iterations` a better fit may exist. */
export type StopReason = 'converged' | 'all-fixed' | 'stalled' | 'max-iterations';

export interface Bounds {
  readonly lower: readonly number[];
  readonly upper: readonly number[];
  /** How far each coordinate is expected to move. One that the cost hardly sees would otherwise take long steps that fail. */
  readonly strides?: readonly number[];
}

/** The normal equations at each point, or undefined where a point is not allowed. */
export type Objective = (points: readonly Float64Array[]) => Promise<(NormalEquations | undefined)[]>;

const MAX_ITERATIONS = 200;
/** The network's float32 rounding makes the root of a cost uncertain by about this much. */
const NOISE = 1e-8;
const FIRST_DAMPING = 1e-3;
const LEAST_DAMPING = 1e-10;
/** A step of a whole stride is damped as if it added this share to the cost. */
const BRAKE = 0.05;

/** The step that minimises the damped quadratic. A coordinate that would leave its bounds is pinned, and the rest solved again. */
function boundedStep(
  equations: NormalEquations,
  point: Float64Array,
  { lower, upper }: Bounds,
  damping: readonly number[],
): Float64Array {
  const { gradient } = equations;
  const step = new Float64Array(point.length);
  let free = [...point.keys()].filter((i) => (gradient[i] > 0 ? point[i] > lower[i] : point[i] < upper[i]));
  while (free.length > 0) {
    const matrix = new Skyline(new Int32Array(free.length));
    const solution = new Float64Array(free.length);
    for (const i of free) step[i] = 0;
    const pinned = [...step.keys()].filter((j) => step[j] !== 0);
    free.forEach((i, row) => {
      solution[row] = pinned.reduce((slope, j) => slope - equations.hessian(i, j) * step[j], -gradient[i]);
      const at = matrix.rowAt[row];
      for (let column = 0; column <= row; column++) matrix.values[at + column] = equations.hessian(i, free[column]);
      matrix.values[at + row] += damping[i];
    });
    matrix.solve(solution);
    if (!solution.every(Number.isFinite)) return step.fill(NaN);
    const inside = free.filter((i, row) => {
      step[i] = Math.min(upper[i] - point[i], Math.max(lower[i] - point[i], solution[row]));
      return step[i] === solution[row];
    });
    if (inside.length === free.length) break;
    free = inside;
  }
  return step;
}

/** The state of the search from one start. */
export class Descent {
  stopReason: StopReason | undefined;
  iterations = 0;
  readonly firstCost: number;
  /** The fall in cost that the step on trial should bring. */
  promised = Infinity;
  private damping = FIRST_DAMPING;
  private growth = 2;
  /** Moré's scaling: the largest curvature yet seen along each coordinate. */
  private readonly scales: number[];

  constructor(
    public point: Float64Array,
    public equations: NormalEquations,
    private readonly bounds: Bounds,
    /** The descent has converged when a step promises to lower the root of the cost by less than this share. */
    private readonly tolerance: number,
  ) {
    this.firstCost = equations.cost;
    this.scales = Array.from(point, () => 0);
  }

  /** The next point to try, or undefined once `stopReason` is set. */
  propose(): Float64Array | undefined {
    const { equations, point, bounds, scales } = this;
    if (point.length === 0) this.stopReason = 'all-fixed';
    else if (this.iterations++ === MAX_ITERATIONS) this.stopReason = 'max-iterations';
    if (this.stopReason) return undefined;

    // The floor keeps a coordinate that has no effect here, such as τ₂ while β₂ is 0, from taking a huge step.
    point.forEach((_, i) => {
      const floor = (1e-3 * equations.cost + 1e-20) / (bounds.upper[i] - bounds.lower[i]) ** 2;
      scales[i] = Math.max(scales[i], equations.hessian(i, i), floor);
    });
    const negligible = 2 * this.tolerance * equations.cost + NOISE * (2 * Math.sqrt(equations.cost) + NOISE);
    const stepWith = (damping: number): Float64Array =>
      boundedStep(
        equations,
        point,
        bounds,
        scales.map((scale, i) => damping * scale + (BRAKE * equations.cost) / (bounds.strides?.[i] ?? Infinity) ** 2),
      );

    let step = stepWith(this.damping);
    // Pinning several coordinates at once can spoil a long step.
    while (!((this.promised = equations.predictedFall(step)) >= 0) && this.damping < 1e10)
      step = stepWith((this.damping *= 10));
    if (this.promised <= negligible && this.growth === 2) {
      // The step may be small only because of heavy damping. Unless the last step failed, try again with less.
      this.damping = Math.max(LEAST_DAMPING, this.damping / 100);
      this.promised = equations.predictedFall((step = stepWith(this.damping)));
    }
    if (this.promised > negligible) {
      return point.map((value, i) => Math.min(bounds.upper[i], Math.max(bounds.lower[i], value + step[i])));
    }
    const isFlat = equations.predictedFall(stepWith(1)) <= 1e-3 * equations.cost + 100 * negligible;
    this.stopReason = isFlat ? 'converged' : 'stalled';
    return undefined;
  }

  /** Nielsen's update of the damping, from how much of the promised fall came true. */
  judge(trial: Float64Array, equations: NormalEquations | undefined): void {
    const gain = equations ? (this.equations.cost - equations.cost) / this.promised : -1;
    if (equations && gain > 0) {
      this.point = trial;
      this.equations = equations;
      this.damping = Math.max(LEAST_DAMPING, this.damping * Math.max(0.1, 1 - (2 * gain - 1) ** 3));
      this.growth = 2;
    } else {
      this.growth *= 2;
      this.damping *= this.growth;
    }
  }
}

/**
 * A start is given up when this many more steps like its next would still leave it behind the leader. A model's own few
 * starts each aim at a minimum of their own, and may be slow to set off, so they get longer.
 */
const patienceFor = (starts: number): number => (starts <= 3 ? 30 : 10);

/** The descents from the starts that are allowed, best first. Those that could not catch the best have not converged. */
export async function minimise(
  objective: Objective,
  bounds: Bounds,
  starts: readonly Float64Array[],
  tolerance: number,
  afterStep: (leader: Descent) => void | Promise<void>,
): Promise<Descent[]> {
  const all = (await objective(starts)).flatMap((equations, i) =>
    equations ? new Descent(starts[i], equations, bounds, tolerance) : [],
  );
  const patience = patienceFor(starts.length);
  for (let descents = all; descents.length > 0;) {
    const leader = descents.reduce((a, b) => (b.equations.cost < a.equations.cost ? b : a));
    await afterStep(leader);
    const trials = descents.flatMap((descent) => {
      const point = descent.propose();
      const isHopeless =
        descent.iterations > 2 && descent.equations.cost - patience * descent.promised > leader.equations.cost;
      return point && !isHopeless ? { descent, point } : [];
    });
    if (trials.length === 0) break;
    const results = await objective(trials.map(({ point }) => point));
    trials.forEach(({ descent, point }, i) => descent.judge(point, results[i]));
    descents = [...new Set([leader, ...trials.map(({ descent }) => descent)])];
  }
  return all.sort((a, b) => a.equations.cost - b.equations.cost);
}
