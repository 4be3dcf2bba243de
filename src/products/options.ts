/** Calls and puts: on the spot, on a later return, and on a mean. */
import { premium } from '../analytics/greeks';
import { totalVariance } from '../curves/curve';
import { transformPricer } from '../models/define';
import { invertCumulant } from '../models/fourier/invert';
import { curveFor } from '../models/own-curve';
import { modelById } from '../models/registry';
import { EXPIRY, exercised, FIXING_TIMES, FIXINGS, OPTION, type OptionTerms } from './fields';
import { defineProduct, type Product } from './product';

type Vanilla = OptionTerms & { readonly T: number };

/** A transform that cannot vouch for a vol leaves the option to the paths. */
const valueAt = (terms: OptionTerms, forward: number, T: number, vol: number): number | undefined =>
  vol > 0 ? premium({ ...terms, T, forward, discount: 1 }, vol) : undefined;

const vanilla: Omit<Product<Vanilla>, 'kind' | 'label' | 'pays'> = {
  fields: { ...OPTION, T: EXPIRY },
  payoff: (terms) => ({ times: [terms.T], pay: ({ spots }) => exercised(terms, spots[0]) }),
  async closedForm(terms, { setting, surface, carry, timeOf }) {
    const [model, { forward }] = [modelById(setting.model), carry(terms.T)];
    const strip = { T: timeOf(terms.T), logMoneyness: Float64Array.of(Math.log(terms.strike / forward)) };
    const [vols] = surface
      ? await surface.price([strip])
      : [model.cumulant && transformPricer(model, setting.params, setting.curve)(strip)];
    return vols && valueAt(terms, forward, strip.T, vols[0]);
  },
};

export const european = defineProduct<Vanilla>({
  ...vanilla,
  kind: 'european',
  label: 'European option',
  pays: 'The option, at expiry.',
  exercise: 'european',
});

/** Early exercise has a value only with rates or dividends. A book, which has those, adds it. */
export const american = defineProduct<Vanilla>({
  ...vanilla,
  kind: 'american',
  label: 'American option',
  pays: 'The option, whenever its holder exercises it.',
  exercise: 'american',
});

export const forwardStart = defineProduct<Vanilla & { start: number; fixings?: number[] }>({
  kind: 'forward-start',
  label: 'Forward start',
  pays: 'The option on the spot at expiry over the spot at the start.',
  fields: {
    ...OPTION,
    strike: { holds: 'number', label: 'Strike, as a ratio', usual: 1 },
    start: { holds: 'time', label: 'Start', usual: 0.5 },
    T: EXPIRY,
    fixings: FIXINGS,
  },
  faultOf: ({ start, T, strike }) =>
    (strike <= 0 && ['strike', 'it must be above 0']) || (start >= T && ['start', 'it must come before the expiry']),
  payoff: (terms) => ({
    times: [terms.start, terms.T],
    fixings: terms.fixings,
    pay: ({ spots }) => exercised(terms, spots[1] / spots[0]),
  }),
  closedForm(terms, { setting: { model: id, params, curve: given }, surface, carry, timeOf }) {
    const model = modelById(id);
    if (surface || !model.laterCumulant || terms.start <= 0) return undefined;
    const [start, end, curve] = [timeOf(terms.start), timeOf(terms.T), curveFor(model, params, given)];
    const forward = carry(terms.T).forward / carry(terms.start).forward;
    const strip = { T: end - start, logMoneyness: Float64Array.of(Math.log(terms.strike / forward)) };
    const deviation = Math.sqrt(totalVariance(curve, end) - totalVariance(curve, start));
    const [vol] = invertCumulant(model.laterCumulant(params, start, end), strip, deviation);
    return valueAt(terms, forward, strip.T, vol);
  },
});

export const asian = defineProduct<OptionTerms & { times: number[]; fixings?: number[] }>({
  kind: 'asian',
  label: 'Asian option',
  pays: 'The option on the mean of the fixings.',
  fields: { ...OPTION, times: FIXING_TIMES, fixings: FIXINGS },
  payoff: (terms) => ({
    times: terms.times,
    fixings: terms.fixings,
    pay({ spots }) {
      let sum = 0;
      for (let i = 0; i < spots.length; i++) sum += spots[i];
      return exercised(terms, sum / spots.length);
    },
  }),
});
