import { type Clock, DEFAULT_CLOCK } from '../../market/clock';
import type { CalibrationOptions, Fit } from '../../calibration/types';
import { MODELS } from '../../models/registry';
import type { Market } from '../../market/surface';
import { sameSetting, type Setting } from '../../models/setting';
import type { MarkedDay } from '../../timeline/changes';
import type { Limits } from '../../market/limits';
import type { DailyLevel } from '../../market/levels';
import type { Marks } from '../../marks/marks';
import type { QuoteOptions } from '../../quotes/options';
import type { Position } from '../../book/position';

/** The file that quotes were read from, with all that is needed to read it again. */
export interface Origin {
  readonly file: File;
  readonly options: QuoteOptions;
  /** The day that was read, and all of the file's days. */
  readonly day?: string;
  readonly days: readonly string[];
  /** How many of the day's quotes were dropped. */
  readonly dropped: number;
}

export interface VixChain {
  readonly name: string;
  readonly surface: Market;
}

export interface NamedQuotes {
  readonly name: string;
  readonly surface: Market;
  /** What the reader assumed and dropped. */
  readonly notes: readonly string[];
  readonly generated: boolean;
  /** VIX options of the same moment, which are fitted together with these. */
  readonly vix?: VixChain;
  /** Browser storage keeps it, and a saved file does not. */
  readonly origin?: Origin;
}

/** What to fit, and how. */
export interface Method extends Required<Pick<CalibrationOptions, 'curve' | 'weights' | 'pricer'>> {
  readonly model: string;
}

export interface FitReport extends Omit<Fit, 'slices' | 'misfit'> {
  readonly method: Method;
  /** Whether it comes from a wide search. The next fit then starts from it as well. */
  readonly searched?: boolean;
}

/** A setting kept for comparison, with the clock that its parameters are measured on. */
export interface Pin extends Setting {
  readonly marketName: string;
  readonly quoteTime?: string;
  readonly curveChoice?: Method['curve'];
  readonly clock: Clock;
}

export interface NamedDay extends MarkedDay {
  readonly name: string;
  readonly vix?: Market;
}

/** The user's work: everything that is saved, and that undo restores. */
export interface Workspace {
  /** The place in the browser's storage that this work is saved to. Undo returns to it with the work. */
  readonly slot?: string;
  readonly market: NamedQuotes;
  /** The strikes excluded by hand, in step with the market's slices. */
  readonly excluded: readonly (readonly number[])[];
  /** The indices of the slices that are excluded whole. Each keeps its own excluded strikes for when it is restored. */
  readonly excludedExpiries?: readonly number[];
  readonly range: Limits;
  readonly clock: Clock;
  readonly method: Method;
  /** The names of the parameters that a fit must hold. */
  readonly locks: readonly string[];
  /** What the sliders show. It starts at the fit, and leaves it as the user drags. */
  readonly setting: Setting;
  readonly fit?: FitReport;
  /** A fit that is `due` runs by itself, also after an undo or a reload. One that fails or is cancelled is `outdated`. */
  readonly fitStatus: 'current' | 'due' | 'outdated';
  readonly pinned?: Pin;
  /** Of the quotes in use. They are dropped when those or the clock change, and then made anew by themselves. */
  readonly marks?: Marks;
  /** The day of the same underlying that was open before this one. */
  readonly previous?: NamedDay;
  /** The fit that was open then. */
  readonly previousFit?: Setting;
  /** What a fit's parameters stay near, where it is of the same model. */
  readonly anchorTo?: 'previous' | 'pinned';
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
}

const [DEFAULT_MODEL] = MODELS;

export const EMPTY_WORKSPACE: Workspace = {
  market: { name: '', surface: { slices: [] }, notes: [], generated: false },
  excluded: [],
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

export const hasQuotes = ({ market }: Workspace): boolean => market.surface.slices.length > 0;

/** The fields that decide which quotes are fitted and marked, and on which clock. */
export const QUOTE_FIELDS = ['market', 'excluded', 'excludedExpiries', 'range', 'clock'] as const;

/** Where a file names no underlying, forwards this many times apart are taken for those of two. */
const OTHER_LEVEL = 1.5;

/** Whether two sets of quotes are of different underlyings. Each sample is a market of its own. */
export function isOtherMarket(a: NamedQuotes, b: NamedQuotes): boolean {
  if (a.generated || b.generated) return a.generated !== b.generated || a.name !== b.name;
  const [first, second] = [a.surface, b.surface];
  if (first.underlying && second.underlying) return first.underlying !== second.underlying;
  return Math.abs(Math.log(first.slices[0]?.forward / second.slices[0].forward)) > Math.log(OTHER_LEVEL);
}

/** False only for a sample that has been looked at and no more, which opening it again brings back. */
export function holdsWork(workspace: Workspace): boolean {
  const { market, excluded, excludedExpiries = [], range, clock, locks, pinned, fit, setting, fitStatus } = workspace;
  return (
    !market.generated ||
    [...excluded, excludedExpiries, locks, clock.events].some(({ length }) => length > 0) ||
    hasLimits(range) ||
    clock.trading ||
    !!pinned ||
    !!workspace.book?.length ||
    (fit ? !sameSetting(fit, setting) : fitStatus !== 'due')
  );
}

export const hasLimits = (range: Limits): boolean => Object.values(range).some((limit) => limit !== undefined);
