/** Adds the quotes' squared errors to each trial: the network runs on the back end, and the sums here, in float64. */
import { sum } from 'd3-array';
import { jumpsIn } from '../../models/jumps/parameters';
import type { Network } from '../../network/network';
import { OUTPUT_COUNT, SmileShape } from '../../network/shape';
import { JUMP_COUNT, Nodes } from './nodes';
import type { Rows } from './rows';

/** The row that each of a list of things belongs to, given how many each row has. */
function ownersOf(counts: Uint16Array): Int32Array {
  const owners = new Int32Array(sum(counts));
  counts.reduce((at, count, row) => (owners.fill(row, at, at + count), at + count), 0);
  return owners;
}

function nodesOf({ model }: Network, rows: Rows, outputs: Float32Array, count: number): Nodes {
  const nodes = new Nodes(count, !!model.diffusion);
  const shape = new SmileShape();
  rows.pieces.forEach(({ trial, targets }, piece) => {
    targets.forEach((target, i) => {
      const row = piece * rows.expiries + i;
      shape.load(outputs, row * OUTPUT_COUNT);
      if (model.diffusion) nodes.addWithJumps(target, shape, rows.variances[row], jumpsIn(trial.params));
      else nodes.add(target, shape, rows.variances[row]);
    });
  });
  return nodes;
}

/** A node's slope in a coordinate is the product of the node's row in one matrix and the coordinate's in another. */
interface Factors {
  readonly nodes: Nodes;
  readonly width: number;
  readonly byNode: Float32Array;
  readonly byCoordinate: Float32Array;
}

/**
 * The network is differentiated forwards, once for each coordinate of each row, or backwards, once for each node.
 * The second is quicker for a curve with many levels or a model with many parameters.
 */
async function differentiate(network: Network, rows: Rows): Promise<Factors> {
  const { inputs, tangents, active, width, count } = rows;
  const nodeCounts = new Uint16Array(count);
  rows.pieces.forEach(({ targets }, piece) =>
    targets.forEach(({ vols }, i) => (nodeCounts[piece * rows.expiries + i] = vols.length)),
  );
  const [nodeOwners, owners] = [ownersOf(nodeCounts), ownersOf(active)];
  // The tangents of the coordinates that affect each row, row after row.
  const directions = new Float32Array(owners.length * width);
  for (let row = 0, at = 0; row < count; row++) {
    for (let p = 0; p < active[row]; p++)
      for (let i = 0; i < width; i++) directions[at++] = tangents[(p * count + row) * width + i];
  }

  if (owners.length <= nodeOwners.length) {
    const { outputs, derivatives } = await network.run(inputs, directions, owners);
    const nodes = nodesOf(network, rows, outputs, nodeOwners.length);
    return { nodes, width: OUTPUT_COUNT, byNode: nodes.byOutput, byCoordinate: derivatives };
  }
  const nodes = nodesOf(network, rows, (await network.run(inputs)).outputs, nodeOwners.length);
  return { nodes, width, byNode: await network.pull(inputs, nodes.byOutput, nodeOwners), byCoordinate: directions };
}

export async function lineariseOnHost(network: Network, rows: Rows): Promise<void> {
  const { nodes, width, byNode, byCoordinate } = await differentiate(network, rows);
  const { count, varianceSlopes } = rows;
  const firstJump = network.model.diffusion?.parameters.length ?? NaN;
  const slopes = new Float64Array(rows.coordinates);
  let [node, first] = [0, 0];
  rows.pieces.forEach(({ trial, targets }, piece) => {
    const jumpLinks = trial.links.filter(({ row }) => row >= firstJump && row < firstJump + JUMP_COUNT);
    for (let i = 0, row = piece * rows.expiries; i < targets.length; i++, row++) {
      const { vols, weights } = targets[i];
      const active = rows.active[row];
      const reach = Math.max(active, (jumpLinks.at(-1)?.coordinate ?? -1) + 1);
      for (let own = 0; own < vols.length; own++, node++) {
        // Since vol² = variance × ratio(k/√w), a rise in ln(variance) acts as the same rise in the first output,
        // ln(level), together with half that fall in the second, ln(gain).
        const byVariance = nodes.byOutput[node * OUTPUT_COUNT] - nodes.byOutput[node * OUTPUT_COUNT + 1] / 2;
        for (let p = 0, from = node * width, at = first * width; p < active; p++) {
          let slope = byVariance * varianceSlopes[p * count + row];
          // Two sums run side by side, since each addition must wait for the one before it.
          let other = width % 2 === 1 ? byNode[from + width - 1] * byCoordinate[at + width - 1] : 0;
          for (let j = 1; j < width; j += 2) {
            slope += byNode[from + j - 1] * byCoordinate[at + j - 1];
            other += byNode[from + j] * byCoordinate[at + j];
          }
          at += width;
          slopes[p] = slope + other;
        }
        for (const link of jumpLinks)
          slopes[link.coordinate] = link.slope * nodes.byJump[node * JUMP_COUNT + link.row - firstJump];
        trial.equations.add(nodes.vols[node] - vols[own], weights[own], slopes, reach);
      }
      first += active;
    }
  });
}
