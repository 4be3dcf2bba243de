/** A model's parameters and its curve's as one list of named values, as sliders, `fixed` and flags see them. */
import { backboneOf, type Curve } from '../curves/curve';
import { coefficients, curveParameters, withCoefficients } from '../curves/parameters';
import type { Parameter, Params } from '../math/parameter';
import { refusalOf } from './check';
import { curveFor, curveParametersFor } from './own-curve';
import { modelById } from './registry';
import { type Jumps, jumpsIn } from './jumps/parameters';

/** A model with a value for each of its parameters: all that is needed to price. */
export interface Setting {
  readonly model: string;
  readonly params: Params;
  readonly curve: Curve;
}

export const settingOf = ({ model, params, curve }: Setting): Setting => ({ model, params, curve });

/** A setting as JSON has it, where jumps are a field of their own and the model is named without them. */
export function asCase<Given extends Setting>(setting: Given): Given & { readonly jumps?: Jumps } {
  const { diffusion } = modelById(setting.model);
  if (!diffusion) return setting;
  const params = Object.fromEntries(diffusion.parameters.map(({ name }) => [name, setting.params[name]]));
  return { ...setting, model: diffusion.id, params, jumps: jumpsIn(setting.params) };
}

/** A model with its own curve has none. */
export function curveParametersOf({ model, curve }: Setting): readonly Parameter[] {
  return curveParametersFor(modelById(model), curve);
}

export function parametersOf(setting: Setting): readonly Parameter[] {
  return [...modelById(setting.model).parameters, ...curveParametersOf(setting)];
}

/** Those worth a row in a table. An adjusted curve's factors are many, and belong to one day's expiries. */
export function mainParametersOf(setting: Setting): readonly Parameter[] {
  return parametersOf({ ...setting, curve: backboneOf(setting.curve) ?? setting.curve });
}

/** The model's parameters and then the curve's, with their values. */
export function namedValues(setting: Setting): { parameter: Parameter; value: number }[] {
  const { model, params, curve } = setting;
  const values = [...modelById(model).parameters.map(({ name }) => params[name]), ...coefficients(curve)];
  return parametersOf(setting).map((parameter, i) => ({ parameter, value: values[i] }));
}

const known = new WeakMap<Setting, Params>();

/** NaN for a parameter that the setting does not have. */
export function valueOf(setting: Setting, name: string): number {
  if (!known.has(setting)) {
    known.set(setting, Object.fromEntries(namedValues(setting).map(({ parameter, value }) => [parameter.name, value])));
  }
  return known.get(setting)![name] ?? NaN;
}

export function valuesOf(setting: Setting, names: readonly string[]): Params {
  return Object.fromEntries(names.map((name) => [name, valueOf(setting, name)]));
}

/**
 * A part that has none of the values keeps its identity, so that views of it need not be redrawn. A parameter that is not
 * among the values moves only as far as they narrow its range.
 */
export function withValues({ model, params, curve }: Setting, values: Params): Setting {
  const definition = modelById(model);
  const names = Object.keys(values);
  const next: Record<string, number> = { ...params };
  for (const { name, rangeGiven } of definition.parameters) {
    const [min, max] = rangeGiven?.(next) ?? [-Infinity, Infinity];
    next[name] = values[name] ?? Math.min(max, Math.max(min, params[name]));
  }
  const old = coefficients(curve);
  const nextCurve = names.every((name) => name in params)
    ? curve
    : withCoefficients(
        curve,
        curveParameters(curve).map(({ name }, i) => values[name] ?? old[i]),
      );
  const nextParams = names.some((name) => name in params) ? next : params;
  return { model, params: nextParams, curve: curveFor(definition, nextParams, nextCurve) };
}

/** Why the parameters cannot move to these values, in words, or undefined where they can. */
export function faultOf(setting: Setting, values: Params): string | undefined {
  const { model, params, curve } = withValues(setting, values);
  for (const parameter of parametersOf(setting)) {
    const { name, symbol, rangeGiven } = parameter;
    const [min, max] = rangeGiven?.(params) ?? [parameter.min, parameter.max];
    if (!(name in values) || (values[name] >= min && values[name] <= max)) continue;
    if (!rangeGiven) return `${symbol} must lie between ${min} and ${max}.`;
    return `With the others as they are, ${symbol} must lie between ${Math.ceil(1e3 * min) / 1e3} and ${Math.floor(1e3 * max) / 1e3}.`;
  }
  return refusalOf(modelById(model), params, curve);
}

export function sameSetting(a: Setting, b: Setting): boolean {
  if (a.model !== b.model || a.curve.kind !== b.curve.kind) return false;
  return parametersOf(a).every(({ name }) => valueOf(a, name) === valueOf(b, name));
}
