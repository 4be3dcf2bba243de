/** The coordinates that a fit moves in, and how they map to a model's parameters and its curve. */
import { groups } from 'd3-array';
import { type AdjustedCurve, backboneOf, type Curve, stepMeans, stepTimes, totalVariance } from '../curves/curve';
import { coefficients, LEAST_BACKBONE_TAU, LEVEL, withCoefficients } from '../curves/parameters';
import { InputError } from '../errors';
import type { Parameter, Params } from '../math/parameter';
import { checkParameter } from '../models/check';
import type { Model } from '../models/model';
import { curveFor, curveParametersFor, takesCurve } from '../models/own-curve';
import type { Bounds } from './levenberg-marquardt';

export interface Point {
  readonly params: Params;
  readonly curve: Curve;
}

/** One derivative of a model parameter or curve coefficient (`row`, in that order) in a coordinate. */
export interface Link {
  readonly row: number;
  readonly coordinate: number;
  readonly slope: number;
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

/** The backbone's mean over each step of an adjusted curve. */
const backboneMeans = (curve: Curve): number[] =>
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

  /** `template` gives the curve's kind and times, and, if the curve is held, its values too. */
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
      const [low, high] = rangeGiven?.(start.params) ?? [0, step === undefined ? 1 : 1 / means[step]];
      const given = (values[row] + (base === undefined ? 0 : values[base]) - low) / (high - low || 1);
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
      const [low, high] = rangeGiven && !(name in this.fixed) ? rangeGiven(params) : [0, 0];
      params[name] = low || high ? Math.min(high, low + values[row] * (high - low)) : values[row];
    });
    const fitted = values.slice(model.parameters.length);
    return {
      params,
      curve: curveFor(model, params, this.holdCurve ? template : withCoefficients(template, fitted)),
    };
  }

  /** The point a small `step` along one coordinate, inwards from a bound, for finite differences. */
  bump(x: Float64Array, coordinate: number, share: number): { point: Point; step: number } {
    const size = share * (Math.abs(x[coordinate]) + 0.01);
    const step = x[coordinate] + size < this.upper[coordinate] ? size : -size;
    return { point: this.decode(x.with(coordinate, x[coordinate] + step)), step };
  }

  /** The derivatives of `decode` that are not zero and that a quote can see. */
  links(point: Point): Link[] {
    const values = this.values(point);
    const links: Link[] = [];
    this.coordinates.forEach(({ row, isLog, base, rangeGiven, step }, coordinate) => {
      if (step !== undefined) return;
      if (rangeGiven) links.push(...this.rangeLinks(point.params, links, coordinate));
      else links.push({ row, coordinate, slope: isLog ? values[row] : 1 });
      const baseCoordinate = base === undefined ? -1 : this.coordinates.findIndex((other) => other.row === base);
      if (baseCoordinate >= 0) links.push({ row, coordinate: baseCoordinate, slope: -1 });
    });
    if (point.curve.kind === 'adjusted') return links.concat(this.factorLinks(point.curve, links));
    return takesCurve(this.model) ? links : [...links, ...links.flatMap((link) => this.ownCurveLinks(point, link))];
  }

  /** A parameter at a share of its open range moves with that share, and with the `earlier` ones that set the range. */
  private rangeLinks(params: Params, earlier: readonly Link[], coordinate: number): Link[] {
    const { row, rangeGiven } = this.coordinates[coordinate];
    const [low, high] = rangeGiven!(params);
    const share = (params[this.parameters[row].name] - low) / (high - low);
    const carried = earlier.flatMap((link) => {
      const { name } = this.parameters[link.row];
      const [nextLow, nextHigh] = rangeGiven!({ ...params, [name]: params[name] + 1e-7 });
      const slope = (link.slope * ((1 - share) * (nextLow - low) + share * (nextHigh - high))) / 1e-7;
      return slope ? { row, coordinate: link.coordinate, slope } : [];
    });
    return [...carried, { row, coordinate, slope: high - low }];
  }

  /** A factor rises with its step's level, and falls as the backbone rises under it. Each factor's own link comes last. */
  private factorLinks(curve: AdjustedCurve, earlier: readonly Link[]): Link[] {
    const first = this.model.parameters.length;
    const backbone = coefficients(backboneOf(curve));
    const means = backboneMeans(curve);
    const moves = groups(
      earlier.filter(({ row }) => row >= first),
      ({ coordinate }) => coordinate,
    ).map(([coordinate, own]) => {
      const moved = backbone.map((value, i) => value + 1e-7 * (own.find(({ row }) => row === first + i)?.slope ?? 0));
      return { coordinate, means: stepMeans(withCoefficients(backboneOf(curve), moved), curve.times) };
    });
    const links: Link[] = [];
    for (let coordinate = this.beforeSteps; coordinate < this.size; coordinate++) {
      const { row, step = 0 } = this.coordinates[coordinate];
      for (const move of moves) {
        links.push({
          row,
          coordinate: move.coordinate,
          slope: (curve.factors[step] * (1 - move.means[step] / means[step])) / 1e-7,
        });
      }
      links.push({ row, coordinate, slope: 1 / means[step] });
    }
    return links;
  }

  /** A model's own curve is a plain formula in its parameters, which a central difference differentiates to 1e-10. */
  private ownCurveLinks({ params, curve }: Point, { row, coordinate, slope }: Link): Link[] {
    const { name } = this.parameters[row];
    const bump = 1e-5 * Math.abs(params[name]) || 1e-5;
    const [up, down] = [bump, -bump].map((change) =>
      coefficients(curveFor(this.model, { ...params, [name]: params[name] + change }, curve)),
    );
    return up.flatMap((value, i) =>
      value === down[i]
        ? []
        : { row: this.parameters.length + i, coordinate, slope: (slope * (value - down[i])) / (2 * bump) },
    );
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
