/**
 * What `HostLineariser` does, wholly as tensor operations, for a GPU. Only each trial's normal equations come back:
 * a few hundred bytes, where its Jacobian would be tens of kilobytes.
 */
import * as tf from '@tensorflow/tfjs-core';
import { max } from 'd3-array';
import { forward, type Layer, pushForward, uploadLayer } from '../../network/layers';
import type { Network } from '../../network/network';
import { LEAST_RATIO, OUTPUT_COUNT } from '../../network/shape';
import { shapeGradients } from '../../network/shape-tensors';
import type { Piece } from './piece';
import { Rows } from './rows';

/** Rows of the widest tensor in one pass. They must stay under the 128 MiB that every WebGPU device allows a buffer. */
const MOST_ROWS = 200_000;
/** Each expiry counts for at least this many rows, since WebGPU batches at most 65,535 small products in a dispatch. */
const LEAST_COPIES = 4;

const uploaded = new WeakMap<Network, Layer[]>();

export async function lineariseOnDevice(network: Network, pieces: readonly Piece[]): Promise<void> {
  if (!uploaded.has(network)) uploaded.set(network, network.file.layers.map(uploadLayer));
  const largest = max(pieces, ({ trial, targets }) => targets.length * Math.max(LEAST_COPIES, trial.x.length + 1))!;
  const batch = Math.max(1, Math.floor(MOST_ROWS / largest));
  for (let from = 0; from < pieces.length; from += batch)
    await addRows(uploaded.get(network)!, new Rows(network.model, pieces.slice(from, from + batch)));
}

/** z, the target vol, the root of the weight, and the variance, each as [row, node]. Padding has no weight. */
function nodeTensors({ pieces, count, expiries, variances }: Rows): tf.Tensor2D[] {
  const nodes = pieces.reduce((most, { targets }) => Math.max(most, ...targets.map(({ vols }) => vols.length)), 0);
  const [z, vols, roots, variance] = [0, 0, 0, 1].map((padding) => new Float32Array(count * nodes).fill(padding));
  pieces.forEach(({ targets }, piece) => {
    targets.forEach((target, i) => {
      const row = piece * expiries + i;
      const zPerK = 1 / Math.sqrt(variances[row] * target.T);
      for (let node = 0; node < target.vols.length; node++) {
        z[row * nodes + node] = target.logMoneyness[node] * zPerK;
        vols[row * nodes + node] = target.vols[node];
        roots[row * nodes + node] = Math.sqrt(target.weights[node]);
        variance[row * nodes + node] = variances[row];
      }
    });
  });
  return [z, vols, roots, variance].map((values) => tf.tensor2d(values, [count, nodes]));
}

async function addRows(layers: readonly Layer[], rows: Rows): Promise<void> {
  const { pieces, count, coordinates } = rows;
  const size = coordinates + 1;
  const products = tf.tidy(() => {
    const [z, targets, roots, variance] = nodeTensors(rows);
    const pass = forward(layers, tf.tensor2d(rows.inputs, [count, rows.width]));
    const derivatives = pushForward(layers, pass, tf.tensor2d(rows.tangents, [coordinates * count, rows.width]));
    const { ratio, byOutput } = shapeGradients(pass.outputs, z);
    const varianceEffect = Array.from({ length: OUTPUT_COUNT }, (_, output) => [1, -0.5][output] ?? 0);
    const byCoordinate = tf.add(
      derivatives,
      tf.matMul(tf.tensor2d(rows.varianceSlopes, [coordinates * count, 1]), [varianceEffect]),
    );
    const ratioSlopes = tf.matMul(
      byOutput,
      tf.transpose(tf.reshape(byCoordinate, [coordinates, count, OUTPUT_COUNT]), [1, 2, 0]),
    );

    const vols = tf.sqrt(tf.mul(variance, tf.maximum(ratio, LEAST_RATIO)));
    const slopes = tf.mul(ratioSlopes, tf.expandDims(tf.div(tf.mul(roots, variance), tf.mul(vols, 2)), 2));
    const residuals = tf.expandDims(tf.mul(roots, tf.sub(vols, targets)), 2);
    const system = tf.reshape(tf.concat([slopes, residuals], 2), [pieces.length, -1, size]);
    return tf.matMul(system, system, true, false);
  });
  const values = await products.data<'float32'>().finally(() => products.dispose());
  pieces.forEach(({ trial }, piece) => trial.equations.addProducts(values.subarray(piece * size * size), size));
}
