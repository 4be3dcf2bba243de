import { adjustmentTimes } from '../../calibration/terms/adjustments';
import { stepTimes } from '../../curves/curve';
import { PARAMETRIC_PARAMETERS } from '../../curves/parameters';
import { eventDates, findEvents } from '../../market/events';
import { JUMP_PARAMETERS } from '../../models/jumps/parameters';
import type { Parameter, Params } from '../../math/parameter';
import { takesCurve } from '../../models/own-curve';
import { modelById, switchJumps } from '../../models/registry';
import type { Surface } from '../../market/surface';
import { curveParametersOf, parametersOf, valuesOf } from '../../models/setting';
import { listed } from '../format';
import { clockOf } from '../../timeline/snapshot';
import { openSnapshot, type Workspace } from './workspace';

export const isSameFamily = (a: string, b: string): boolean => switchJumps(a, false) === switchJumps(b, false);

/** The parameters of the sliders' curve that would mean the same in a fit of this surface, or without one, on any day. */
function carriedCurveParameters(workspace: Workspace, surface?: Surface): readonly Parameter[] {
  const { setting, method } = workspace;
  if (![method, setting].every(({ model }) => takesCurve(modelById(model)))) return [];
  const { curve } = setting;
  const all = curveParametersOf(setting);
  if (curve.kind === 'flat') return method.curve === 'flat' ? all : [];
  const backbone = 'beta0' in curve && ['adjusted', 'parametric'].includes(method.curve) ? PARAMETRIC_PARAMETERS : [];
  if (!surface) return backbone;
  const snapshot = openSnapshot(workspace);
  const expiries = surface.slices.map(({ T }) => T);
  if ('beta0' in curve) {
    if (method.curve !== 'adjusted') return backbone;
    const events = findEvents(surface, eventDates(clockOf(snapshot, workspace.clock)));
    return stepTimes(curve).join() === adjustmentTimes(expiries, events).join() ? all : backbone;
  }
  if (method.curve === 'piecewise') return snapshot.fit?.method.curve === 'piecewise' ? all : [];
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

/** The values of those of the named parameters that a fit of the open snapshot's surface can hold, or without one, of any day. */
export function heldValues(workspace: Workspace, names: readonly string[], surface?: Surface): Params {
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
