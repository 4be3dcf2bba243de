/**
 * Values the part of a payoff that calls, puts and the forward can copy at the world's own vols, and only the rest on paths.
 * That takes out noise, and holds where a shock leaves vols that no leverage can reprice.
 */
import { premium } from '../../analytics/greeks';
import { regress } from '../../math/regression';
import { meanOf } from '../../math/statistics';
import { expiryOf, type Paths, type Payoff } from '../../paths/payoff';
import { type OptionTerms, payOption } from '../../products/fields';
import { volAt, type World } from '../../products/world';

/** So many paths are enough to find the amounts. */
const SAMPLE = 512;
/** A control that varies by less than this share of the spot's deviation is too rare to be weighed, and fades out. */
const RIDGE = 0.01;

/** The forward to expiry as it stands at the first touch, or at expiry if there is none. Without jumps its mean is today's forward. */
function stoppedForwards({ spots, survivals, stops }: Paths, forward: number): Float64Array<ArrayBuffer> {
  const last = spots.at(-1)!;
  const stopped = new Float64Array(last.length);
  for (let i = 0; i < stopped.length; i++) stopped[i] = survivals[i] * last[i] + forward * stops![i];
  return stopped;
}

/** Returns a payoff that is worth the same, and whose paths all pay their controlled mean. `deviation` is the log spot's to expiry.
 * With `readsStops` the forward that stops at the barrier is a control too. It copies most of an option that starts beside one. */
export async function controlled(
  payoff: Payoff,
  world: World,
  deviation: number,
  readsStops: boolean,
): Promise<Payoff> {
  const T = expiryOf(payoff);
  const { forward } = world.carry(T);
  // A call struck at 0 is the forward.
  const controls: (OptionTerms & { mean: number })[] = [{ type: 'call', strike: 0, mean: forward }];
  for (const strike of new Set(payoff.kinks?.filter(Boolean))) {
    const type = strike < forward ? 'put' : 'call';
    const mean = premium({ type, strike, T, forward, discount: 1 }, await volAt(world, T, strike));
    if (mean >= 0) controls.push({ type, strike, mean });
  }
  const ridge = (RIDGE * deviation * forward) ** 2;
  return {
    ...payoff,
    readsStops,
    pay(paths, payments) {
      payoff.pay(paths, payments);
      const last = paths.spots.at(-1)!;
      const sample = last.subarray(0, SAMPLE);
      const columns = controls.map((control) => {
        const column = new Float64Array(sample.length);
        payOption(control, sample, 1, column);
        return column;
      });
      const stopped = readsStops ? stoppedForwards(paths, forward) : undefined;
      if (stopped) columns.push(stopped.subarray(0, SAMPLE));
      const [, ...amounts] = regress(columns, payments.subarray(0, SAMPLE), undefined, ridge).coefficients;
      let value = meanOf(payments) - (stopped ? amounts.at(-1)! * (meanOf(stopped) - forward) : 0);
      controls.forEach((control, i) => {
        payOption(control, last, 1, payments);
        value -= amounts[i] * (meanOf(payments) - control.mean);
      });
      payments.fill(value);
    },
  };
}
