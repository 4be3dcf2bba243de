/** A paper's trained network as a pricer, and the least-squares fit through it. */
import { minimise } from '../../calibration/solver/levenberg-marquardt';
import { NormalEquations } from '../../calibration/solver/normal-equations';
import type { StopReason } from '../../calibration/types';
import type { Strip } from '../../surface/vol-surface';
import type { Perceptron } from '../../network/perceptron';
import { joined } from '../../training/design';
import type { PaperMethod } from './methods';

/** A fit stops when a step would lower the RMSE by less than this share of it, as the product's own fits do. */
const TOLERANCE = 1e-5;

export interface BoxFit {
  /** The fitted point, in the box's coordinates. */
  readonly x: Float64Array;
  /** The direct map does not search. */
  readonly stopReason?: StopReason;
}

/** A grid network prices its own grid. A pointwise one prices `strips`, which must lie where it was trained. */
export class Surrogate {
  /** What follows a point in each row of the network's inputs. */
  private readonly contracts: number[][];

  constructor(
    private readonly method: PaperMethod,
    private readonly network: Perceptron,
    strips: readonly Strip[] = [],
  ) {
    this.contracts = method.grid
      ? [[]]
      : strips.flatMap(({ T, logMoneyness }) => Array.from(logMoneyness, (k) => [T, Math.exp(k)]));
  }

  /** The vols of each point in turn. */
  vols(points: readonly ArrayLike<number>[]): Float64Array {
    return this.network.predict(this.rows(points));
  }

  /** The mean squared error at `x`, linearised. A target of NaN is left out. */
  equations(x: Float64Array, targets: readonly number[]): NormalEquations {
    const { values, slope } = this.network.linearise(this.rows([x]));
    const equations = new NormalEquations(x.length);
    const slopes = new Float64Array(x.length);
    const weight = 1 / targets.filter(Number.isFinite).length;
    targets.forEach((target, i) => {
      if (Number.isNaN(target)) return;
      for (let j = 0; j < slopes.length; j++) slopes[j] = slope(i, j);
      equations.add(values[i] - target, weight, slopes);
    });
    return equations;
  }

  /** Bounded Levenberg–Marquardt from the centre of the box. */
  async fit(targets: readonly number[]): Promise<BoxFit> {
    const { box, isDirect } = this.method;
    if (isDirect) return { x: this.network.predict(targets) };
    const objective = async (points: readonly Float64Array[]): Promise<(NormalEquations | undefined)[]> =>
      points.map((x) => (box.allows(x) ? this.equations(x, targets) : undefined));
    const [{ point, stopReason }] = await minimise(objective, box, [box.centre], TOLERANCE, () => undefined);
    return { x: point, stopReason };
  }

  private rows(points: readonly ArrayLike<number>[]): Float32Array {
    const parts: ArrayLike<number>[] = [];
    for (const x of points) for (const contract of this.contracts) parts.push(x, contract);
    return joined(parts);
  }
}
