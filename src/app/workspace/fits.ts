/**
 * Each snapshot's fit follows from its own quotes and the workspace's settings, and never from the way there. A fit
 * records those inputs, and holds while they stay the same.
 */
import { least } from 'd3-array';
import type { RatioTarget } from '../../calibration/terms/ratio-term';
import type { CalibrationOptions } from '../../calibration/types';
import { InputError } from '../../errors';
import { daysTo, type Limits } from '../../market/limits';
import { type Market, quoteCount } from '../../market/surface';
import { isVix, NEEDS_INDEX } from '../../market/vix';
import type { Params } from '../../math/parameter';
import { takesCurve } from '../../models/own-curve';
import { modelById } from '../../models/registry';
import { parametersOf, type Setting, settingOf, valuesOf } from '../../models/setting';
import { countExclusions, type Exclusions } from '../../timeline/exclusions';
import { clockOf, fitOptionsFrom, instantOf, quotesInFit } from '../../timeline/snapshot';
import { indexBefore } from '../../timeline/timeline';
import { heldValues, isSameFamily } from './held';
import { type FitReport, type Method, withSnapshot, type WorkSnapshot, type Workspace } from './workspace';

export const isOneExpiry = ({ minDays, maxDays }: Limits): boolean => minDays !== undefined && minDays === maxDays;

/** Limits that allow a single term stand for the expiry nearest to it, since no other day has one of that very term. */
export function limitsOn({ slices }: Market, range: Limits): Limits {
  const nearest = isOneExpiry(range) && least(slices, ({ T }) => Math.abs(daysTo(T) - range.minDays!));
  return nearest ? { ...range, minDays: daysTo(nearest.T), maxDays: daysTo(nearest.T) } : range;
}

/** The method as `calibrate` takes it, without the choices that the model does not offer. */
export function optionsOf({ model, curve, weights, pricer }: Method): CalibrationOptions {
  const definition = modelById(model);
  return {
    weights,
    curve: takesCurve(definition) ? curve : undefined,
    pricer: definition.cumulant ? pricer : 'network',
  };
}

const exclusionsText = (exclusions: Exclusions): unknown =>
  countExclusions(exclusions) > 0 && [
    exclusions.excluded?.flatMap((strikes, i) => (strikes.length > 0 ? [i, strikes] : [])),
    exclusions.excludedExpiries,
  ];

/** Sorted, since reading a saved file may put an object's fields in another order. */
const entriesOf = (values: object): unknown[] =>
  Object.entries(values)
    .filter(([, value]) => value !== undefined)
    .sort(([a], [b]) => (a < b ? -1 : 1));

/** What a snapshot's fit is held to. Ratios that were realised later would look ahead. */
export const ratiosFor = ({ heldRatios }: Workspace, snapshot: WorkSnapshot): readonly RatioTarget[] | undefined =>
  heldRatios && instantOf(snapshot) >= heldRatios.since ? heldRatios.targets : undefined;

function inputsWriter(workspace: Workspace, fixed: Params): (snapshot: WorkSnapshot, anchor?: Setting) => string {
  const { method, range, clock, vixWeight = 1 } = workspace;
  const events = clock.events.map(entriesOf);
  const shared = JSON.stringify([[method, range, fixed].map(entriesOf), clock.trading, clock.weekendWeight, events]);
  return (snapshot, anchor) => {
    const { vix, quoteDate } = snapshot;
    const ofVix = vix && [vixWeight, quoteCount(vix.market), vix.market.slices[0].forward, exclusionsText(vix)];
    const ofAnchor = anchor && [anchor.params, anchor.curve].map(entriesOf);
    const ofRatios = ratiosFor(workspace, snapshot)?.map(entriesOf) ?? [];
    return shared + JSON.stringify([exclusionsText(snapshot), quoteDate, ofVix, ofAnchor, ...ofRatios]);
  };
}

/** How a snapshot stands under the present settings. With neither a fit nor a problem, it is still to be fitted. */
export interface Standing {
  readonly fit?: FitReport;
  readonly problem?: string;
  readonly anchor?: Setting;
  /** Whether it is anchored to a snapshot that must be fitted first. */
  readonly isWaiting: boolean;
}

export const isPending = ({ fit, problem }: Standing): boolean => !fit && !problem;

const ONLY_OUTLINE = 'Only the marks of this day were saved. Drop its file again to fit it.';

const whyNoFit = ({ market, isOutline }: WorkSnapshot): string | undefined =>
  isVix(market) ? NEEDS_INDEX : isOutline ? ONLY_OUTLINE : undefined;

/** One for each snapshot. */
export function standingsOf(workspace: Workspace): Standing[] {
  const { timeline, open, fitStatus, method, locks, anchorTo, pinned } = workspace;
  const inputsOf = inputsWriter(workspace, heldValues(workspace, locks));
  const ofModel = (setting?: Setting): Setting | undefined =>
    setting && isSameFamily(setting.model, method.model) ? setting : undefined;
  const standings: Standing[] = [];
  for (const [index, snapshot] of timeline.entries()) {
    const before = anchorTo === 'previous' ? indexBefore(timeline, index) : -1;
    const earlier: Standing | undefined = standings[before];
    const outlined = timeline[before]?.isOutline ? timeline[before].setting : undefined;
    const anchor = ofModel(anchorTo === 'pinned' ? pinned : (earlier?.fit ?? outlined ?? earlier?.anchor));
    const isWaiting = !!earlier && isPending(earlier);
    const { fit, fitFault } = snapshot;
    const inputs = isWaiting ? '' : inputsOf(snapshot, anchor);
    const holds = (index === open && fitStatus === 'current') || fit?.inputs === inputs;
    const problem = whyNoFit(snapshot) ?? (fitFault?.inputs === inputs ? fitFault.problem : undefined);
    standings.push(holds && fit ? { fit, anchor, isWaiting } : { problem, anchor, isWaiting });
  }
  return standings;
}

/** All that a worker needs for one snapshot's fit. */
export interface FitTask {
  readonly surface: Market;
  readonly options: CalibrationOptions & { readonly fixed: Params };
  /** What an earlier wide search found, to start from as well. */
  readonly alsoFrom?: Setting;
  /** What the result is recorded with. */
  readonly record: Pick<FitReport, 'method' | 'anchorTo' | 'searched'> & { readonly inputs: string };
}

/** Throws an InputError where there is nothing to fit. Locks on a curve's steps hold only for the open snapshot. */
export function fitTask(
  workspace: Workspace,
  index = workspace.open,
  { anchor } = standingsOf(workspace)[index],
): FitTask {
  const { timeline, open, method, range, locks, anchorTo, vixWeight } = workspace;
  const snapshot = timeline[index];
  const fault = whyNoFit(snapshot);
  if (fault) throw new InputError('no-fit', fault);
  const clock = clockOf(snapshot, workspace.clock);
  const surface = quotesInFit(snapshot, limitsOn(snapshot.market, range), clock);
  const fixed = heldValues(workspace, locks, index === open ? surface : undefined);
  const own = fitOptionsFrom(snapshot, modelById(method.model), clock);
  const last = snapshot.fit;
  const searched = (last?.searched && last.model === method.model && last.method.curve === method.curve) || undefined;
  return {
    surface,
    options: {
      ...optionsOf(method),
      ...own,
      ...(own.vix && { vixWeight }),
      anchor: anchor && { params: anchor.params, curve: anchor.curve },
      ratios: ratiosFor(workspace, snapshot),
      fixed,
    },
    alsoFrom: searched && settingOf(last!),
    record: { method, anchorTo, searched, inputs: inputsWriter(workspace, fixed)(snapshot, anchor) },
  };
}

/** The inputs of a snapshot's fit, even where there is nothing to fit. */
export const inputsOf = (workspace: Workspace, index: number, { anchor } = standingsOf(workspace)[index]): string =>
  inputsWriter(workspace, heldValues(workspace, workspace.locks))(workspace.timeline[index], anchor);

/** The same with the locked parameters at a fit's own values, which the sliders may have left since. */
export function inputsOfFit(workspace: Workspace, index: number, fit: FitReport): string {
  const held = parametersOf(fit).filter(({ name }) => workspace.locks.includes(name) && !(name in fit.standardErrors));
  const fixed = valuesOf(
    fit,
    held.map(({ name }) => name),
  );
  return inputsWriter(workspace, fixed)(workspace.timeline[index], standingsOf(workspace)[index].anchor);
}

/** The open snapshot with this fit, and the sliders at it. */
export function withFit(workspace: Workspace, fit: FitReport): Workspace {
  return { ...withSnapshot(workspace, { fit }), setting: settingOf(fit), fitStatus: 'current' };
}
