import { scaleLinear, scaleLog, scaleSymlog } from 'd3-scale';
import type { Scale } from '../chart/scales';
import { EVEN_SHARE, type Parameter } from '../../math/parameter';

export const SLIDER_STEPS = 1000;
/** A signed variance moves evenly within this of zero, and by ratios beyond. */
const EVEN_VARIANCE = 0.01;

/** From a parameter's value to its slider's position. */
export function sliderScale({ min, max, logScale }: Parameter): Scale {
  const even = min < -1 ? EVEN_VARIANCE : logScale && EVEN_SHARE * max;
  const scale = logScale && min > 0 ? scaleLog() : even ? scaleSymlog().constant(even) : scaleLinear();
  return (scale as Scale).domain([min, max]).range([0, SLIDER_STEPS]).clamp(true);
}

/** Rounded as the number box shows it, so that what is seen is what is priced. */
export const valueAt = (scale: Scale, position: number): number => +scale.invert(position).toPrecision(4);
