/** Products that depend on whether the spot touches a level. */
import type { Corridor } from '../paths/payoff';
import { EXPIRING, type Expiring, OPTION, optionInWords, type OptionTerms, payOption } from './fields';
import { europeanValue } from './options';
import type { End, Field, Product, State, Wording } from './product';

export interface Watched extends Expiring {
  /** The times at which the levels are watched. Without them they are watched continuously. */
  readonly times?: readonly number[];
}

const WATCHED: Record<keyof Watched, Field> = {
  ...EXPIRING,
  times: { holds: 'times', label: 'Watched', isOptional: true },
};

const watchFault = ({ T, times }: Watched): ['times', string] | false | undefined =>
  times && times.at(-1)! > T && ['times', 'the last lies after the expiry'];

const whenWatched = ({ T, times }: Watched, say: Wording): string =>
  times ? `on ${say.dates(times)}` : `at any time until ${say.date(T)}`;

const endAtTouch = ({ touched }: State, how: End['how']): End | undefined =>
  touched === undefined ? undefined : { T: touched, how };

const KNOCKS = ['down-out', 'down-in', 'up-out', 'up-in'] as const;

export interface Barrier extends OptionTerms, Watched {
  readonly kind: 'barrier';
  readonly barrier: number;
  readonly knock: (typeof KNOCKS)[number];
  readonly rebate?: number;
}

const knocksOut = ({ knock }: Barrier): boolean => knock.endsWith('out');
const isUp = ({ knock }: Barrier): boolean => knock.startsWith('up');

export const barrier: Product<Barrier> = {
  kind: 'barrier',
  label: 'Barrier option',
  family: 'exotic',
  pays: 'The option, unless a touch of the barrier knocks it out, or only if one knocks it in.',
  fields: {
    ...OPTION,
    barrier: { holds: 'level', label: 'Barrier', usual: '85%' },
    knock: { holds: 'choice', label: 'Knock', choices: KNOCKS, usual: 'down-out' },
    rebate: { holds: 'level', label: 'Rebate', isOptional: true, mayBeZero: true },
    ...WATCHED,
  },
  faultOf: watchFault,
  describe(terms, say) {
    const level = `${isUp(terms) ? 'above' : 'below'} ${say.level(terms.barrier)}`;
    const knock = `knocked ${knocksOut(terms) ? 'out' : 'in'} if the spot is at or ${level} ${whenWatched(terms, say)}`;
    const when = knocksOut(terms) ? 'at the touch' : 'at expiry if it never is';
    const rebate = terms.rebate ? ` A rebate of ${say.level(terms.rebate)} is paid ${when}.` : '';
    return `${optionInWords(terms, say)} for ${say.date(terms.T)}, ${knock}.${rebate}`;
  },
  payoff: (terms) => ({
    times: [terms.T],
    corridor: isUp(terms) ? { upper: terms.barrier } : { lower: terms.barrier },
    watchTimes: terms.times,
    paysAtTouch: knocksOut(terms) && !!terms.rebate,
    kinks: [terms.strike, terms.barrier],
    pay({ spots: [last], discounts: [discount], survivals, touches }, payments) {
      const { rebate = 0 } = terms;
      payOption(terms, last, discount, payments);
      if (knocksOut(terms)) {
        for (let i = 0; i < payments.length; i++) payments[i] *= survivals[i];
        if (rebate > 0) for (let i = 0; i < payments.length; i++) payments[i] += rebate * touches[i];
      } else {
        for (let i = 0; i < payments.length; i++) payments[i] += survivals[i] * (discount * rebate - payments[i]);
      }
    },
  }),
  earlyEnd: (terms, state) => (knocksOut(terms) ? endAtTouch(state, 'knocked out') : undefined),
  replicated: (terms, { touched }, world) => (touched === undefined ? undefined : europeanValue(terms, world)),
};

type Touch = Watched & Corridor;

const touchFields = (usualLower?: string): Record<keyof Touch, Field> => ({
  lower: { holds: 'level', label: 'Lower level', isOptional: true, usual: usualLower },
  upper: { holds: 'level', label: 'Upper level', isOptional: true, usual: '110%' },
  ...WATCHED,
});

function touchFault({ lower = 0, upper = Infinity, ...watched }: Touch): [keyof Touch, string] | false | undefined {
  if (lower === 0 && upper === Infinity) return ['lower', 'give a lower level, an upper one, or both'];
  return lower >= upper ? ['upper', 'it must lie above the lower level'] : watchFault(watched);
}

function touchInWords(terms: Touch, say: Wording): string {
  const { lower, upper } = terms;
  const sides = [lower && `at or below ${say.level(lower)}`, upper && `at or above ${say.level(upper)}`];
  return `the spot is ${sides.filter(Boolean).join(' or ')} ${whenWatched(terms, say)}`;
}

export const noTouch: Product<Touch & { kind: 'no-touch' }> = {
  kind: 'no-touch',
  label: 'No-touch',
  otherNames: ['double-no-touch', 'dnt'],
  family: 'exotic',
  pays: '1 at expiry, if the spot touches neither level. Either may be left out.',
  fields: touchFields('90%'),
  faultOf: touchFault,
  describe: (terms, say) => `Pays 1 on ${say.date(terms.T)}, unless ${touchInWords(terms, say)}.`,
  payoff: ({ lower, upper, T, times }) => ({
    times: [T],
    corridor: { lower, upper },
    watchTimes: times,
    pay({ discounts: [discount], survivals }, payments) {
      for (let i = 0; i < payments.length; i++) payments[i] = discount * survivals[i];
    },
  }),
  earlyEnd: (_, state) => endAtTouch(state, 'knocked out'),
};

export const oneTouch: Product<Touch & { kind: 'one-touch' }> = {
  kind: 'one-touch',
  label: 'One-touch',
  otherNames: ['double-one-touch'],
  family: 'exotic',
  pays: '1, as soon as the spot touches a level. Either may be left out.',
  fields: touchFields(),
  faultOf: touchFault,
  describe: (terms, say) => `Pays 1 at once if ${touchInWords(terms, say)}.`,
  payoff: ({ lower, upper, T, times }) => ({
    times: [T],
    corridor: { lower, upper },
    watchTimes: times,
    paysAtTouch: true,
    pay: ({ touches }, payments) => payments.set(touches),
  }),
  earlyEnd: (_, state) => endAtTouch(state, 'touched'),
};
