/** Which models can be fitted to the index and the VIX together. */
import type { Model } from '../../models/model';
import { takesCurve } from '../../models/own-curve';

/** The model that fits both markets best. The app and the command line take it, unless told otherwise. */
export const JOINT_MODEL = 'pdv+jumps';

/** Those that take a curve, and whose VIX is quick enough for a fit's steps. */
export const fitsVix = (model: Model): boolean => !!(model.paths ?? model.learnedVix) && takesCurve(model);

export const cannotFitVix = ({ label }: Model): string =>
  `${label} is fitted to the index alone: only path-dependent vol and the Bergomi models are fitted to the VIX as well.`;
