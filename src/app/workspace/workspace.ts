import type { Position } from '../../book/position';
import type { RatioTarget } from '../../calibration/terms/ratio-term';
import type { CalibrationOptions, Fit } from '../../calibration/types';
import type { RuleChoice } from '../../dynamics/rule';
import { type Clock, type ClockChoice, DEFAULT_CLOCK } from '../../market/clock';
import type { DailyLevel } from '../../market/levels';
import type { Limits } from '../../market/limits';
import { MODELS } from '../../models/registry';
import { sameSetting, type Setting } from '../../models/setting';
import type { QuoteOptions } from '../../quotes/options';
import { countExclusions } from '../../timeline/exclusions';
import type { Place } from '../../timeline/read';
import type { Snapshot } from '../../timeline/snapshot';
import type { Timeline } from '../../timeline/timeline';

/** The file that a snapshot was read from, with all that is needed to read it again. */
export interface Origin {
  readonly file: File;
  readonly place: Place;
  /** The user's corrections, with the options that pick this snapshot. */
  readonly options: QuoteOptions;
  /** How many of its quotes were dropped. */
  readonly dropped: number;
}

/** What to fit, and how. */
export interface Method extends Required<Pick<CalibrationOptions, 'curve' | 'weights' | 'pricer'>> {
  readonly model: string;
}

export type AnchorChoice = 'previous' | 'pinned';

export interface FitReport extends Omit<Fit, 'slices' | 'misfit'>, Partial<Pick<Fit, 'misfit'>> {
  readonly method: Method;
  readonly anchorTo?: AnchorChoice;
  /** Whether it comes from a wide search. The snapshot's next fit then starts from it as well. */
  readonly searched?: boolean;
  /** All that it was made from besides the quotes, as text. It holds while that stays the same. */
  readonly inputs?: string;
}

/** It marks the snapshots that came from a live source, and is not saved. */
export interface LiveMark {
  /** It rises with every update, across all sessions. */
  readonly serial: number;
  /** The serial of its session's first update. */
  readonly session: number;
  /** Excluded strikes that are not quoted just now, by expiry. They are excluded again when they come back. */
  readonly absent?: ReadonlyMap<string, readonly number[]>;
}

/** A snapshot with the app's work on it. */
export interface WorkSnapshot extends Snapshot {
  /** Browser storage keeps it, and a saved file does not. */
  readonly origin?: Origin;
  readonly live?: LiveMark;
  readonly fit?: FitReport;
  /** Where the sliders stood when the user left it, if that was away from its fit. */
  readonly setting?: Setting;
  /** Whether it has only its marks and its outermost quotes, which is all that format 2 kept of the day before. */
  readonly isOutline?: boolean;
  /** Why it has no marks, or no fit from these inputs, if they were tried. Neither is saved. */
  readonly marksFault?: string;
  readonly fitFault?: { readonly inputs: string; readonly problem: string };
}

/** A setting kept for comparison, with the clock that its parameters are measured on. */
export interface Pin extends Setting {
  readonly marketName: string;
  readonly quoteTime?: string;
  readonly curveChoice?: Method['curve'];
  readonly clock: Clock;
}

/** The user's work: everything that is saved, and that undo restores. All but the snapshots holds for every day. */
export interface Workspace {
  /** The place in the browser's storage that this work is saved to. Undo returns to it with the work. */
  readonly slot?: string;
  readonly timeline: Timeline<WorkSnapshot>;
  /** The index of the snapshot that the views show. */
  readonly open: number;
  /** Whether the quotes are a sample's. */
  readonly generated: boolean;
  /** What the model is fitted to. */
  readonly range: Limits;
  readonly clock: ClockChoice;
  readonly method: Method;
  /** The names of the parameters that a fit must hold. */
  readonly locks: readonly string[];
  /** What the sliders show. It starts at the open snapshot's fit, and leaves it as the user drags. */
  readonly setting: Setting;
  /** A fit that is `due` runs by itself, also after an undo or a reload. One that fails or is cancelled is `outdated`. */
  readonly fitStatus: 'current' | 'due' | 'outdated';
  readonly pinned?: Pin;
  /** What a fit's parameters stay near: the fit of the snapshot before, or the pin where it is of the same model. */
  readonly anchorTo?: AnchorChoice;
  /** Where prices, tenors, densities, local vols and exports come from. The default is the marks. */
  readonly source?: 'marks' | 'model';
  /** Whether the marks move with the model while the sliders are away from the fit. */
  readonly carryMarks?: boolean;
  readonly book?: readonly Position[];
  /** The underlying's daily levels that the user has dropped or corrected. */
  readonly levels?: readonly DailyLevel[];
  /** The share of the model's vol of vol that exotics are valued with. The default is 1. */
  readonly mixing?: number;
  /** How much the VIX's quotes count in a fit against the index's. The default is 1. */
  readonly vixWeight?: number;
  /** How vols are taken to follow the spot, in deltas and ladders. The default is `learned`. */
  readonly dynamics?: RuleChoice;
  /** The realised ratios that fits are held to, from the instant on at which they were known. */
  readonly heldRatios?: { readonly since: number; readonly targets: readonly RatioTarget[] };
}

const [DEFAULT_MODEL] = MODELS;

export const EMPTY_WORKSPACE: Workspace = {
  timeline: [{ name: '', market: { slices: [] }, notes: [] }],
  open: 0,
  generated: false,
  range: {},
  clock: DEFAULT_CLOCK,
  method: { model: DEFAULT_MODEL.id, curve: 'adjusted', weights: 'spread', pricer: 'network' },
  locks: [],
  setting: {
    model: DEFAULT_MODEL.id,
    params: Object.fromEntries(DEFAULT_MODEL.parameters.map(({ name, initial }) => [name, initial])),
    curve: { kind: 'parametric', beta0: 0.04, beta1: 0, beta2: 0, tau1: 0.5, tau2: 0.05 },
  },
  fitStatus: 'outdated',
};

export const openSnapshot = ({ timeline, open }: Workspace): WorkSnapshot => timeline[open];

export const hasQuotes = (workspace: Workspace): boolean => openSnapshot(workspace).market.slices.length > 0;

export function withSnapshot(workspace: Workspace, changes: Partial<WorkSnapshot>, index = workspace.open): Workspace {
  const { timeline } = workspace;
  return { ...workspace, timeline: timeline.with(index, { ...timeline[index], ...changes }) };
}

/** Marks are dropped when their quotes or the clock change, and are then made anew by themselves. An outline's cannot be. */
export const unmarked = (snapshot: WorkSnapshot): WorkSnapshot =>
  snapshot.isOutline ? snapshot : { ...snapshot, marks: undefined, marksFault: undefined };

export const needsMarks = ({ market, marks, marksFault }: WorkSnapshot): boolean =>
  !marks && !marksFault && market.slices.length > 0;

/** Whether the marks of one are the other's too, under the same choice of clock. */
export const haveSameQuotes = (a: Snapshot, b: Snapshot): boolean =>
  (['market', 'excluded', 'excludedExpiries', 'quoteDate'] as const).every((field) => a[field] === b[field]);

/** False only for a sample that has been looked at and no more, which opening it again brings back. */
export function holdsWork(workspace: Workspace): boolean {
  const { timeline, generated, range, clock, locks, pinned, setting, fitStatus, book = [], levels = [] } = workspace;
  const { fit } = openSnapshot(workspace);
  return (
    !generated ||
    timeline.some((snapshot) => snapshot.setting || countExclusions(snapshot) + countExclusions(snapshot.vix ?? {})) ||
    [locks, clock.events, book, levels].some(({ length }) => length > 0) ||
    hasLimits(range) ||
    clock.trading ||
    !!pinned ||
    (fit ? !sameSetting(fit, setting) : fitStatus !== 'due')
  );
}

export const hasLimits = (range: Limits): boolean => Object.values(range).some((limit) => limit !== undefined);
