import { scaleLinear, scaleLog, scaleSymlog } from 'd3-scale';
import type { Scale as ChartScale } from '../chart/scales';
import { EVEN_SHARE, type Parameter } from '../../math/parameter';

/** From a parameter's value to its slider's position, and back. */
interface Scale {
  (value: number): number;
  invert(position: number): number;
}

export const SLIDER_STEPS = 1000;
/** A signed variance moves evenly within this of zero, and by ratios beyond. */
const EVEN_VARIANCE = 0.01;

const VARIANCE_NAMES = /^(beta[012]|level\d*)$/;
/** In units of the market's variance: how far a variance's slider reaches from its fit, and how far it moves evenly. */
const AROUND_FIT = { reach: 8, even: 0.1 };

/** Where a curve's parameter stands in the fit, and the market's variance at the money. */
export interface Surroundings {
  readonly fitted: number;
  readonly variance: number;
}

/** It is finest at the fit, where a pixel of the whole range would be a vol point. Values beyond it can be typed. */
function scaleAround({ min, max }: Parameter, { fitted, variance }: Surroundings): Scale {
  const reach = AROUND_FIT.reach * variance;
  const offsets = scaleSymlog().constant(AROUND_FIT.even * variance);
  offsets
    .domain([Math.max(min - fitted, -reach), Math.min(max - fitted, reach)])
    .range([0, SLIDER_STEPS])
    .clamp(true);
  const invert = (position: number): number => Math.min(max, Math.max(min, fitted + offsets.invert(position)));
  return Object.assign((value: number) => offsets(value - fitted), { invert });
}

export function sliderScale(parameter: Parameter, around?: Surroundings): Scale {
  if (around && around.variance > 0 && VARIANCE_NAMES.test(parameter.name)) return scaleAround(parameter, around);
  const { min, max, logScale } = parameter;
  const even = min < -1 ? EVEN_VARIANCE : logScale && EVEN_SHARE * max;
  const scale = logScale && min > 0 ? scaleLog() : even ? scaleSymlog().constant(even) : scaleLinear();
  const whole = (scale as ChartScale).domain([min, max]).range([0, SLIDER_STEPS]).clamp(true);
  return Object.assign((value: number) => whole(value), { invert: whole.invert });
}

/** Rounded as the number box shows it, so that what is seen is what is priced. */
export const valueAt = (scale: Scale, position: number): number => +scale.invert(position).toPrecision(4);
