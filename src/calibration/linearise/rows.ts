/** A batch of trials as the network's input: one row for each trial and expiry, with its derivatives. */
import type { Model } from '../../models/model';
import { ExpiryInputs, inputCount } from '../../network/inputs';
import type { Target } from '../targets';
import type { Trial } from '../term';
import { domainExcess, domainPenalties } from './domain-penalty';

/** A trial with the quotes that the network prices for it. One batch may mix the trials of many fits. */
export interface Piece {
  readonly trial: Trial;
  readonly targets: readonly Target[];
}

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
  /** For each row, how many of the first coordinates affect it. A curve's levels after the row's expiry do not. */
  readonly active: Uint16Array;

  /** It also adds to each trial the penalty for leaving the network's domain. */
  constructor(
    private readonly model: Model,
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
    this.active = new Uint16Array(this.count);

    const excessOf = domainExcess(model);
    pieces.forEach(({ trial, targets }, piece) => {
      const expiry = new ExpiryInputs(model, trial.curve);
      targets.forEach(({ T }, i) => {
        const row = piece * this.expiries + i;
        this.fill(row, expiry.load(trial.params, trial.curve, T), trial);
        for (let column = 0; column < this.width; column++) {
          const excess = excessOf(expiry.values[column], column);
          if (excess === 0) continue;
          const slopes = trial.x.map((_, p) => this.tangents[(p * this.count + row) * this.width + column]);
          for (const { residual, weight } of domainPenalties(excess)) trial.equations.add(residual, weight, slopes);
        }
      });
    });
  }

  private fill(row: number, { values, variance, jacobian }: ExpiryInputs, { links }: Trial): void {
    const { width, count, tangents } = this;
    const firstCurveRow = this.model.parameters.length;
    for (let i = 0; i < width; i++) this.inputs[row * width + i] = values[i];
    this.variances[row] = variance;
    let active = 0;
    for (const { row: source, coordinate, slope } of links) {
      const [from, to] = [source * (width + 1), coordinate * count + row];
      // A step of the curve after the expiry has no effect on its variance, nor on anything else.
      if (source >= firstCurveRow && jacobian[from + width] === 0) continue;
      let size = 0;
      for (let i = 0; i < width; i++) {
        tangents[to * width + i] += slope * jacobian[from + i];
        size += Math.abs(jacobian[from + i]);
      }
      this.varianceSlopes[to] += slope * jacobian[from + width];
      if ((size > 0 || source >= firstCurveRow) && coordinate >= active) active = coordinate + 1;
    }
    this.active[row] = active;
  }
}
