/** Figures 4 and 5 of the random-grids paper. The same runs give both: only the horizontal axis differs. */
import { groups, mean, quantile } from 'd3-array';
import { CALLS_PER_SHARD } from '../papers/training';
import { randomGrids, randomSmiles, singlePoints } from '../papers/methods';
import { type ReportPlot, type Report, seriesOf } from '../report';
import { errorsOf } from './accuracy';
import type { Lab } from './lab';

/** The shares of the budget's pricer calls that each layout is trained on. A smile holds 13 points. */
const LADDERS = [
  { method: singlePoints, shares: [1 / 64, 1 / 16, 1 / 4, 1] },
  { method: randomSmiles, shares: [1 / 256, 1 / 64, 1 / 16, 1 / 4, 1] },
  { method: randomGrids, shares: [1] },
];

interface Run {
  readonly label: string;
  readonly calls: number;
  readonly points: number;
  /** The mean absolute error, and its 5% and 95% points. */
  readonly errors: readonly [number, number, number];
}

function plotOf(title: string, label: string, size: 'calls' | 'points', runs: readonly Run[]): ReportPlot {
  return {
    title,
    x: { label: `log₂ of ${label}` },
    y: { label: 'Absolute error, bp: mean, 5% and 95%', log: true },
    series: groups(runs, (run) => run.label).map(([method, ladder]) =>
      seriesOf(method, 'candles', ladder, (run) => [Math.log2(run[size]), ...run.errors]),
    ),
  };
}

export async function learningCurves(lab: Lab): Promise<Report> {
  const tests = await lab.examples(randomSmiles.source, 'test', lab.size.count(8));
  const runs: Run[] = [];
  for (const { method, shares } of LADDERS) {
    for (const shards of new Set(shares.map((share) => Math.ceil(share * lab.size.shards)))) {
      const network = await lab.network(method, shards < lab.size.shards ? { shards } : undefined);
      const errors = errorsOf(network, tests);
      const [low, high] = [0.05, 0.95].map((share) => quantile(errors, share)!);
      const [calls, points] = [shards * CALLS_PER_SHARD, network.file.training.smiles];
      runs.push({ label: method.label, calls, points, errors: [mean(errors)!, low, high] });
    }
  }
  return {
    method: `The pointwise network on rough Heston with eight steps, trained once at each size and tested on ${tests.count} unseen points of random smiles.`,
    published:
      'for equal points the two layouts do alike at small sizes, and single points stop improving after 2¹⁹. At 2¹⁷ pricer calls the mean error of single points lies above the 95th percentile of random smiles.',
    tables: [
      {
        title: 'Absolute error, bp',
        columns: ['Trained on', 'Pricer calls', 'Points', 'Mean', '5%', '95%'],
        rows: runs.map(({ label, calls, points, errors }) => [label, calls, points, ...errors]),
      },
    ],
    plots: [
      plotOf('Error against training size (Figure 4)', 'points', 'points', runs),
      plotOf('Error against pricer calls (Figure 5)', 'pricer calls', 'calls', runs),
    ],
  };
}
