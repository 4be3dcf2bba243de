import { adjustmentTimes } from '../../calibration/terms/adjustments';
import { fitsVix } from '../../calibration/vix/joint';
import type { CalibrationOptions } from '../../calibration/types';
import { stepTimes } from '../../curves/curve';
import { PARAMETRIC_PARAMETERS } from '../../curves/parameters';
import { clockRecord } from '../../market/clock';
import { eventDates, findEvents } from '../../market/events';
import { JUMP_PARAMETERS } from '../../models/jumps/parameters';
import type { Parameter, Params } from '../../math/parameter';
import { takesCurve } from '../../models/own-curve';
import { modelById, switchJumps } from '../../models/registry';
import type { Surface } from '../../market/surface';
import { curveParametersOf, parametersOf, type Setting, valuesOf } from '../../models/setting';
import { listed } from '../format';
import type { Method, Workspace } from './workspace';

/** The method as `calibrate` takes it, without the choices that the model does not offer. */
export function optionsOf({ model, curve, weights, pricer }: Method): CalibrationOptions {
  const definition = modelById(model);
  return {
    weights,
    curve: takesCurve(definition) ? curve : undefined,
    pricer: definition.cumulant ? pricer : 'network',
  };
}

const isSameFamily = (a: string, b: string): boolean => switchJumps(a, false) === switchJumps(b, false);

/** The fits that the next one could be anchored to: those of its model, with jumps or without. */
export function anchorsOf({
  method,
  previousFit,
  pinned,
}: Pick<Workspace, 'method' | 'previousFit' | 'pinned'>): Partial<Record<'previous' | 'pinned', Setting>> {
  const offered = Object.entries({ previous: previousFit, pinned });
  return Object.fromEntries(offered.filter(([, setting]) => setting && isSameFamily(setting.model, method.model)));
}

/** All that the next fit takes from the workspace, but for the locks. */
export function fitOptionsOf(workspace: Workspace, method = workspace.method): CalibrationOptions {
  const anchor = workspace.anchorTo && anchorsOf({ ...workspace, method })[workspace.anchorTo];
  const { market, vixWeight, clock } = workspace;
  const isJoint = market.vix && fitsVix(modelById(method.model));
  return {
    ...optionsOf(method),
    ...(isJoint && { vix: market.vix.surface, vixWeight, clock: clockRecord(market.surface, clock) }),
    eventDates: eventDates(workspace.clock),
    anchor: anchor && { params: anchor.params, curve: anchor.curve },
  };
}

/** The parameters of the sliders' curve that would mean the same in the next fit. */
function carriedCurveParameters({ setting, method, fit, clock }: Workspace, surface: Surface): readonly Parameter[] {
  if (![method, setting].every(({ model }) => takesCurve(modelById(model)))) return [];
  const { curve } = setting;
  const all = curveParametersOf(setting);
  const expiries = surface.slices.map(({ T }) => T);
  if ('beta0' in curve) {
    const times = method.curve === 'adjusted' ? adjustmentTimes(expiries, findEvents(surface, eventDates(clock))) : [];
    if (method.curve === 'adjusted' && stepTimes(curve).join() === times.join()) return all;
    return ['adjusted', 'parametric'].includes(method.curve) ? PARAMETRIC_PARAMETERS : [];
  }
  if (curve.kind === 'flat') return method.curve === 'flat' ? all : [];
  if (method.curve === 'piecewise') return fit?.method.curve === 'piecewise' ? all : [];
  return method.curve === 'per-expiry' && curve.times.join() === expiries.join() ? all : [];
}

/** These mean the same in every model that has them. Others, such as η, share only their letter. */
const SHARED_PARAMETERS = ['H', 'rho', ...JUMP_PARAMETERS.map(({ name }) => name)];

/** The parameters of the next fit's model that stand for one of the sliders'. */
function matchingParameters({ setting, method }: Workspace): readonly Parameter[] {
  const { parameters } = modelById(method.model);
  const isShared = (name: string): boolean =>
    isSameFamily(setting.model, method.model) || SHARED_PARAMETERS.includes(name);
  return parameters.filter(({ name }) => isShared(name) && name in setting.params);
}

/** The values of those of the named parameters that the next fit can hold. */
export function heldValues(workspace: Workspace, surface: Surface, names: readonly string[]): Params {
  const { setting, method } = workspace;
  const allows = ({ name, min, max }: Parameter): boolean =>
    setting.model === method.model || (setting.params[name] >= min && setting.params[name] <= max);
  const holdable = [...matchingParameters(workspace).filter(allows), ...carriedCurveParameters(workspace, surface)].map(
    ({ name }) => name,
  );
  return valuesOf(
    setting,
    holdable.filter((name) => names.includes(name)),
  );
}

/** Says why the locks that are not among `held` cannot be kept. It is empty where all are. */
export function describeReleased(workspace: Workspace, held: Params): string {
  const { setting, locks, method } = workspace;
  const released = parametersOf(setting).filter(({ name }) => locks.includes(name) && !(name in held));
  const outside = matchingParameters(workspace).filter(({ name }) => released.some((lock) => lock.name === name));
  const absent = released.filter(({ name }) => !outside.some((parameter) => parameter.name === name));
  const { label } = modelById(method.model);
  return [
    ...outside.map(({ symbol, min, max }) => `Unlocked ${symbol}, which ${label} takes only from ${min} to ${max}.`),
    ...(absent.length > 0
      ? [`Unlocked ${listed(absent.map(({ symbol }) => symbol))}: no parameter of this fit means the same.`]
      : []),
  ].join(' ');
}
