/** Labels for the path-dependent model's VIX: quantiles of the variance that it will expect over the VIX's window. */
import { cumsum, pairs, range } from 'd3-array';
import { normalCdf } from '../math/black';
import { interpolate } from '../math/interpolate';
import type { Params } from '../math/parameter';
import { Random } from '../math/random';
import { WINDOWS } from '../models/pdv/learned-vix';
import { PARAMETERS } from '../models/pdv/parameters';
import { CELL_ENDS, type Histogram, windowHistograms } from '../models/pdv/window-variance';
import { vixNetworkId } from '../network/vix-network';
import type { Purpose, ShardSource } from './design';
import { drawPathDependent } from './pdv-labels';

export interface LabelledWindow {
  readonly params: Params;
  readonly start: number;
  readonly length: number;
  readonly masses: readonly number[];
  /** The logarithm of the window's variance over its mean, at each of `LABELLED_NORMALS`. It is NaN beyond the paths' reach. */
  readonly quantiles: Float32Array;
}

export const LABELLED_NORMALS = range(-3.5, 4.6, 0.25);
const SIMULATIONS = { train: 250, test: 20 };
/** The shards from these on hold central draws. */
const FIRST_CENTRAL = { train: 44, test: 2 };
const SHAPES = 3;

/** The forward variance within the window drifts, and steps up and down as it does around events. */
function drawMasses(random: Random): number[] {
  const drift = 0.4 * random.normal();
  const noise = random.uniform(0, 0.7);
  let step = noise * random.normal();
  return pairs(CELL_ENDS, (from, to) => {
    if (random.uniform() < 0.4) step = noise * random.normal();
    return (to - from) * Math.exp(drift * to + step);
  });
}

function quantilesOf({ chances, ratios }: Histogram): Float32Array {
  const below = cumsum(chances);
  const middles = below.map((chance, bin) => (chance - chances[bin] / 2) / below.at(-1)!);
  const logs = ratios.map(Math.log);
  return Float32Array.from(LABELLED_NORMALS, (normal) => interpolate(middles, logs, normalCdf(normal)));
}

function label(random: Random, purpose: Purpose, index: number): LabelledWindow[] {
  const params = drawPathDependent(random, index >= FIRST_CENTRAL[purpose]);
  const choice = random.uniform();
  const start =
    choice < 0.06
      ? random.logUniform(1e-4, 0.004)
      : choice < 0.98
        ? random.logUniform(0.004, 0.9)
        : random.logUniform(0.9, WINDOWS.latestStart);
  const length = random.uniform(WINDOWS.shortest, WINDOWS.longest);
  const shapes = range(SHAPES).map(() => drawMasses(random));
  const batch = (paths: number, onwardPaths: number, isHalved: boolean): Float32Array[] => {
    const draw = { random: new Random(random.index(2 ** 32)), paths, isHalved };
    return windowHistograms(params, { start, length }, shapes, draw, onwardPaths).map(quantilesOf);
  };
  const quantiles = purpose === 'train' ? batch(4096, 128, false) : batch(65_536, 2048, true);
  return shapes.map((masses, i) => ({ params, start, length, masses, quantiles: quantiles[i] }));
}

export const VIX_SOURCE: ShardSource<LabelledWindow[]> = {
  id: vixNetworkId('pdv'),
  dependsOn: [PARAMETERS.map(({ min, max }) => [min, max]), CELL_ENDS, LABELLED_NORMALS],
  shard: async (random, purpose, _, index) => range(SIMULATIONS[purpose]).flatMap(() => label(random, purpose, index)),
};
