/**
 * What `HostLineariser` does, in one dispatch on a GPU. Each trial also descends there for some steps, so a fit needs
 * few calls. Only its normal equations and the end of that descent come back.
 */
import { range } from 'd3-array';
import { compute, MOST_SCRATCH } from '../../math/gpu';
import type { Network } from '../../network/network';
import { LEAST_RATIO, OUTPUT_COUNT, SIDES, WIDTHS } from '../../network/shape';
import shader from './descend.wgsl?raw';
import { MOST_FOR_GPU, type Piece } from './piece';
import { TrialData } from './trial-data';

const code = `
const MOST_COORDINATES = ${MOST_FOR_GPU.coordinates};
const OUTPUT_COUNT = ${OUTPUT_COUNT};
const LEAST_RATIO = ${LEAST_RATIO};
const HINGES = ${SIDES.length};
const SIDES = array<f32, HINGES>(${SIDES});
const WIDTHS = array<f32, HINGES>(${WIDTHS});
${shader}`;

/** The trials must hold the cost's other terms already. */
export async function descendOnDevice(device: GPUDevice, network: Network, pieces: readonly Piece[]): Promise<void> {
  const { layers } = network.file;
  const weights = new Float32Array(await new Blob(layers.map(({ values }) => values.slice())).arrayBuffer());
  const widths = [layers[0].inputs, ...layers.map(({ outputs }) => outputs)];
  const data = new TrialData(network.model, pieces);
  const { coordinates, expiries, nodes } = data;
  const [size, widest] = [coordinates + 1, Math.max(coordinates + 1, ...widths)];
  const scratch = expiries * (1 + layers.length * widest + 2 * nodes * (1 + widest)) + 2 * size * size;
  const results = size * size + size;
  const sizes = [coordinates, expiries, nodes, layers.length, widest, data.length, scratch, results, ...widths];

  const atOnce = Math.floor(MOST_SCRATCH / Math.max(scratch, data.length));
  for (const first of range(0, pieces.length, atOnce)) {
    const some = pieces.slice(first, first + atOnce);
    const found = await compute(device, {
      code,
      inputs: [Uint32Array.from(sizes), weights, data.pack(some)],
      scratch: some.length * scratch,
      results: some.length * results,
      workgroups: some.length,
    });
    some.forEach(({ trial: { equations } }, i) => {
      const own = found.subarray(i * results, (i + 1) * results);
      equations.addProducts(own, size);
      equations.leap = { step: own.slice(size * size, -1), fall: own.at(-1)! };
    });
  }
}
