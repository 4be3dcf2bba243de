/** Structured notes, on a notional of 1. */
import { meanOf } from '../math/statistics';
import type { Paths } from '../paths/payoff';
import { type Fixed, FIXING_TIMES, FIXINGS, positivePart, REFERENCE } from './fields';
import type { Product, Wording } from './product';

interface Note extends Fixed {
  readonly times: readonly number[];
  /** The spot when the note began. The default is 1, the spot of a model by itself. */
  readonly reference?: number;
}

interface Cliquet extends Note, Record<'localFloor' | 'localCap' | 'globalFloor', number> {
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

interface Autocall extends Note {
  readonly kind: 'autocall';
  /** One for all fixings, or one for each. Without it the note is never called. */
  readonly trigger?: number | readonly number[];
  readonly coupon: number;
  readonly protection: number;
  /** With it, coupons are paid along the way, and not at the call. */
  readonly couponBarrier?: number;
  readonly memory?: 'yes' | 'no';
}

const triggersOf = ({ trigger = [] }: Autocall): readonly number[] => [trigger].flat();

function triggerAt(terms: Autocall, fixing: number): number {
  const triggers = triggersOf(terms);
  return triggers[triggers.length > 1 ? fixing : 0] ?? Infinity;
}

/** A step from 0 below a level to 1 at it. With a blur it rises evenly from that share below the level to that share above. */
function stepAt(level: number, blur = 0): [start: number, slope: number] {
  const halfWidth = level < Infinity ? blur * level : 0;
  // Without a blur the step lies just below the level, so that a spot at the level is past it.
  return halfWidth > 0 ? [level - halfWidth, 0.5 / halfWidth] : [level * (1 - 1e-12) - 1e-300, 1e300];
}

/** How far up such a step a spot is, from 0 to 1. */
const upStep = (spot: number, start: number, slope: number): number => Math.min(1, Math.max(0, (spot - start) * slope));

/** Follows each path from fixing to fixing. Adds to the payments, and returns the share that is called at each fixing. */
function followNote(terms: Autocall, { spots, discounts, blurs }: Paths, payments: Float64Array): number[] {
  const { coupon, couponBarrier, protection, reference = 1 } = terms;
  const count = payments.length;
  const alive = new Float64Array(count).fill(1);
  const missedCoupons = new Float64Array(couponBarrier === undefined ? 0 : count);
  const remembered = terms.memory === 'yes' ? 1 : 0;
  const shares = [1];
  spots.forEach((fixings, fixing) => {
    const discount = discounts[fixing];
    if (couponBarrier !== undefined) {
      const [start, slope] = stepAt(couponBarrier, blurs?.[fixing]);
      for (let i = 0; i < count; i++) {
        const isPaid = upStep(fixings[i], start, slope);
        const due = coupon + missedCoupons[i];
        payments[i] += discount * alive[i] * isPaid * due;
        missedCoupons[i] = remembered * (1 - isPaid) * due;
      }
    }
    const repaid = discount * (couponBarrier === undefined ? 1 + (fixing + 1) * coupon : 1);
    const [start, slope] = stepAt(triggerAt(terms, fixing), blurs?.[fixing]);
    for (let i = 0; i < count; i++) {
      const called = alive[i] * upStep(fixings[i], start, slope);
      payments[i] += called * repaid;
      alive[i] -= called;
    }
    shares.push(meanOf(alive));
  });
  const last = spots.at(-1)!;
  const discount = discounts.at(-1)!;
  const [start, slope] = stepAt(protection, blurs?.at(-1));
  for (let i = 0; i < count; i++) {
    const isWhole = upStep(last[i], start, slope);
    payments[i] += discount * alive[i] * (isWhole + ((1 - isWhole) * last[i]) / reference);
  }
  return spots.map((_, fixing) => shares[fixing] - shares[fixing + 1]);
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
    const first = fixings.findIndex((fixing, i) => !(fixing < stepAt(triggerAt(terms, i))[0]));
    return fixings[first] > 0 ? { T: terms.times[first], how: 'called' } : undefined;
  },
  callChances: (terms, paths) => followNote(terms, paths, new Float64Array(paths.spots[0].length)),
};
