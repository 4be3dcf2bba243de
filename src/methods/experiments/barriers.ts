/** Checks the barrier network against its pricer, and the pricer against a finer one and against Black and Scholes. */
import { max, range } from 'd3-array';
import { Random } from '../../math/random';
import { barrierDesign, drawCase } from '../barrier/design';
import { isTrusted, MAX_DISTANCE, networkHits } from '../barrier/network';
import { type Barriers, blackHits, deviationOf, type Hits, simulateHits } from '../barrier/hits';
import type { Cell } from '../../text-table';
import { type Report, seriesOf } from '../report';
import { rms } from '../../math/statistics';
import { eachOf, type Lab } from './lab';

const SEED = 31;
const BARRIERS = 12;

interface Comparison {
  readonly reference: number;
  readonly value: number;
  /** The standard error of their difference. */
  readonly noise: number;
}

function compare(found: Hits, reference: Hits): Comparison[] {
  return Array.from(found.probabilities, (value, i) => ({
    value,
    reference: reference.probabilities[i],
    noise: Math.hypot(found.errors?.[i] ?? 0, reference.errors?.[i] ?? 0),
  }));
}

function rowOf(label: string, comparisons: readonly Comparison[]): Cell[] {
  const gaps = comparisons.map(({ value, reference }) => Math.abs(value - reference));
  const noise = rms(comparisons.map((comparison) => comparison.noise));
  const figures = [rms(gaps), noise, Math.sqrt(Math.max(0, rms(gaps) ** 2 - noise ** 2)), max(gaps)!];
  return [label, gaps.length, ...figures.map((figure) => +figure.toFixed(5))];
}

/** Barriers off the network's grid, spread evenly in the root of their distance, so that most have a fair chance. */
function drawBarriers(index: number): Barriers {
  const random = new Random(SEED, index);
  let contract = drawCase(random);
  while (!isTrusted(contract)) contract = drawCase(random);
  const reach = MAX_DISTANCE * deviationOf(contract);
  return {
    ...contract,
    logBarriers: Float64Array.from(range(BARRIERS), (i) => -reach * ((i + random.uniform()) / BARRIERS) ** 2),
  };
}

export async function barriers(lab: Lab): Promise<Report> {
  const network = await lab.network(barrierDesign);
  const paths = 2048 * lab.size.count(64);
  const cases = await eachOf(lab, 'barriers', range(lab.size.count(60)), async (index) => {
    const contract = drawBarriers(index);
    return { contract, hits: await simulateHits(contract, { paths, seed: SEED + index }) };
  });
  const learned = cases.flatMap(({ contract, hits }) => compare(networkHits(network, contract), hits));
  const few = cases.slice(0, lab.size.count(6));
  const finer = await eachOf(lab, 'finer steps', few, async ({ contract, hits }) =>
    compare(hits, await simulateHits(contract, { paths: paths / 2, steps: 1024 })),
  );
  const black = await eachOf(lab, 'η = 0', few, async ({ contract }) => {
    const withoutVolOfVol = { ...contract, params: { ...contract.params, eta: 0 } };
    return compare(await simulateHits(withoutVolOfVol, { paths }), { probabilities: blackHits(contract) });
  });

  return {
    method: `${cases.length} unseen draws of rough Bergomi from the barrier network’s domain, each with ${BARRIERS} barriers and ${paths} paths. “Net of noise” takes the simulation’s own error out of the RMSE, in squares.`,
    published: '“Deep Learning Volatility” learns digital barriers on a grid of barriers and expiries.',
    tables: [
      {
        title: 'Error in the chance of a hit',
        columns: ['Comparison', 'Barriers', 'RMSE', 'Pricer’s error', 'Net of noise', 'Worst'],
        rows: [
          rowOf('Network against pricer', learned),
          rowOf('Pricer against 1024 steps', finer.flat()),
          rowOf('Pricer at η = 0 against Black–Scholes', black.flat()),
        ],
      },
    ],
    plots: [
      {
        title: 'Barrier network against pricer',
        x: { label: 'Pricer’s chance of a hit' },
        y: { label: 'Network less pricer' },
        series: [
          seriesOf('Unseen barriers', 'dots', learned, ({ value, reference }) => [reference, value - reference]),
        ],
      },
    ],
  };
}
