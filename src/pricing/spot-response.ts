/** How a model expects implied vols to move with the spot. It turns a sticky-strike delta into the minimum-variance one. */
import { pairs, range, sort } from 'd3-array';
import { type Curve, forwardVariance, stepMeans, stepTimes, totalVariance } from '../curves/curve';
import type { Params } from '../math/parameter';
import { curveFor } from '../models/own-curve';
import type { Setting } from '../models/setting';
import type { Network } from '../network/network';
import type { VolPricer } from '../surface/vol-surface';
import { priceStrips } from './price';

/** The move in the log spot, either way. It is far above a network's rounding. */
const MOVE = 5e-4;
/** The curve moves in steps that lengthen from a few hours to forty years. */
const TIMES = range(0, 24).map((i) => 5e-4 * 1.64 ** i);
const DAY = 1 / 365;
const FOREVER = 1e15;

/** The model after the spot has moved, with its variance moved as much as it does on average along with that. */
function movedBy({ model }: Network, { params, curve: given }: Setting, move: number): [Params, Curve] {
  const { law, rho, kernel, elasticity = 0 } = model.variance(params);
  const { share = 0, ratio = 1 } = kernel.mixture ?? {};
  const curve = curveFor(model, params, given);
  const spotVol = Math.sqrt(totalVariance(curve, DAY) / DAY);
  const levelAfter = (level: number, kernelValue: number): number => {
    const perKernel = law === 'lognormal' ? (1 - share + share * ratio) / spotVol : 1 / level;
    return level * Math.exp(move * (rho * kernelValue * perKernel + elasticity));
  };
  if (model.guess) {
    const today = levelAfter(forwardVariance(curve, 0), kernel.value(0));
    return [{ ...params, ...model.guess(today, forwardVariance(curve, FOREVER)) }, curve];
  }
  const times = sort(new Set([...TIMES, ...stepTimes(curve)].map((time) => +time.toPrecision(6))));
  const kernelMeans = pairs([0, ...times], (from, to) => (kernel.integral(to) - kernel.integral(from)) / (to - from));
  const levels = stepMeans(curve, times).map((level, i) => levelAfter(level, kernelMeans[i]));
  return [params, { kind: 'piecewise', times, levels }];
}

/** Gives, in place of each vol, the expected change in that strike's vol for each unit of a small move in the log spot. */
export function spotResponse(network: Network, setting: Setting): VolPricer {
  return async (strips) => {
    const [down, up] = await Promise.all(
      [-MOVE, MOVE].map((move) => {
        const moved = strips.map(({ T, logMoneyness }) => ({ T, logMoneyness: logMoneyness.map((k) => k - move) }));
        return priceStrips(network, ...movedBy(network, setting, move), moved);
      }),
    );
    return up.map(({ vols }, i) => vols.map((vol, j) => (vol - down[i].vols[j]) / (2 * MOVE)));
  };
}
