/** The coordinates that a fit moves in, and how they map to a model's parameters and its curve. */
import { coefficients } from '../curves/averages';
import type { Curve } from '../curves/curve';
import { LEVEL } from '../curves/parameters';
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

function withCoefficients(curve: Curve, values: readonly number[]): Curve {
  if (curve.kind === 'flat') return { kind: 'flat', level: values[0] };
  if (curve.kind === 'piecewise') return { kind: 'piecewise', times: curve.times, levels: values };
  const [beta0, beta1, beta2, tau1, tau2] = values;
  return { kind: 'parametric', beta0, beta1, beta2, tau1, tau2 };
}

interface Coordinate {
  /** The index in `parameters`. */
  readonly row: number;
  readonly min: number;
  readonly max: number;
  readonly isLog: boolean;
  /** The row that this coordinate is measured from: β₁ moves as the short end β₀ + β₁, which a box keeps positive. */
  readonly base?: number;
}

export class FitSpace implements Bounds {
  /** The model's parameters, then the curve's. */
  readonly parameters: readonly Parameter[];
  readonly coordinates: readonly Coordinate[];
  readonly lower: readonly number[];
  readonly upper: readonly number[];
  /** Levels that begin after the last expiry. No quote sees them, so they continue the level before. */
  readonly unseen: readonly number[];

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
    this.unseen = free.filter((row) => template.kind === 'piecewise' && template.times[row - first - 1] >= lastExpiry);
    this.coordinates = free
      .filter((row) => !this.unseen.includes(row))
      .map((row) => {
        const { name, min, max, logScale } = this.parameters[row];
        if (name === 'beta1') return { row, min: LEVEL.min, max: LEVEL.max, isLog: false, base: row - 1 };
        const least = name === 'beta0' ? Math.max(min, min - (fixed.beta1 ?? 0)) : min;
        // Total variance is linear in the levels, so they stay on a linear scale.
        return { row, min: least, max, isLog: !!logScale && min > 0 && (row < first || name.startsWith('tau')) };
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
    return Float64Array.from(this.coordinates, ({ row, min, max, isLog, base }) => {
      const value = Math.min(max, Math.max(min, values[row] + (base === undefined ? 0 : values[base])));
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
    for (const row of this.unseen) values[row] = values[row - 1];
    const params = Object.fromEntries(model.parameters.map(({ name }, row) => [name, values[row]]));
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
    const links = this.coordinates.flatMap(({ row, isLog, base }, coordinate) => {
      const own = { row, coordinate, slope: isLog ? values[row] : 1 };
      const baseCoordinate = this.coordinates.findIndex((other) => other.row === base);
      return baseCoordinate < 0 ? own : [own, { row, coordinate: baseCoordinate, slope: -1 }];
    });
    return takesCurve(this.model) ? links : [...links, ...links.flatMap((link) => this.ownCurveLinks(point, link))];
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
