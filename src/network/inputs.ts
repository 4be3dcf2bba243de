/** What a network sees of one expiry: the model's scale-free inputs, √w, and the logs of the curve's shape. */
import { AVERAGE_COUNT, AVERAGE_SHARES, curveAverages } from '../curves/averages';
import { type Curve, stepAt, stepTimes } from '../curves/curve';
import { PARAMETRIC_PARAMETERS } from '../curves/parameters';
import type { Params } from '../math/parameter';
import type { Model } from '../models/model';

/** The domain of each of the curve's weighted averages, as a multiple of its plain mean to expiry. */
export const SHAPE_LIMITS = { min: 0.05, max: 12 } as const;
/** Below this √w a smile in z hardly depends on it. */
const DEVIATION_KNEE = 0.5;

export function inputCount(model: Model): number {
  return model.inputs.length + 1 + AVERAGE_COUNT * model.shapePowers.length;
}

const warp = (value: number, knee?: number): number => (knee ? Math.asinh(value / knee) : value);
const warpSlope = (value: number, knee?: number): number => (knee ? 1 / Math.sqrt(value * value + knee * knee) : 1);

/**
 * The domain in the units of `ExpiryInputs.values`. Limits that no parameter within its own range can pass are
 * infinite.
 */
export function passableLimits(model: Model): { low: number; high: number }[] {
  const params = Object.fromEntries(model.parameters.map(({ name, initial }) => [name, initial]));
  const own = model.inputs.map((input) => {
    const isParameter =
      input.value(params, 2, 0.1) === input.value(params, 3, 0.2) &&
      Object.keys(input.gradient(params, 2, 0.1)).length === 1;
    return {
      low: isParameter || input.min === 0 ? -Infinity : warp(input.min, input.knee),
      high: isParameter ? Infinity : warp(input.max, input.knee),
    };
  });
  const deviation = { low: -Infinity, high: warp(model.limits.deviation, DEVIATION_KNEE) };
  const shape = { low: Math.log(SHAPE_LIMITS.min), high: Math.log(SHAPE_LIMITS.max) };
  return [...own, deviation, ...new Array(inputCount(model) - own.length - 1).fill(shape)];
}

/** A reusable workspace: `load` fills it for one expiry. */
export class ExpiryInputs {
  readonly values: Float64Array;
  /** The mean forward variance to expiry, w(T)/T. */
  variance = NaN;
  /** The name of an input that lies outside the network's domain, if one does. */
  outside: string | undefined;
  /**
   * One row for each model parameter and then each curve coefficient. A row holds the derivatives of the `values`,
   * and last that of ln(variance). Empty unless it `differentiates`.
   */
  jacobian = new Float64Array();
  /** The Jacobian's rows. It has none for the steps that begin after the expiry. */
  rows = 0;
  private averages = new Float64Array(AVERAGE_COUNT);

  constructor(
    private readonly model: Model,
    private readonly differentiates = false,
  ) {
    this.values = new Float64Array(inputCount(model));
  }

  load(params: Params, curve: Curve, T: number): this {
    this.outside = undefined;
    if (this.differentiates) this.makeRoom(curve, T);
    curveAverages(curve, T, 1, this.averages);
    this.loadVariance();
    this.model.shapePowers.forEach((power, i) => {
      if (power !== 1 || i > 0) curveAverages(curve, T, power, this.averages);
      this.loadShape(power, this.model.inputs.length + 1 + i * AVERAGE_COUNT);
    });
    this.loadModel(params, T);
    return this;
  }

  /** The largest fall from one of the curve's averages to a later one, as the logarithm of their ratio. */
  get fall(): number {
    const first = this.model.inputs.length + 1;
    let [fall, lowest] = [0, Infinity];
    // The averages run backwards in time from the expiry.
    for (let k = first; k < first + AVERAGE_COUNT; k++) {
      lowest = Math.min(lowest, this.values[k]);
      fall = Math.max(fall, this.values[k] - lowest);
    }
    return fall;
  }

  private makeRoom(curve: Curve, T: number): void {
    const times = stepTimes(curve);
    const smooth = 'beta0' in curve ? PARAMETRIC_PARAMETERS.length : Number(curve.kind === 'flat');
    this.rows = this.model.parameters.length + smooth + stepAt(times, T) + 1;
    if (this.averages.length === AVERAGE_COUNT * (1 + this.curveRows)) return;
    this.averages = new Float64Array(AVERAGE_COUNT * (1 + this.curveRows));
    this.jacobian = new Float64Array(this.rows * (this.values.length + 1));
  }

  private get curveRows(): number {
    return Math.max(0, this.rows - this.model.parameters.length);
  }

  /** Where the Jacobian's row for a row of `averages` starts. */
  private curveRow(row: number): number {
    return (this.model.parameters.length + row - 1) * (this.values.length + 1);
  }

  private loadVariance(): void {
    const { averages, jacobian, values } = this;
    for (let row = 0, last = this.curveRows; row <= last; row++) {
      let mean = 0;
      for (let k = 0; k < AVERAGE_COUNT; k++) mean += AVERAGE_SHARES[k] * averages[row * AVERAGE_COUNT + k];
      if (row === 0) this.variance = mean;
      else jacobian[this.curveRow(row) + values.length] = mean / this.variance;
    }
  }

  private loadShape(power: number, column: number): void {
    const { averages, jacobian, values } = this;
    const [logVariance, last, width] = [Math.log(this.variance), this.curveRows, values.length];
    for (let k = 0; k < AVERAGE_COUNT; k++) {
      const shape = (values[column + k] = Math.log(averages[k]) / power - logVariance);
      if (!(shape >= Math.log(SHAPE_LIMITS.min) && shape <= Math.log(SHAPE_LIMITS.max))) this.outside = 'curve shape';
      const scale = 1 / (power * averages[k]);
      for (let row = 1, at = this.curveRow(1); row <= last; row++, at += width + 1)
        jacobian[at + column + k] = averages[row * AVERAGE_COUNT + k] * scale - jacobian[at + width];
    }
  }

  private loadModel(params: Params, T: number): void {
    const { model, jacobian, values, variance } = this;
    const width = values.length + 1;
    const throughVariance = (column: number, byLogVariance: number): void => {
      for (let at = this.curveRow(1); at < this.rows * width; at += width) {
        jacobian[at + column] = byLogVariance * jacobian[at + values.length];
      }
    };

    model.inputs.forEach((input, column) => {
      const value = input.value(params, T, variance);
      if (!(value >= input.min && value <= input.max)) this.outside = input.name;
      values[column] = warp(value, input.knee);
      if (jacobian.length === 0) return;
      const gradient = input.gradient(params, T, variance);
      const slope = warpSlope(value, input.knee);
      model.parameters.forEach(({ name }, row) => (jacobian[row * width + column] = slope * (gradient[name] ?? 0)));
      throughVariance(column, slope * (gradient.variance ?? 0) * variance);
    });

    const deviation = Math.sqrt(variance * T);
    if (!(deviation <= model.limits.deviation)) this.outside = '√w';
    values[model.inputs.length] = warp(deviation, DEVIATION_KNEE);
    throughVariance(model.inputs.length, (warpSlope(deviation, DEVIATION_KNEE) * deviation) / 2);
  }
}
