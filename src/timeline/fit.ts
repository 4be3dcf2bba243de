/** A snapshot's marks and its fit. The app, the command line and the library all make them by these steps. */
import type { TenorFigures } from '../analytics/tenors';
import { calibrate } from '../calibration/calibrate';
import type { CalibrationOptions, Fit } from '../calibration/types';
import { InputError } from '../errors';
import { type ClockChoice, DEFAULT_CLOCK } from '../market/clock';
import { checkClock, type Limits } from '../market/limits';
import { isVix, NEEDS_INDEX } from '../market/vix';
import type { Marks } from '../marks/marks';
import type { Network } from '../network/network';
import { markDay } from './mark-day';
import { clockOf, fitOptionsFrom, quotesInFit, quotesInUse, type Snapshot } from './snapshot';
import { indexBefore, type Timeline } from './timeline';
import { sideBySide } from '../calibration/side-by-side';

/** A snapshot has its marks and its fit, or a problem. */
export interface Outcome {
  readonly marks?: Marks;
  /** From the marks, in calendar time. */
  readonly tenors?: readonly TenorFigures[];
  readonly fit?: Fit;
  readonly problem?: string;
}

export type FittedSnapshot = Snapshot & Outcome;

export interface TimelineOptions extends Omit<CalibrationOptions, 'vix' | 'clock' | 'eventDates'> {
  /** What the model is fitted to. The marks rest on all the quotes in use. */
  readonly limits?: Limits;
  readonly clock?: Partial<ClockChoice>;
  /** Keeps each fit near the one before, unless the quotes call for a move. */
  readonly anchored?: boolean;
}

/** The fitted model's network, and the one that shapes thin marks. */
export interface Networks {
  readonly model: Network;
  readonly shape: Network;
}

export async function fitSnapshot(networks: Networks, snapshot: Snapshot, given: TimelineOptions): Promise<Outcome> {
  const { limits = {}, clock: choice, ...options } = given;
  try {
    if (isVix(snapshot.market)) throw new InputError('needs-index', NEEDS_INDEX);
    const clock = clockOf(snapshot, { ...DEFAULT_CLOCK, ...choice });
    checkClock(snapshot.market, clock);
    const fit = await calibrate(networks.model, quotesInFit(snapshot, limits, clock), {
      ...options,
      ...fitOptionsFrom(snapshot, networks.model.model, clock),
    });
    return { fit, ...(await markDay(networks.shape, quotesInUse(snapshot), { clock })) };
  } catch (error) {
    // An InputError would lose its class between threads, so it travels as text.
    if (error instanceof InputError) return { problem: error.message };
    throw error;
  }
}

/** The fit that a snapshot is anchored to: the latest before it. */
export function anchorFor(timeline: Timeline<FittedSnapshot>, index: number): CalibrationOptions['anchor'] {
  let before = indexBefore(timeline, index);
  while (before >= 0 && !timeline[before].fit) before = indexBefore(timeline, before);
  const fit = timeline[before]?.fit;
  return fit && { params: fit.params, curve: fit.curve };
}

/** Marks and fits each snapshot. Anchored ones must wait for each other, and the rest share a GPU's passes. */
export async function fitTimeline(
  networks: Networks,
  timeline: Timeline,
  { anchored, ...options }: TimelineOptions = {},
): Promise<FittedSnapshot[]> {
  if (!anchored)
    return sideBySide(timeline, async (each) => ({ ...each, ...(await fitSnapshot(networks, each, options)) }));
  const fitted: FittedSnapshot[] = [...timeline];
  for (const [index, snapshot] of timeline.entries()) {
    const anchor = anchorFor(fitted, index) ?? options.anchor;
    fitted[index] = { ...snapshot, ...(await fitSnapshot(networks, snapshot, { ...options, anchor })) };
  }
  return fitted;
}
