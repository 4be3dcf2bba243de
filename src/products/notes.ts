/** Structured notes, on a notional of 1. */
import { FIXING_TIMES, FIXINGS, REFERENCE } from './fields';
import { defineProduct } from './product';

interface Note {
  readonly times: readonly number[];
  readonly fixings?: readonly number[];
  /** The spot when the note began. The default is today's. */
  readonly reference?: number;
}

const NOTE = { reference: REFERENCE, times: FIXING_TIMES, fixings: FIXINGS };

export const cliquet = defineProduct<Note & Record<'localFloor' | 'localCap' | 'globalFloor', number>>({
  kind: 'cliquet',
  label: 'Cliquet',
  pays: 'The sum of each period’s return between its floor and cap, and at least the global floor.',
  fields: {
    localFloor: { holds: 'number', label: 'Local floor', usual: -0.03 },
    localCap: { holds: 'number', label: 'Local cap', usual: 0.03 },
    globalFloor: { holds: 'number', label: 'Global floor', usual: 0 },
    ...NOTE,
  },
  faultOf: ({ localFloor, localCap }) => localCap < localFloor && ['localCap', 'it lies below the local floor'],
  payoff: ({ times, fixings, reference, localFloor, localCap, globalFloor }, spot) => ({
    times,
    fixings,
    pay({ spots }) {
      let sum = 0;
      for (let i = 0, last = reference ?? spot; i < spots.length; last = spots[i++]) {
        // A spot that has reached zero stays there, and has no return.
        sum += Math.min(localCap, Math.max(localFloor, last > 0 ? spots[i] / last - 1 : 0));
      }
      return Math.max(globalFloor, sum);
    },
  }),
});

export const autocall = defineProduct<Note & Record<'trigger' | 'coupon' | 'protection', number>>({
  kind: 'autocall',
  label: 'Autocall',
  pays: '1 and a coupon for each fixing so far, at the first fixing at or above the trigger. Failing that, 1 at the end, or below the protection the spot over its starting level.',
  fields: {
    trigger: { holds: 'level', label: 'Trigger', usual: 1 },
    coupon: { holds: 'number', label: 'Coupon', usual: 0.01 },
    protection: { holds: 'level', label: 'Protection', usual: 0.7 },
    ...NOTE,
  },
  payoff: ({ times, fixings, reference, trigger, coupon, protection }, spot) => ({
    times,
    fixings,
    pay({ spots, growths }) {
      for (let i = 0; i < spots.length; i++) if (spots[i] >= trigger) return (1 + (i + 1) * coupon) * growths[i];
      const last = spots[spots.length - 1];
      return last >= protection ? 1 : last / (reference ?? spot);
    },
  }),
});
