/** The model's VIX on paths. */
import { mean, range } from 'd3-array';
import type { Side } from '../../market/surface';
import type { Params } from '../../math/parameter';
import { Random } from '../../math/random';
import { standardError } from '../../math/statistics';
import { type VixLaw, vixOf, type VixWindow } from '../laws/vix';
import { CELL_ENDS, massesOf, windowHistograms } from './window-variance';

/** Each batch has a polynomial of its own, so their scatter holds that error too. */
const BATCHES = 8;
const PATHS = 32_768;
const ONWARD_PATHS = 512;
/** Finer steps and a richer polynomial move an option by up to about this share of its time value. */
const BIAS = 0.005;
/** A book or a file of options asks for the same few expiries again and again. */
const MOST_KEPT = 64;

const kept = new Map<string, VixLaw>();

function simulate(params: Params, window: VixWindow, masses: readonly number[]): VixLaw {
  const variance = window.variance(window.start, window.start + window.length);
  const batches = range(BATCHES).map((index) => {
    const draw = { random: new Random(1, index), paths: PATHS, isHalved: true };
    const [{ chances, ratios }] = windowHistograms(params, window, [masses], draw, ONWARD_PATHS);
    return { chances, levels: ratios.map((ratio) => vixOf(variance * ratio + window.fromJumps)) };
  });
  const prices = (type: Side, strike: number): number[] =>
    batches.map(({ chances, levels }) => {
      const sign = type === 'call' ? 1 : -1;
      let price = 0;
      for (let bin = 0; bin < levels.length; bin++) price += chances[bin] * Math.max(0, sign * (levels[bin] - strike));
      return price;
    });
  const option: VixLaw['option'] = (type, strike) => mean(prices(type, strike))!;
  const future = option('call', 0);
  return {
    future,
    option,
    errorOf(type, strike) {
      // A future's time value is the gap by which it lies below the root of the mean variance.
      const timeValue =
        strike > 0 ? option(strike < future ? 'put' : 'call', strike) : vixOf(variance + window.fromJumps) - future;
      return Math.hypot(standardError(prices(type, strike)), BIAS * timeValue);
    },
  };
}

export function exactVix(params: Params, window: VixWindow): VixLaw {
  const masses = massesOf(window, CELL_ENDS);
  const key = JSON.stringify([params, window, masses]);
  if (!kept.has(key)) kept.set(key, simulate(params, window, masses));
  if (kept.size > MOST_KEPT) kept.delete(kept.keys().next().value!);
  return kept.get(key)!;
}
