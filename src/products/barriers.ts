/** Products that depend on whether the spot touches a level. One that was touched in the past is no longer in the book. */
import type { Path, Payoff } from '../paths/payoff';
import { EXPIRY, exercised, OPTION, type OptionTerms } from './fields';
import { defineProduct, type Field } from './product';

interface Watch {
  readonly T: number;
  /** The times at which the levels are watched. Without them they are watched continuously. */
  readonly times?: readonly number[];
}

const WATCH: Record<keyof Watch, Field> = { T: EXPIRY, times: { holds: 'times', label: 'Watched', isOptional: true } };

const watchFault = ({ T, times }: Watch): ['times', string] | false | undefined =>
  times && times.at(-1)! > T && ['times', 'the last lies after the expiry'];

/** `pay` gets the chance that the path touched neither level, and the spot at expiry. */
function watched(
  { T, times }: Watch,
  corridor: NonNullable<Payoff['corridor']>,
  pay: (untouched: number, spot: number) => number,
): Payoff {
  if (!times) return { times: [T], corridor, pay: ({ survival, spots }) => pay(survival, spots[0]) };
  const { lower = -Infinity, upper = Infinity } = corridor;
  const ahead = times.filter((time) => time > 0);
  return {
    times: ahead.at(-1) === T ? ahead : [...ahead, T],
    pay({ spots }: Path) {
      let untouched = 1;
      for (let i = 0; i < ahead.length; i++) if (spots[i] <= lower || spots[i] >= upper) untouched = 0;
      return pay(untouched, spots[spots.length - 1]);
    },
  };
}

const KNOCKS = ['down-out', 'down-in', 'up-out', 'up-in'] as const;

export const barrier = defineProduct<OptionTerms & Watch & { barrier: number; knock: (typeof KNOCKS)[number] }>({
  kind: 'barrier',
  label: 'Barrier option',
  pays: 'The option, unless a touch of the barrier knocks it out, or only if one knocks it in.',
  fields: {
    ...OPTION,
    barrier: { holds: 'level', label: 'Barrier', usual: 0.85 },
    knock: { holds: 'choice', label: 'Knock', choices: KNOCKS, usual: 'down-out' },
    ...WATCH,
  },
  faultOf: watchFault,
  payoff(terms) {
    const [direction, knock] = terms.knock.split('-');
    return watched(
      terms,
      { [direction === 'up' ? 'upper' : 'lower']: terms.barrier },
      (untouched, spot) => (knock === 'out' ? untouched : 1 - untouched) * exercised(terms, spot),
    );
  },
});

export const noTouch = defineProduct<Watch & { lower?: number; upper?: number }>({
  kind: 'no-touch',
  label: 'No-touch',
  pays: '1, if the spot touches neither level. Either may be left out.',
  fields: {
    lower: { holds: 'level', label: 'Lower level', isOptional: true, usual: 0.9 },
    upper: { holds: 'level', label: 'Upper level', isOptional: true, usual: 1.1 },
    ...WATCH,
  },
  faultOf({ lower = 0, upper = Infinity, ...watch }) {
    if (lower === 0 && upper === Infinity) return ['lower', 'give a lower level, an upper one, or both'];
    return lower >= upper ? ['upper', 'it must lie above the lower level'] : watchFault(watch);
  },
  payoff: ({ lower, upper, ...watch }) => watched(watch, { lower, upper }, (untouched) => untouched),
});
