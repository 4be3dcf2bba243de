/** The comparison of optimisers in "Deep Learning Volatility", on its own network: rough Bergomi on the fixed grid. */
import { mean, median, min, quantile, range } from 'd3-array';
import type { NormalEquations } from '../../calibration/solver/normal-equations';
import { Random } from '../../math/random';
import { unpack } from '../../training/design';
import { bergomiFixedGrid } from '../papers/methods';
import { bfgs, differentialEvolution, nelderMead } from '../papers/optimisers';
import { Surrogate } from '../papers/surrogate';
import { BP, type Report, seriesOf } from '../report';
import { eachOf, type Lab } from './lab';

const { box } = bergomiFixedGrid;
/** An optimiser has found the best fit if its RMSE is this close to the lowest of all four, in basis points. */
const CLOSE = 0.1;

/** Counts the surfaces that an optimiser asks for. */
class CountedSurrogate extends Surrogate {
  evaluations = 0;

  override equations(x: Float64Array, targets: readonly number[]): NormalEquations {
    this.evaluations++;
    return super.equations(x, targets);
  }

  /** Returns the mean squared error at each point. */
  costs(points: readonly ArrayLike<number>[], targets: readonly number[]): number[] {
    this.evaluations += points.length;
    const vols = this.vols(points);
    return points.map((_, row) => mean(targets, (target, i) => (vols[row * targets.length + i] - target) ** 2)!);
  }
}

/** A sine keeps the unbounded optimisers in the box. All angles at 0 are its centre. */
const halfWidths = box.upper.map((high, i) => (high - box.lower[i]) / 2);
const fromAngles = (angles: number[]): Float64Array =>
  box.centre.map((x, i) => x + halfWidths[i] * Math.sin(angles[i]));
const centre = (): number[] => halfWidths.map(() => 0);

type Optimiser = (surrogate: CountedSurrogate, targets: number[]) => Promise<ArrayLike<number>> | ArrayLike<number>;

const OPTIMISERS: Record<string, Optimiser> = {
  'Levenberg–Marquardt': async (surrogate, targets) => (await surrogate.fit(targets)).x,
  BFGS(surrogate, targets) {
    const evaluate = (angles: number[]): { cost: number; gradient: number[] } => {
      const { cost, gradient } = surrogate.equations(fromAngles(angles), targets);
      return { cost, gradient: angles.map((angle, i) => 2 * gradient[i] * halfWidths[i] * Math.cos(angle)) };
    };
    return fromAngles(bfgs(evaluate, centre(), 1e-5));
  },
  'Nelder–Mead'(surrogate, targets) {
    const cost = (angles: number[]): number => BP * Math.sqrt(surrogate.costs([fromAngles(angles)], targets)[0]);
    return fromAngles(nelderMead(cost, centre(), 0.5, 1e-4));
  },
  'Differential evolution': (surrogate, targets) =>
    differentialEvolution((points) => surrogate.costs(points, targets), box, 0.01, new Random(1)),
};

export async function optimisers(lab: Lab): Promise<Report> {
  const surrogate = new CountedSurrogate(bergomiFixedGrid, await lab.network(bergomiFixedGrid));
  const surfaces = unpack(await lab.examples(bergomiFixedGrid.source, 'test', 1)).slice(0, lab.size.count(32));
  const results: { label: string; runs: { ms: number; evaluations: number; rmse: number }[] }[] = [];
  for (const [label, optimise] of Object.entries(OPTIMISERS)) {
    const runs = await eachOf(lab, label, surfaces, async ({ targets }) => {
      surrogate.evaluations = 0;
      const began = performance.now();
      const x = await optimise(surrogate, [...targets]);
      const [ms, { evaluations }] = [performance.now() - began, surrogate];
      return { ms, evaluations, rmse: BP * Math.sqrt(surrogate.costs([x], [...targets])[0]) };
    });
    results.push({ label, runs });
  }

  const best = range(surfaces.length).map((i) => min(results, ({ runs }) => runs[i].rmse)!);
  return {
    method: `${surfaces.length} unseen Monte Carlo surfaces of rough Bergomi, fitted through the fixed-grid network in 11 parameters. Differential evolution starts all over the box, and the others at its centre. An evaluation is one surface, with its Jacobian for the first two.`,
    published:
      'gradient methods are the faster, and Levenberg–Marquardt best balances speed and convergence. The 99th percentile of its RMSE is under 100 bp. On SPX history, differential evolution fits better.',
    tables: [
      {
        title: 'Medians over the surfaces',
        columns: ['Optimiser', 'ms', 'Evaluations', 'RMSE, bp', '99% RMSE, bp', `Share within ${CLOSE} bp of the best`],
        rows: results.map(({ label, runs }) => [
          label,
          ...(['ms', 'evaluations', 'rmse'] as const).map((name) => median(runs, (run) => run[name])),
          quantile(runs, 0.99, ({ rmse }) => rmse),
          mean(runs, ({ rmse }, i) => Number(rmse <= best[i] + CLOSE)),
        ]),
      },
    ],
    plots: [
      {
        title: 'Each fit’s error against its work',
        x: { label: 'Evaluations', log: true },
        y: { label: 'RMSE, bp', log: true },
        series: results.map(({ label, runs }) => seriesOf(label, 'dots', runs, (run) => [run.evaluations, run.rmse])),
      },
    ],
  };
}
