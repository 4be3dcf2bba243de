/** A batch of trials as the numbers that `descend.wgsl` reads. */
import { max } from 'd3-array';
import type { Model } from '../../models/model';
import { ExpiryInputs, inputCount } from '../../network/inputs';
import { domainPenalty } from './domain-penalty';
import type { Piece } from './piece';

/** On the GPU, no coordinate moves any of the network's inputs by more than this, since they follow it only roughly. */
const REACH = 1;

/**
 * Each trial has, in turn: each expiry's inputs and mean variance; their derivatives in each coordinate, the last in
 * the logarithm; each quote's k/√T, vol and root of its weight; the system of the cost's other terms; and the lowest
 * and highest move of each coordinate. Smaller trials are padded with zeros.
 */
export class TrialData {
  readonly coordinates: number;
  readonly expiries: number;
  readonly nodes: number;
  /** How many numbers a trial has. */
  readonly length: number;
  private readonly width: number;
  private readonly starts: Record<'quotes' | 'others' | 'bounds', number>;

  constructor(
    private readonly model: Model,
    pieces: readonly Piece[],
  ) {
    this.width = inputCount(model) + 1;
    this.coordinates = max(pieces, ({ trial }) => trial.x.length)!;
    this.expiries = max(pieces, ({ targets }) => targets.length)!;
    this.nodes = max(pieces, ({ targets }) => max(targets, ({ vols }) => vols.length))!;
    const quotes = (this.coordinates + 1) * this.expiries * this.width;
    const others = quotes + 3 * this.expiries * this.nodes;
    this.starts = { quotes, others, bounds: others + (this.coordinates + 1) ** 2 };
    this.length = this.starts.bounds + 2 * this.coordinates;
  }

  /** It also adds to each trial the penalty for leaving the network's domain. */
  pack(pieces: readonly Piece[]): Float32Array {
    const all = new Float32Array(pieces.length * this.length);
    const [penalise, inputs] = [domainPenalty(this.model), new ExpiryInputs(this.model, true)];
    pieces.forEach((piece, i) => {
      const { trial, targets } = piece;
      const data = all.subarray(i * this.length, (i + 1) * this.length);
      targets.forEach(({ T }, expiry) => {
        this.packExpiry(data, piece, expiry, inputs.load(trial.params, trial.curve, T));
        penalise(trial, inputs);
      });
      trial.equations.writeProducts(data.subarray(this.starts.others), this.coordinates + 1);
      this.packBounds(data, piece);
    });
    return all;
  }

  private packExpiry(data: Float32Array, { trial, targets }: Piece, expiry: number, inputs: ExpiryInputs): void {
    const { width, expiries } = this;
    data.set(inputs.values, expiry * width);
    for (const { row, coordinate, slope } of trial.links) {
      if (row >= inputs.rows) break;
      const to = ((coordinate + 1) * expiries + expiry) * width;
      for (let i = 0; i < width; i++) data[to + i] += slope * inputs.jacobian[row * width + i];
    }
    // The expiries that pad a trial need a variance too.
    for (let later = expiry; later < (expiry + 1 < targets.length ? expiry + 1 : expiries); later++)
      data[(later + 1) * width - 1] = inputs.variance;
    const { T, logMoneyness, vols, weights } = targets[expiry];
    for (let node = 0, at = this.starts.quotes + 3 * expiry * this.nodes; node < vols.length; node++) {
      data[at++] = logMoneyness[node] / Math.sqrt(T);
      data[at++] = vols[node];
      data[at++] = Math.sqrt(weights[node]);
    }
  }

  private packBounds(data: Float32Array, { trial, bounds }: Piece): void {
    const count = this.expiries * this.width;
    trial.x.forEach((x, c) => {
      let steepest = 0;
      for (let at = (c + 1) * count; at < (c + 2) * count; at++) steepest = Math.max(steepest, Math.abs(data[at]));
      const reach = Math.min(REACH / steepest, bounds.strides?.[c] ?? Infinity);
      data[this.starts.bounds + 2 * c] = Math.max(-reach, bounds.lower[c] - x);
      data[this.starts.bounds + 2 * c + 1] = Math.min(reach, bounds.upper[c] - x);
    });
  }
}
