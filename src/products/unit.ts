/** One unit of a product as it stands: what it has paid, whether it has ended, and what is left of it. */
import { type Column, type Corridor, expiryOf, type Paths, type Payoff } from '../paths/payoff';
import type { End, State, WholePayoff } from './product';
import { productOf, type ProductTerms, termOf } from './registry';

export interface Unit<Terms extends ProductTerms = ProductTerms> {
  readonly terms: Terms;
  readonly state: State;
}

export const NO_PAST: State = { fixings: [] };

export const wholePayoffOf = (terms: ProductTerms): WholePayoff | undefined => productOf(terms).payoff?.(terms);

export const isOutside = ({ lower = -Infinity, upper = Infinity }: Corridor, low: number, high = low): boolean =>
  low <= lower || high >= upper;

export function endOf({ terms, state }: Unit): End | undefined {
  const T = termOf(terms);
  return productOf(terms).earlyEnd?.(terms, state) ?? (T > 0 ? undefined : { T, how: 'expired' });
}

/** All that it has paid up to a time that has come. It is NaN where that rests on a fixing that is not known. */
export function paidBy(unit: Unit, time = 0): number {
  const { fixings, touched, realised } = unit.state;
  const payoff = fixings.length > 0 || touched !== undefined ? wholePayoffOf(unit.terms) : undefined;
  if (!payoff) return 0;
  const until = Math.min(time, endOf(unit)?.T ?? 0);
  const touch = touched === undefined ? 0 : 1;
  const payments = new Float64Array(1);
  // The past is one path, on which only the payments that have fallen due count.
  const past: Paths = {
    spots: payoff.times.map((each, i) => Float64Array.of(each <= until ? fixings[i] : 1)),
    discounts: payoff.times.map((each) => (each <= until ? 1 : 0)),
    survivals: Float64Array.of(1 - touch),
    touches: Float64Array.of(touch),
    variances: Float64Array.of(realised?.variance ?? (until < expiryOf(payoff) ? 0 : NaN)),
  };
  payoff.pay(past, payments);
  return payments[0];
}

/** The terms with their times counted from later on. */
function termsAfter(terms: ProductTerms, elapsed: number): ProductTerms {
  const { fields } = productOf(terms);
  const entries = Object.entries(terms).map(([name, value]) => {
    if (fields[name]?.holds === 'times') return [name, value.map((time: number) => time - elapsed)];
    return [name, fields[name]?.holds === 'time' ? value - elapsed : value];
  });
  return Object.fromEntries(entries);
}

/** The unit after the spot has moved to a level at once, and has stood there while some time passed. */
export function afterMove(unit: Unit, spot: number, elapsed: number): Unit {
  const payoff = wholePayoffOf(unit.terms);
  if (!payoff) return unit;
  const { times, corridor, watchTimes, varianceFrom = Infinity } = payoff;
  const { fixings, touched, realised } = unit.state;
  const nextWatch = watchTimes ? watchTimes.find((time) => time > 0) : 0;
  const isTouch = corridor && isOutside(corridor, spot) && nextWatch! <= elapsed;
  const touch = touched ?? (isTouch ? nextWatch : undefined);
  const variance = realised ? realised.variance + Math.log(spot / realised.close) ** 2 : 0;
  return {
    terms: elapsed > 0 ? termsAfter(unit.terms, elapsed) : unit.terms,
    state: {
      fixings: times.filter((time) => time <= elapsed).map((_, i) => fixings[i] ?? spot),
      touched: touch === undefined ? undefined : touch - elapsed,
      realised: varianceFrom <= elapsed ? { variance, close: spot } : undefined,
    },
  };
}

/** The survivals and touches of a corridor that is watched only at the times of these paths. */
function watchedOnDates(corridor: Corridor, { spots, discounts, blurs }: Paths, dates: number): Partial<Paths> {
  const { lower = -Infinity, upper = Infinity } = corridor;
  const survivals = new Float64Array(spots[0].length).fill(1);
  const touches = new Float64Array(survivals.length);
  for (let date = 0; date < dates; date++) {
    const slope = 0.5 / ((blurs?.[date] || 1e-12) * (corridor.lower ?? upper));
    for (let i = 0; i < survivals.length; i++) {
      const room = Math.min(spots[date][i] - lower, upper - spots[date][i]);
      const touch = survivals[i] * Math.min(1, Math.max(0, 0.5 - slope * room));
      touches[i] += discounts[date] * touch;
      survivals[i] -= touch;
    }
  }
  return { survivals, touches };
}

/** What is left of a unit that has not ended: a payoff whose times all lie ahead. `onPaths` is shown its whole paths. */
export function payoffLeft({ terms, state }: Unit, spot: number, onPaths?: (paths: Paths) => void): Payoff {
  const whole = wholePayoffOf(terms)!;
  const { fixings, realised } = state;
  const corridor = state.touched === undefined ? whole.corridor : undefined;
  const ahead = whole.times.slice(fixings.length);
  const watchTimes = corridor && whole.watchTimes?.filter((time) => time > 0);
  const times = watchTimes ? [...new Set([...watchTimes, ...ahead])] : ahead;
  const varianceSoFar = realised ? realised.variance + Math.log(spot / realised.close) ** 2 : 0;
  return {
    times,
    corridor: watchTimes ? undefined : corridor,
    paysAtTouch: whole.paysAtTouch,
    varianceFrom: whole.varianceFrom && Math.max(0, whole.varianceFrom),
    kinks: whole.kinks,
    pay(paths, payments) {
      const constant = (value: number): Column => new Float64Array(payments.length).fill(value);
      const withPast = <T>(past: (fixing: number) => T, future: readonly T[]): T[] => [
        ...fixings.map(past),
        ...future.slice(-ahead.length),
      ];
      const wholePaths: Paths = {
        ...paths,
        ...(watchTimes && watchedOnDates(corridor, paths, watchTimes.length)),
        ...(state.touched !== undefined && { survivals: constant(0), touches: constant(0) }),
        spots: withPast(constant, paths.spots),
        // What fell due in the past is no part of the value.
        discounts: withPast(() => 0, paths.discounts),
        blurs: paths.blurs && withPast(() => 0, paths.blurs),
        variances: varianceSoFar ? paths.variances.map((variance) => variance + varianceSoFar) : paths.variances,
      };
      onPaths?.(wholePaths);
      whole.pay(wholePaths, payments);
    },
  };
}
