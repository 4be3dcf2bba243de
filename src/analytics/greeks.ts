import { blackValue, normalCdf, normalDensity } from '../math/black';
import type { Carry } from '../market/carry';
import type { VolPricer } from '../surface/vol-surface';

export interface EuropeanOption extends Carry {
  readonly type: 'call' | 'put';
  readonly strike: number;
  /** Years to expiry. */
  readonly T: number;
}

/** Discounted, in the strike's currency. Deltas and gammas are in the forward. */
export interface Greeks {
  readonly vol: number;
  readonly premium: number;
  /** With the strike's vol held. */
  readonly blackDelta: number;
  readonly blackGamma: number;
  /** With the smile held in K/F, so that it moves with the forward, as it does in a model whose variance is held. */
  readonly modelDelta: number;
  readonly modelGamma: number;
  /** Per unit of vol. */
  readonly vega: number;
  /** Per year, with the forward, the vol and the discount factor held. */
  readonly theta: number;
}

export function premium({ type, strike, T, forward, discount }: EuropeanOption, vol: number): number {
  return discount * blackValue(type, strike, forward, vol * Math.sqrt(T));
}

/** The step of the differences in strike, in deviations. It is far above a pricer's rounding, and far below the width of any bend in a smile. */
const STRIKE_STEP = 0.01;

export async function greeks(price: VolPricer, option: EuropeanOption): Promise<Greeks> {
  const { type, strike, T, forward, discount } = option;
  const k = Math.log(strike / forward);
  const [[guess]] = await price([{ T, logMoneyness: Float64Array.of(k) }]);
  const step = STRIKE_STEP * (guess || 0) * Math.sqrt(T);
  const [[below, vol, above]] = await price([{ T, logMoneyness: Float64Array.of(k - step, k, k + step) }]);
  const slope = (above - below) / (2 * step);
  const curvature = (above - 2 * vol + below) / step ** 2;

  const deviation = vol * Math.sqrt(T);
  const d1 = deviation / 2 - k / deviation;
  const d2 = d1 - deviation;
  const blackDelta = discount * (type === 'call' ? normalCdf(d1) : -normalCdf(-d1));
  const blackGamma = (discount * normalDensity(d1)) / (forward * deviation);
  const vega = discount * forward * normalDensity(d1) * Math.sqrt(T);
  const smileGamma = (2 * d2 * slope) / deviation + (d1 * d2 * slope ** 2) / vol + slope + curvature;
  return {
    vol,
    premium: premium(option, vol),
    blackDelta,
    blackGamma,
    modelDelta: blackDelta - (vega * slope) / forward,
    modelGamma: blackGamma + (vega * smileGamma) / forward ** 2,
    vega,
    theta: (-vega * vol) / (2 * T),
  };
}

export interface Scenario {
  /** The forward's relative move: −0.05 is a fall of 5%. */
  readonly shift: number;
  readonly forward: number;
  /** With the smile moving along with the forward, as it does in the model. */
  readonly vol: number;
  readonly premium: number;
  /** With the strike's vol held instead. */
  readonly stickyStrikePremium: number;
}

/** The option after an instant move of the spot, with everything else held. */
export async function spotScenarios(
  price: VolPricer,
  option: EuropeanOption,
  shifts: readonly number[],
): Promise<Scenario[]> {
  const logMoneyness = Float64Array.from([0, ...shifts], (shift) =>
    Math.log(option.strike / (option.forward * (1 + shift))),
  );
  const [[today, ...vols]] = await price([{ T: option.T, logMoneyness }]);
  return shifts.map((shift, i) => {
    const moved = { ...option, forward: option.forward * (1 + shift) };
    return {
      shift,
      forward: moved.forward,
      vol: vols[i],
      premium: premium(moved, vols[i]),
      stickyStrikePremium: premium(moved, today),
    };
  });
}
