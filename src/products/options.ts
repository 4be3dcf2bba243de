/** Calls and puts: on the spot, on a later return, and on a mean. */
import { premium } from '../analytics/greeks';
import { totalVariance } from '../curves/curve';
import { transformPricer } from '../models/define';
import { invertCumulant } from '../models/fourier/invert';
import { curveFor } from '../models/own-curve';
import { modelById } from '../models/registry';
import {
  addColumn,
  EXPIRING,
  type Expiring,
  type Fixed,
  FIXING_TIMES,
  FIXINGS,
  OPTION,
  optionInWords,
  type OptionTerms,
  payOption,
  signOf,
} from './fields';
import type { Product, WholePayoff } from './product';
import { volAt, type World } from './world';

export type Vanilla = OptionTerms & Expiring;

/** On a forward of 1. A transform that cannot vouch for a vol leaves the option to the paths. */
const valueAt = (terms: OptionTerms, T: number, vol: number): number | undefined =>
  vol > 0 ? premium({ ...terms, T, forward: 1, discount: 1 }, vol) : undefined;

export const vanillaPayoff = (terms: Vanilla): WholePayoff => ({
  times: [terms.T],
  kinks: [terms.strike],
  pay({ spots: [last], discounts: [discount] }, payments) {
    payOption(terms, last, discount, payments);
  },
});

export async function europeanValue({ type, strike, T }: Vanilla, world: World): Promise<number> {
  return premium({ type, strike, T, ...world.carry(T) }, await volAt(world, T, strike));
}

const vanilla: Omit<Product<Vanilla & { kind: string }>, 'kind' | 'label' | 'pays'> = {
  family: 'listed',
  fields: { ...OPTION, ...EXPIRING },
  describe: (terms, say) => `${optionInWords(terms, say)} for ${say.date(terms.T)}.`,
  payoff: vanillaPayoff,
  underModel(terms, _state, setting, timeOf) {
    const model = modelById(setting.model);
    if (!model.cumulant) return undefined;
    const strip = { T: timeOf(terms.T), logMoneyness: Float64Array.of(Math.log(terms.strike)) };
    return valueAt(terms, strip.T, transformPricer(model, setting.params, setting.curve)(strip)[0]);
  },
};

export const european: Product<Vanilla & { kind: 'european' }> = {
  ...vanilla,
  kind: 'european',
  label: 'European option',
  pays: 'The option, at expiry.',
  exercise: 'european',
};

/** Early exercise has a value only with rates or dividends. A book, which has those, adds it. */
export const american: Product<Vanilla & { kind: 'american' }> = {
  ...vanilla,
  kind: 'american',
  label: 'American option',
  pays: 'The option, whenever its holder exercises it.',
  exercise: 'american',
};

/** The half width of the spread that stands for a digital, as a share of its strike. */
const SPREAD = 1e-4;

export const digital: Product<Vanilla & { kind: 'digital' }> = {
  kind: 'digital',
  label: 'Digital option',
  otherNames: ['binary', 'binary-option', 'cash-or-nothing'],
  family: 'exotic',
  pays: '1 at expiry, if the option is in the money.',
  fields: { ...OPTION, ...EXPIRING },
  describe: ({ type, strike, T }, say) =>
    `Pays 1 on ${say.date(T)} if the spot is then ${type === 'call' ? 'above' : 'below'} ${say.level(strike)}.`,
  payoff: (terms) => ({
    times: [terms.T],
    pay({ spots: [last], discounts: [discount] }, payments) {
      payOption(terms, last, 1, payments);
      for (let i = 0; i < payments.length; i++) payments[i] = discount * Math.sign(payments[i]);
    },
  }),
  async replicated(terms, _state, world) {
    const step = signOf(terms.type) * SPREAD * terms.strike;
    const bought = await europeanValue({ ...terms, strike: terms.strike - step }, world);
    const sold = await europeanValue({ ...terms, strike: terms.strike + step }, world);
    return (bought - sold) / Math.abs(2 * step);
  },
};

export const forwardStart: Product<Vanilla & { kind: 'forward-start'; start: number }> = {
  kind: 'forward-start',
  label: 'Forward start',
  family: 'exotic',
  pays: 'The option on the spot at expiry over the spot at the start.',
  fields: {
    ...OPTION,
    strike: { holds: 'number', label: 'Strike, as a ratio', usual: 1 },
    start: { holds: 'time', label: 'Start', usual: 0.5 },
    ...EXPIRING,
  },
  faultOf: ({ start, T, strike }) =>
    (strike <= 0 && ['strike', 'it must be above 0']) || (start >= T && ['start', 'it must come before the expiry']),
  describe: ({ type, strike, start, T }, say) =>
    `A ${type} struck at ${say.percent(strike)}, on the spot of ${say.date(T)} over that of ${say.date(start)}.`,
  payoff: (terms) => ({
    times: [terms.start, terms.T],
    pay({ spots: [first, last], discounts: [, discount] }, payments) {
      for (let i = 0; i < payments.length; i++) payments[i] = last[i] / first[i];
      payOption(terms, payments, discount, payments);
    },
  }),
  underModel(terms, _state, { model: id, params, curve: given }, timeOf) {
    const model = modelById(id);
    if (!model.laterCumulant || terms.start <= 0) return undefined;
    const start = timeOf(terms.start);
    const end = timeOf(terms.T);
    const curve = curveFor(model, params, given);
    const strip = { T: end - start, logMoneyness: Float64Array.of(Math.log(terms.strike)) };
    const deviation = Math.sqrt(totalVariance(curve, end) - totalVariance(curve, start));
    const [vol] = invertCumulant(model.laterCumulant(params, start, end), strip, deviation);
    return valueAt(terms, strip.T, vol);
  },
  async replicated({ type, strike, T }, { fixings: [first] }, world) {
    return first === undefined ? undefined : (await europeanValue({ type, strike: strike * first, T }, world)) / first;
  },
};

export const asian: Product<OptionTerms & Fixed & { kind: 'asian'; times: readonly number[] }> = {
  kind: 'asian',
  label: 'Asian option',
  family: 'exotic',
  pays: 'The option on the mean of the fixings.',
  fields: { ...OPTION, times: FIXING_TIMES, fixings: FIXINGS },
  describe: (terms, say) => `${optionInWords(terms, say)}, on the mean of the spot on ${say.dates(terms.times)}.`,
  payoff: (terms) => ({
    times: terms.times,
    kinks: [terms.strike],
    pay({ spots, discounts }, payments) {
      for (const column of spots) addColumn(column, payments);
      const { length } = spots;
      payOption({ type: terms.type, strike: length * terms.strike }, payments, discounts.at(-1)! / length, payments);
    },
  }),
};
