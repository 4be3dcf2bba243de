/** Structured notes, on a notional of 1. */
import type { Paths } from '../paths/payoff';
import { type Fixed, FIXING_TIMES, FIXINGS, positivePart, REFERENCE } from './fields';
import type { Product, Wording } from './product';

interface Note extends Fixed {
  readonly times: readonly number[];
  /** The spot when the note began. The default is 1, the spot of a model by itself. */
  readonly reference?: number;
}

export interface Cliquet extends Note, Record<'localFloor' | 'localCap' | 'globalFloor', number> {
  readonly kind: 'cliquet';
}

export const cliquet: Product<Cliquet> = {
  kind: 'cliquet',
  label: 'Cliquet',
  family: 'exotic',
  pays: 'The sum of each period’s return between its floor and cap, and at least the global floor.',
  fields: {
    localFloor: { holds: 'number', label: 'Local floor', usual: '-3%' },
    localCap: { holds: 'number', label: 'Local cap', usual: '3%' },
    globalFloor: { holds: 'number', label: 'Global floor', usual: '0%' },
    reference: REFERENCE,
    times: FIXING_TIMES,
    fixings: FIXINGS,
  },
  faultOf: ({ localFloor, localCap }) => localCap < localFloor && ['localCap', 'it lies below the local floor'],
  describe: ({ times, reference = 1, localFloor, localCap, globalFloor }, say) =>
    `From ${say.level(reference)}, adds up the returns to ${say.dates(times)}, each held between ${say.percent(localFloor)} and ${say.percent(localCap)}. Pays that sum at the end, and at least ${say.percent(globalFloor)}.`,
  payoff: ({ times, reference = 1, localFloor, localCap, globalFloor }) => ({
    times,
    resets: true,
    pay({ spots, discounts }, payments) {
      spots.forEach((ends, period) => {
        const starts = spots[period - 1];
        for (let i = 0; i < payments.length; i++) {
          const start = period > 0 ? starts[i] : reference;
          // A spot that has reached zero stays there, and has no return.
          const change = start > 0 ? ends[i] / start - 1 : 0;
          payments[i] += localFloor + positivePart(change - localFloor) - positivePart(change - localCap);
        }
      });
      const discount = discounts.at(-1)!;
      for (let i = 0; i < payments.length; i++) payments[i] = discount * Math.max(globalFloor, payments[i]);
    },
  }),
};

export interface Autocall extends Note {
  readonly kind: 'autocall';
  /** One for all fixings, or one for each. Without it the note is never called. */
  readonly trigger?: number | readonly number[];
  readonly coupon: number;
  readonly protection: number;
  /** With it, coupons are paid along the way, and not at the call. */
  readonly couponBarrier?: number;
  readonly memory?: 'yes' | 'no';
}

const triggersOf = ({ trigger = [] }: Autocall): readonly number[] =>
  typeof trigger === 'number' ? [trigger] : trigger;

function triggerAt(terms: Autocall, fixing: number): number {
  const triggers = triggersOf(terms);
  return triggers[triggers.length > 1 ? fixing : 0] ?? Infinity;
}

/** How much of a spot counts as at or above a level: 0 or 1, or a share where it lies within the blur of the level. */
function shareAbove(spot: number, level: number, blur: number): number {
  if (spot >= level * (1 + blur)) return 1;
  return spot < level * (1 - blur) ? 0 : (spot / level - 1 + blur) / (2 * blur);
}

/** Follows each path from fixing to fixing. Fills in the payments, and returns the share that is called at each fixing. */
function followNote(terms: Autocall, paths: Paths, payments: Float64Array): number[] {
  const { coupon, couponBarrier = Infinity, protection, reference = 1 } = terms;
  const { spots } = paths;
  const last = spots.length - 1;
  const discounts = Float64Array.from(paths.discounts);
  const blurs = Float64Array.from(spots, (_, fixing) => paths.blurs?.[fixing] ?? 0);
  const triggers = Float64Array.from(spots, (_, fixing) => triggerAt(terms, fixing));
  const couponAtCall = couponBarrier === Infinity ? coupon : 0;
  const remembered = terms.memory === 'yes' ? 1 : 0;
  const calls = new Float64Array(spots.length);
  for (let i = 0; i < payments.length; i++) {
    let alive = 1;
    let missedCoupons = 0;
    let paid = 0;
    for (let fixing = 0; fixing <= last && alive > 0; fixing++) {
      const spot = spots[fixing][i];
      const due = coupon + missedCoupons;
      const earned = couponAtCall === 0 ? shareAbove(spot, couponBarrier, blurs[fixing]) : 0;
      const called = shareAbove(spot, triggers[fixing], blurs[fixing]);
      paid += alive * discounts[fixing] * (earned * due + called * (1 + (fixing + 1) * couponAtCall));
      missedCoupons = remembered * (1 - earned) * due;
      calls[fixing] += alive * called;
      alive *= 1 - called;
    }
    const spot = spots[last][i];
    const whole = shareAbove(spot, protection, blurs[last]);
    payments[i] = paid + alive * discounts[last] * (whole + ((1 - whole) * spot) / reference);
  }
  return Array.from(calls, (called) => called / payments.length);
}

function autocallInWords(terms: Autocall, say: Wording): string {
  const { times, coupon, couponBarrier, memory, protection, reference = 1 } = terms;
  const triggers = triggersOf(terms).map((level) => say.level(level));
  const repays = couponBarrier === undefined ? `1 and ${say.percent(coupon)} for each fixing so far` : '1';
  const when = couponBarrier ? `at or above ${say.level(couponBarrier)} ` : '';
  return [
    `Fixes on ${say.dates(times)}.`,
    couponBarrier !== undefined &&
      `Each fixing ${when}pays ${say.percent(coupon)}${memory === 'yes' ? ', and any coupons that were missed' : ''}.`,
    triggers.length > 0
      ? `It is called at the first fixing at or above ${triggers.join(', then ')}, and repays ${repays}.`
      : 'It is never called.',
    `At the end it repays 1, or below ${say.level(protection)} the spot over ${say.level(reference)}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export const autocall: Product<Autocall> = {
  kind: 'autocall',
  label: 'Autocall',
  otherNames: ['autocallable', 'phoenix', 'reverse-convertible', 'step-down', 'step-down-autocall', 'phoenix-autocall'],
  family: 'exotic',
  pays: '1 and a coupon for each fixing so far, at the first fixing at or above the trigger. Failing that, 1 at the end, or below the protection the spot over its starting level. With a coupon barrier, coupons are paid along the way.',
  fields: {
    trigger: { holds: 'levels', label: 'Triggers', isOptional: true, usual: '100%' },
    coupon: { holds: 'number', label: 'Coupon a fixing', usual: '2%' },
    protection: { holds: 'level', label: 'Protection', mayBeZero: true, usual: '70%' },
    couponBarrier: { holds: 'level', label: 'Coupon barrier', isOptional: true, mayBeZero: true },
    memory: { holds: 'choice', label: 'Memory', choices: ['no', 'yes'], isOptional: true },
    reference: REFERENCE,
    times: { ...FIXING_TIMES, usual: 'quarterly' },
    fixings: FIXINGS,
  },
  faultOf(terms) {
    const { times, coupon, couponBarrier, memory } = terms;
    const { length } = triggersOf(terms);
    if (length > 1 && length !== times.length) {
      return ['trigger', `give one level, or one for each of the ${times.length} fixings, and not ${length}`];
    }
    if (Math.abs(coupon) >= 1) return ['coupon', 'it is a share of the notional, such as 0.02 or 2%'];
    if (couponBarrier !== undefined) return false;
    if (memory === 'yes') return ['couponBarrier', 'memory needs a level at which coupons are paid'];
    const isNeverPaid = length === 0 && coupon !== 0;
    return (
      isNeverPaid && ['couponBarrier', 'with no trigger the coupon needs a level, which is 0% if it is always paid']
    );
  },
  describe: autocallInWords,
  payoff: (terms) => ({
    times: terms.times,
    resets: true,
    kinks: [terms.protection],
    pay: (paths, payments) => void followNote(terms, paths, payments),
  }),
  earlyEnd(terms, { fixings }) {
    // After a fixing that is not known, nothing is.
    const first = fixings.findIndex((fixing, i) => !(fixing < triggerAt(terms, i)));
    return fixings[first] > 0 ? { T: terms.times[first], how: 'called' } : undefined;
  },
  callChances: (terms, paths) => followNote(terms, paths, new Float64Array(paths.spots[0].length)),
};
