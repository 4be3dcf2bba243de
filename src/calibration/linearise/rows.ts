/** A batch of trials as a GPU's input: one row for each trial and expiry, with its derivatives. */
import type { Model } from '../../models/model';
import { ExpiryInputs, inputCount } from '../../network/inputs';
import type { Trial } from '../term';
import { domainPenalty } from './domain-penalty';
import type { Piece } from './piece';

export class Rows {
  /** The number of the network's inputs. */
  readonly width: number;
  /** The most coordinates and expiries of any piece. Smaller pieces are padded with zeros. */
  readonly coordinates: number;
  readonly expiries: number;
  readonly count: number;

  /** The network's inputs, laid out as [row, input]. */
  readonly inputs: Float32Array;
  /** Their derivatives in each coordinate, laid out as [coordinate, row, input]. */
  readonly tangents: Float32Array;
  /** w(T)/T by row, and the derivatives of its logarithm as [coordinate, row]. */
  readonly variances: Float64Array;
  readonly varianceSlopes: Float32Array;

  /** It also adds to each trial the penalty for leaving the network's domain. */
  constructor(
    model: Model,
    readonly pieces: readonly Piece[],
  ) {
    this.width = inputCount(model);
    this.coordinates = Math.max(...pieces.map(({ trial }) => trial.x.length));
    this.expiries = Math.max(...pieces.map(({ targets }) => targets.length));
    this.count = pieces.length * this.expiries;
    this.inputs = new Float32Array(this.count * this.width);
    this.tangents = new Float32Array(this.coordinates * this.inputs.length);
    this.variances = new Float64Array(this.count);
    this.varianceSlopes = new Float32Array(this.coordinates * this.count);

    const [penalise, inputs] = [domainPenalty(model), new ExpiryInputs(model, true)];
    pieces.forEach(({ trial, targets }, piece) => {
      targets.forEach(({ T }, i) => {
        this.fill(piece * this.expiries + i, inputs.load(trial.params, trial.curve, T), trial);
        penalise(trial, inputs);
      });
    });
  }

  private fill(row: number, { values, variance, jacobian, rows }: ExpiryInputs, { links }: Trial): void {
    const { width, count, tangents } = this;
    this.inputs.set(values, row * width);
    this.variances[row] = variance;
    for (const { row: source, coordinate, slope } of links) {
      if (source >= rows) break;
      const [from, to] = [source * (width + 1), coordinate * count + row];
      for (let i = 0; i < width; i++) tangents[to * width + i] += slope * jacobian[from + i];
      this.varianceSlopes[to] += slope * jacobian[from + width];
    }
  }
}
