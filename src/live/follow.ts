/** Marks and a fit for each update of a live market, each starting from the last. */
import { type ResumableFit, resumeFit } from '../calibration/calibrate';
import type { CalibrationOptions, Fit } from '../calibration/types';
import type { Market, Surface } from '../market/surface';
import { type MarkOptions, type ResumableMarks, resumeMarks } from '../marks/mark';
import type { Marks } from '../marks/marks';
import type { Networks } from '../timeline/fit';

export interface FollowOptions {
  readonly fit: CalibrationOptions;
  readonly marks: MarkOptions;
  /** The quotes that the model is fitted to, where limits or a clock make them other than the market's. */
  readonly fitted?: Surface;
}

/** It can be followed once, since the next update takes over its working space. */
export interface Followed {
  readonly marks: Marks;
  readonly fit: Fit;
  readonly last: { readonly marks: ResumableMarks; readonly fit: ResumableFit; readonly options: string };
}

/** A search from scratch must lower the fit error by this share to take over, so that parameters do not flicker. */
const WORTH_A_JUMP = 0.01;

const errorOf = ({ fit }: ResumableFit): number => fit.vix?.jointError ?? fit.misfit.error;

/**
 * The marks start afresh whenever the market has moved far since they last did. The fit is then searched for afresh too,
 * so neither can drift away from what a cold start gives.
 */
export async function follow(
  networks: Networks,
  market: Market,
  options: FollowOptions,
  before?: Followed,
): Promise<Followed> {
  const { fitted = market } = options;
  const { vix, clock, ...choices } = options.fit;
  const key = JSON.stringify([networks.model.model.id, choices, !!vix, !!clock]);
  const marks = await resumeMarks(networks.shape, market, options.marks, before?.last.marks);
  const lastFit = before?.last.options === key ? before.last.fit : undefined;
  let fit = await resumeFit(networks.model, fitted, options.fit, lastFit);
  if (marks.isFresh && !fit.isFresh) {
    const fresh = await resumeFit(networks.model, fitted, options.fit);
    if (errorOf(fresh) < (1 - WORTH_A_JUMP) * errorOf(fit)) fit = fresh;
  }
  return { marks: marks.marks, fit: fit.fit, last: { marks, fit, options: key } };
}
