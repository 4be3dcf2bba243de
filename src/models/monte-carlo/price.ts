/** The exact pricer of the Bergomi models. */
import { sort } from 'd3-array';
import { totalVariance, type Curve } from '../../curves/curve';
import { checkPaths, PATHS } from '../check';
import { pacer } from '../../machine/pacer';
import { Random } from '../../math/random';
import { tensorHost } from '../../math/tensor-host';
import { type Dynamics, type ExactOptions, type ExactSmile, reliable } from '../model';
import type { Strip } from '../../surface/vol-surface';
import type { Kernel } from './kernel';
import { Simulation, type Estimate, type Resolution } from './simulation';
import { strikeLadder } from '../strike-ladder';

/** Sobol points gain from large batches, and the error estimate needs many. */
const MAX_BATCH = 8192;
const MIN_BATCHES = 16;
/** Under a kernel with factors, expiries down to this share of the longest share its paths. */
const SHARED_PATHS = 0.5;
/** And at most this many do, since each has drifts of its own. */
const MOST_SHARING = 12;
/** Reading from a GPU takes longer than a batch's arithmetic there, so this many batches wait together. */
const GPU_BATCHES_AT_ONCE = 8;

/** A kernel with factors can afford more steps. */
export const resolutionFor = ({ factors }: Kernel): Resolution => ({
  tolerance: 2.5e-3,
  maxSteps: factors ? 1024 : 512,
});

/** The strips' indices, in groups that share their paths. The first of each has the longest expiry. */
function sharing(strips: readonly Strip[], { kernel }: Dynamics): number[][] {
  const groups: number[][] = [];
  for (const i of sort(strips.keys(), (i) => -strips[i].T)) {
    const [group, { T }] = [groups.at(-1), strips[i]];
    if (group && group.length < MOST_SHARING && kernel(T).factors && T >= SHARED_PATHS * strips[group[0]].T)
      group.push(i);
    else groups.push([i]);
  }
  return groups;
}

/** Each expiry gets `paths` paths, rounded up to whole batches, from the same random numbers. */
export async function priceByMonteCarlo(
  dynamics: Dynamics,
  curve: Curve,
  strips: readonly Strip[],
  { seed = 1, paths = PATHS.initial, signal, onProgress }: ExactOptions = {},
): Promise<ExactSmile[]> {
  checkPaths(paths);
  const batchSize = Math.min(MAX_BATCH, 2 ** Math.floor(Math.log2(paths / MIN_BATCHES)));
  const batches = Math.ceil(paths / batchSize);
  const atOnce = tensorHost().isGpu() ? GPU_BATCHES_AT_ONCE : 1;
  const smiles: ExactSmile[] = [];
  const pause = pacer(signal);

  const groups = sharing(strips, dynamics);
  for (const [finished, group] of groups.entries()) {
    const horizon = strips[group[0]].T;
    const ladders = group.map((i) =>
      strikeLadder(strips[i].logMoneyness, Math.sqrt(totalVariance(curve, strips[i].T))),
    );
    const requests = group.map((i, j) => ({
      rho: dynamics.rho,
      curve,
      T: strips[i].T,
      horizon,
      logMoneyness: ladders[j].rungs,
    }));
    const kernel = dynamics.kernel(horizon);
    const simulation = new Simulation(kernel, requests, resolutionFor(kernel));
    for (let done = 0; done < batches;) {
      await pause();
      const streams = Array.from({ length: Math.min(atOnce, batches - done) }, (_, i) => new Random(seed, done + i));
      await Promise.all(streams.map((random) => simulation.addBatch(batchSize, random)));
      done += streams.length;
      onProgress?.((finished + done / batches) / groups.length);
    }

    simulation.estimates().forEach((estimate, j) => {
      const { vols, errors } = keepReliable(estimate);
      smiles[group[j]] = { vols: ladders[j].interpolate(vols), errors: ladders[j].interpolate(errors) };
    });
  }
  return smiles;
}

/** Combines each vol's two errors, and turns the vols that are too uncertain into NaN. */
export function keepReliable({ vols, samplingErrors, stepErrors }: Estimate): Required<ExactSmile> {
  return reliable(
    vols,
    vols.map((_, i) => Math.hypot(samplingErrors[i], stepErrors[i])),
  );
}
