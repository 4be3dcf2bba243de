/** Marks and a fit for each update of a live market. Each starts from its last, and afresh after a failure. */
import { type ResumableFit, resumeFit } from '../calibration/calibrate';
import type { CalibrationOptions, Fit } from '../calibration/types';
import type { Market, Surface } from '../market/surface';
import { type MarkOptions, type ResumableMarks, resumeMarks, SHAPE_MODEL } from '../marks/mark';
import type { LoadNetwork } from '../network/loader';

export type LiveMarks = Pick<ResumableMarks, 'marks' | 'isFresh'>;
export type MarksFollower = (market: Market, options: MarkOptions) => Promise<LiveMarks>;

export function marksFollower(loadNetwork: LoadNetwork): MarksFollower {
  let last: ResumableMarks | undefined;
  return async (market, options) => {
    const before = last;
    last = undefined;
    last = await resumeMarks(await loadNetwork(SHAPE_MODEL), market, options, before);
    return { marks: last.marks, isFresh: last.isFresh };
  };
}

/** `marks` are those of the same update. Another thread may still be working on them. */
export type FitFollower = (
  model: string,
  quotes: Surface,
  options: CalibrationOptions,
  marks: LiveMarks | Promise<LiveMarks>,
) => Promise<Fit>;

/** A search from scratch must lower the fit error by this share to take over, so that parameters do not flicker. */
const WORTH_A_JUMP = 0.01;

const errorOf = ({ fit }: ResumableFit): number => fit.vix?.jointError ?? fit.misfit.error;

/**
 * The marks start afresh whenever the market has moved far since they last did. The fit is then searched for afresh too,
 * so neither can drift away from what a cold start gives.
 */
export function fitFollower(loadNetwork: LoadNetwork): FitFollower {
  let last: { readonly key: string; readonly resumable: ResumableFit } | undefined;
  return async (model, quotes, options, marks) => {
    const { vix, clock, ...choices } = options;
    const key = JSON.stringify([model, choices, !!vix, !!clock]);
    const before = last?.key === key ? last.resumable : undefined;
    last = undefined;
    const network = await loadNetwork(model);
    let resumable = await resumeFit(network, quotes, options, before);
    if ((await marks).isFresh && !resumable.isFresh) {
      const fresh = await resumeFit(network, quotes, options);
      if (errorOf(fresh) < (1 - WORTH_A_JUMP) * errorOf(resumable)) resumable = fresh;
    }
    last = { key, resumable };
    return resumable.fit;
  };
}
