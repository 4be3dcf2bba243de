/** Which models can be fitted to the index and the VIX together. */
import type { Model } from '../../models/model';
import { takesCurve } from '../../models/own-curve';

/** What the app and the command line take, unless told otherwise. */
export const JOINT_MODEL = 'bergomi2f+jumps';

/** The Bergomi models. */
export const fitsVix = (model: Model): boolean => !!(model.diffusion ?? model).paths && takesCurve(model);

export const cannotFitVix = ({ label }: Model): string =>
  `${label} is fitted to the index alone: only the Bergomi models are fitted to the VIX as well.`;
