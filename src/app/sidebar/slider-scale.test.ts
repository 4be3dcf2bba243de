import { expect, test } from 'vitest';
import { PARAMETRIC_PARAMETERS } from '../../curves/parameters';
import { SLIDER_STEPS, sliderScale, valueAt } from './slider-scale';

/** A slider is about 140 pixels wide. */
const PIXEL = SLIDER_STEPS / 140;

test.each([0.012, 0.5])('a pixel from the fit moves a curve’s variance by under 1%% of a market’s %f', (variance) => {
  for (const parameter of PARAMETRIC_PARAMETERS.slice(0, 3)) {
    const fitted = parameter.min < 0 ? -0.6 * variance : variance;
    const scale = sliderScale(parameter, { fitted, variance });
    expect(valueAt(scale, scale(fitted) + PIXEL) - fitted).toBeLessThan(0.01 * variance);
    expect(valueAt(scale, SLIDER_STEPS)).toBeGreaterThan(fitted + 4 * variance);
    expect(valueAt(scale, 0)).toBeGreaterThanOrEqual(parameter.min);
  }
});
