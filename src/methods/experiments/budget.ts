/** The random-grids paper's claim, that random grids recover parameters best, with as much data as the papers had. */
import { deviation, mean, range } from 'd3-array';
import { Random } from '../../math/random';
import { roughHeston } from '../../models/rheston';
import { quickShard, SURFACES_PER_SHARD } from '../papers/labels';
import { ADAPTIVE_GRID, randomGrid } from '../papers/layouts';
import { adaptiveGrid, fixedGrid, type PaperMethod, randomGrids } from '../papers/methods';
import { Surrogate } from '../papers/surrogate';
import { type Report, seriesOf } from '../report';
import { eachOf, type Lab } from './lab';
import { RECOVERY } from './published';
import { recoveryCase, recoveredBy } from './recovery';

const METHODS = [fixedGrid, adaptiveGrid, randomGrids];
/** "Deep Learning Volatility" has 68,000 surfaces. The steps are the random-grids paper's 500 epochs of them. */
const [SURFACES, STEPS] = [68_000, 60_000];
const TRAININGS = 3;
/** The usual learning rate suits a run a fifteenth as long. It is scaled by the root of that. */
const RATE = 0.008;
/** The deviation's place in a row of the paper's tables. */
const DEVIATION = 5;

/** The method with data of its own for each training. */
function anew(method: PaperMethod, training: number): PaperMethod {
  const id = `${method.id}-budget-${training}`;
  const shard: PaperMethod['source']['shard'] = async (random, _, loadNetwork) =>
    quickShard(
      await loadNetwork(roughHeston.id),
      method.box,
      method.grid ?? randomGrid,
      new Random(random.index(2 ** 32), training),
    );
  return { ...method, id, rate: RATE, source: { id, shard } };
}

export async function budget(lab: Lab): Promise<Report> {
  const { count, name } = lab.size;
  const size = { shards: count(SURFACES / SURFACES_PER_SHARD), steps: name === 'full' ? STEPS : lab.size.steps };
  const cases = await eachOf(lab, 'surfaces', range(count(1000)), (index) => recoveryCase(new Random(1, index)));
  const { parameters } = roughHeston;

  // By method, then by training, and then by parameter.
  const deviations = await eachOf(lab, 'methods', METHODS, (method) =>
    eachOf(lab, method.id, range(count(TRAININGS)), async (training) => {
      const surrogate = new Surrogate(method, await lab.network(anew(method, training), size), ADAPTIVE_GRID);
      const fits = await Promise.all(cases.map((each) => recoveredBy(method, surrogate, each)));
      return parameters.map(({ name }) => deviation(fits, (fit, i) => cases[i].params[name] - fit[name])!);
    }),
  );
  return {
    method: `As in the recovery experiment, on ${cases.length} surfaces, but each network learns from ${size.shards * SURFACES_PER_SHARD} surfaces for up to ${size.steps} steps, and is trained ${count(TRAININGS)} times on new data.`,
    published:
      'random grids have the smallest deviation in each of H, ν and ρ. The rows marked so are from its Tables 7 to 9.',
    tables: [
      {
        title: 'Deviation of the error in each parameter',
        columns: ['Method', ...parameters.map(({ symbol }) => symbol)],
        rows: METHODS.flatMap(({ id, label }, i) => [
          [`${label}, mean of the trainings`, ...parameters.map((_, p) => mean(deviations[i], (each) => each[p]))],
          ...deviations[i].map((each, training) => [`${label}, training ${training + 1}`, ...each]),
          [`${label}, published`, ...parameters.map(({ name }) => RECOVERY[name][id][DEVIATION])],
        ]),
      },
    ],
    plots: parameters.map(({ name, symbol }, p) => ({
      title: `Deviation of the error in ${symbol}`,
      x: { label: 'Method', names: METHODS.map(({ label }) => label) },
      y: { label: 'Deviation', log: true },
      series: [
        seriesOf(
          'Each training',
          'dots',
          deviations.flatMap((each, i) => each.map((found) => [i, found[p]])),
          ([x, y]) => [x, y],
        ),
        seriesOf('Published', 'dots', [...METHODS.entries()], ([i, { id }]) => [i, RECOVERY[name][id][DEVIATION]]),
      ],
    })),
  };
}
