/** Cash dividends. The share less the value of its coming dividends is taken to be lognormal. */
import { sum } from 'd3-array';
import type { Dividend, Side } from './surface';

/** What it costs to carry the underlying to one expiry. The rate and yield are continuously compounded. */
export interface Financing {
  readonly T: number;
  readonly forward: number;
  readonly rate: number;
  /** Only for American options, which need it to know what waiting costs. It comes on top of any cash dividends. */
  readonly yield?: number;
  /** Only for American options: the cash dividends before expiry, by rising time, where there are any. */
  readonly dividends?: readonly Dividend[];
}

/** The dividends up to `T`, or undefined where there is none. */
export function paidBy(dividends: readonly Dividend[], T: number): Dividend[] | undefined {
  return dividends[0]?.T <= T ? dividends.filter((dividend) => dividend.T <= T) : undefined;
}

/** What the dividends after the time `from`, and up to `to`, are worth at `from`. */
export function dividendValue(dividends: readonly Dividend[], rate: number, from: number, to: number): number {
  return sum(dividends, ({ T, amount }) => (T > from && T <= to ? amount * Math.exp(-rate * (T - from)) : 0));
}

/** With these, a premium is good to about a hundredth of a percent of the spot. */
const STEPS = 60;
const NODES = 25;
const forwards = new Float64Array(2 * NODES + 1);
const [american, european] = [forwards.slice(), forwards.slice()];

function stepBack(values: Float64Array, up: number, down: number): void {
  for (let i = 1, below = values[0]; i < 2 * NODES; i++) {
    const here = values[i];
    values[i] = here + up * (values[i + 1] - here) + down * (below - here);
    below = here;
  }
}

/**
 * The value of early exercise, on a trinomial lattice of the forward whose steps land on each ex-dividend date. The
 * European price is taken on the same lattice, so that most of its error cancels.
 */
export function latticePremium(side: Side, strike: number, financing: Financing, vol: number): number {
  const { T, forward, rate, yield: q = 0, dividends = [] } = financing;
  const sign = side === 'call' ? 1 : -1;
  const ratio = Math.exp(vol * Math.sqrt((1.5 * T) / STEPS));
  for (let i = 0; i < forwards.length; i++) {
    forwards[i] = i === 0 ? forward * ratio ** -NODES : forwards[i - 1] * ratio;
    // The payoff's corner is rounded off over one node, or the price would jump as the vol moves nodes past the strike.
    const [gain, width] = [sign * (forwards[i] - strike), (strike * (ratio - 1)) / 2];
    american[i] = european[i] = Math.abs(gain) < width ? (gain + width) ** 2 / (4 * width) : Math.max(gain, 0);
  }

  // Values are kept as of expiry. `coming` is the value at t of the dividends from then on.
  const exercise = (t: number, coming: number) => {
    const [growth, shrinkage] = [Math.exp(rate * (T - t)), Math.exp((q - rate) * (T - t))];
    for (let i = 0; i < forwards.length; i++) {
      const gain = sign * growth * (forwards[i] * shrinkage + coming - strike);
      if (gain > american[i]) american[i] = gain;
    }
  };
  let [end, coming] = [T, 0];
  for (const { T: start, amount } of [...dividends.toReversed(), { T: 0, amount: 0 }]) {
    const steps = Math.ceil((STEPS * (end - start)) / T);
    const dt = (end - start) / steps;
    // These chances keep the forward's mean, and give it its variance.
    const up = (Math.expm1(vol * vol * dt) * ratio) / ((ratio - 1) ** 2 * (ratio + 1));
    const down = up * ratio;
    for (let step = steps - 1; step >= 0; step--) {
      stepBack(american, up, down);
      stepBack(european, up, down);
      exercise(start + step * dt, (coming *= Math.exp(-rate * dt)));
    }
    exercise((end = start), (coming += amount));
  }
  return Math.exp(-rate * T) * (american[NODES] - european[NODES]);
}
