/** The coordinates that a fit moves in, and how they map to a model's parameters and its curve. */
import { backboneOf, type Curve, stepMeans, stepTimes, totalVariance } from '../../curves/curve';
import { coefficients, LEAST_BACKBONE_TAU, LEVEL, withCoefficients } from '../../curves/parameters';
import { InputError } from '../../errors';
import type { Parameter, Params } from '../../math/parameter';
import { checkParameter } from '../../models/check';
import { jumpsIn, logContractRate } from '../../models/jumps/parameters';
import type { Model } from '../../models/model';
import { curveFor, curveParametersFor, takesCurve } from '../../models/own-curve';
import type { Bounds } from '../solver/levenberg-marquardt';

export interface Point {
  readonly params: Params;
  readonly curve: Curve;
}

interface Coordinate {
  /** The index in `parameters`. */
  readonly row: number;
  readonly min: number;
  readonly max: number;
  readonly isLog: boolean;
  /** The row that this coordinate is measured from: β₁ moves as the short end β₀ + β₁, which a box keeps positive. */
  readonly base?: number;
  /** Where the parameters before it narrow a parameter's range, its coordinate is its share of what they leave. */
  readonly rangeGiven?: Parameter['rangeGiven'];
  /**
   * For an adjusted curve's factor: its step. The coordinate is the step's mean forward variance, which is what quotes
   * see, so the backbone can move without undoing their fit.
   */
  readonly step?: number;
}

/** An event's day may hold more variance than any level of a curve. */
const STEP_LEVELS = { min: LEVEL.min, max: 10 * LEVEL.max };

/** Jumps may have more variance than a weekend's step. Such a step keeps this share for the diffusion. */
const LEAST_DIFFUSION = 0.1;

/** The backbone's mean over each step of an adjusted curve. */
export const backboneMeans = (curve: Curve): number[] =>
  curve.kind === 'adjusted' ? stepMeans(backboneOf(curve), curve.times) : [];

export class FitSpace implements Bounds {
  /** The model's parameters, then the curve's. */
  readonly parameters: readonly Parameter[];
  readonly coordinates: readonly Coordinate[];
  readonly lower: readonly number[];
  readonly upper: readonly number[];
  readonly strides: readonly number[];
  /** Levels that begin after the last expiry. No quote sees them, so they continue the level before. */
  readonly unseen: readonly number[];
  /** The number of coordinates that come before those of the curve's steps. */
  readonly beforeSteps: number;

  /** `template` gives the curve's kind and times, and, if the curve is held, the variance swaps' levels. */
  constructor(
    readonly model: Model,
    readonly template: Curve,
    private readonly fixed: Params,
    lastExpiry: number,
    private readonly holdCurve = false,
  ) {
    const first = model.parameters.length;
    this.parameters = [...model.parameters, ...(holdCurve ? [] : curveParametersFor(model, template))];
    this.checkFixed();
    const free = [...this.parameters.keys()].filter((row) => !Object.hasOwn(fixed, this.parameters[row].name));
    const times = holdCurve ? [] : stepTimes(template);
    const firstStep = this.parameters.length - times.length;
    this.unseen = free.filter((row) => times[row - firstStep - 1] >= lastExpiry);
    this.coordinates = free
      .filter((row) => !this.unseen.includes(row))
      .map((row) => {
        const { name, min, max, logScale, rangeGiven } = this.parameters[row];
        if (rangeGiven) return { row, min: 0, max: 1, isLog: false, rangeGiven };
        if (template.kind === 'adjusted' && row >= firstStep)
          return { row, ...STEP_LEVELS, isLog: false, step: row - firstStep };
        if (name === 'beta1') return { row, min: LEVEL.min, max: LEVEL.max, isLog: false, base: row - 1 };
        const least = name === 'beta0' ? Math.max(min, min - (fixed.beta1 ?? 0)) : min;
        if (template.kind === 'adjusted' && name.startsWith('tau'))
          return { row, min: LEAST_BACKBONE_TAU, max, isLog: true };
        // Total variance is linear in the levels, so they stay on a linear scale.
        return { row, min: least, max, isLog: !!logScale && min > 0 && (row < first || name.startsWith('tau')) };
      });
    this.beforeSteps = this.coordinates.filter(({ row }) => row < firstStep).length;
    this.strides = this.coordinates.map(({ row, isLog }) => {
      const isBackbone = template.kind === 'adjusted' && row >= first && row < firstStep;
      return isBackbone ? (isLog ? 1 : totalVariance(template, 1)) : (this.parameters[row].leeway ?? Infinity);
    });
    this.lower = this.coordinates.map(({ min, isLog }) => (isLog ? Math.log(min) : min));
    this.upper = this.coordinates.map(({ max, isLog }) => (isLog ? Math.log(max) : max));
  }

  get size(): number {
    return this.coordinates.length;
  }

  get fitsCurve(): boolean {
    return this.coordinates.some(({ row }) => row >= this.model.parameters.length);
  }

  /** The values of `parameters`. */
  values({ params, curve }: Point): number[] {
    const all = [...this.model.parameters.map(({ name }) => params[name]), ...coefficients(curve)];
    return all.slice(0, this.parameters.length);
  }

  /** The nearest coordinates to a starting point. */
  encode(start: Point): Float64Array {
    const values = this.values(start);
    const means = backboneMeans(start.curve);
    return Float64Array.from(this.coordinates, ({ row, min, max, isLog, base, rangeGiven, step }) => {
      let given = values[row];
      if (base !== undefined) given += values[base];
      if (step !== undefined) given *= means[step];
      if (rangeGiven) {
        const [low, high] = rangeGiven(start.params);
        given = (given - low) / (high - low || 1);
      }
      const value = Math.min(max, Math.max(min, given));
      return isLog ? Math.log(value) : value;
    });
  }

  decode(x: Float64Array): Point {
    const { model, template } = this;
    const values = this.parameters.map(({ name }) => this.fixed[name]);
    this.coordinates.forEach(({ row, min, max, isLog, base }, i) => {
      // A bound is given exactly, not as the exponential of its logarithm.
      const value = x[i] <= this.lower[i] ? min : x[i] >= this.upper[i] ? max : isLog ? Math.exp(x[i]) : x[i];
      values[row] = value - (base === undefined ? 0 : values[base]);
    });
    if (template.kind === 'adjusted') {
      const means = backboneMeans(withCoefficients(template, values.slice(model.parameters.length)));
      for (const { row, step } of this.coordinates.slice(this.beforeSteps)) values[row] /= means[step!];
    }
    for (const row of this.unseen) values[row] = values[row - 1];
    const params: Record<string, number> = {};
    model.parameters.forEach(({ name, rangeGiven }, row) => {
      const range = name in this.fixed ? undefined : rangeGiven?.(params);
      params[name] = range ? Math.min(range[1], range[0] + values[row] * (range[1] - range[0])) : values[row];
    });
    const fitted = values.slice(model.parameters.length);
    return { params, curve: this.curveAt(params, this.holdCurve ? template : withCoefficients(template, fitted)) };
  }

  /** Whether the curve moves with the model's parameters. */
  get derivesCurve(): boolean {
    return !takesCurve(this.model) || (this.holdCurve && !!this.model.diffusion);
  }

  /** The model's curve at these parameters. A held one is that of the variance swaps, which hold the jumps' variance too. */
  curveAt(params: Params, curve: Curve): Curve {
    if (!this.holdCurve || !this.model.diffusion) return curveFor(this.model, params, curve);
    const ofJumps = logContractRate(jumpsIn(params));
    const left = coefficients(this.template).map((level) => Math.max(level - ofJumps, LEAST_DIFFUSION * level));
    return withCoefficients(this.template, left);
  }

  /** The point a small `step` along one coordinate, inwards from a bound, for finite differences. */
  bump(x: Float64Array, coordinate: number, share: number): { point: Point; step: number } {
    const size = share * (Math.abs(x[coordinate]) + 0.01);
    const step = x[coordinate] + size < this.upper[coordinate] ? size : -size;
    return { point: this.decode(x.with(coordinate, x[coordinate] + step)), step };
  }

  private checkFixed(): void {
    for (const [name, value] of Object.entries(this.fixed)) {
      const parameter = this.parameters.find((candidate) => candidate.name === name);
      if (!parameter) {
        const names = this.parameters.map((known) => known.name).join(', ');
        throw new InputError('unknown-parameter', `cannot hold "${name}": this fit's parameters are ${names}`);
      }
      checkParameter({ ...parameter, defined: undefined }, value);
    }
  }
}
