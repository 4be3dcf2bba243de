/** Futures and options on the VIX. */
import { processOf } from '../paths/process';
import type { VixLaw } from '../vix/law';
import { FINE, vixLaw } from '../vix/model';
import { EXPIRY, OPTION, type OptionTerms } from './fields';
import { type Basis, defineProduct } from './product';

const lawAt = (T: number, { setting, timeOf }: Basis): VixLaw => vixLaw(processOf(setting, timeOf), T, FINE);

export const vixFuture = defineProduct<{ T: number }>({
  kind: 'vix-future',
  label: 'VIX future',
  pays: 'The VIX at expiry.',
  fields: { T: EXPIRY },
  closedForm: ({ T }, basis) => lawAt(T, basis).future,
});

export const vixOption = defineProduct<OptionTerms & { T: number }>({
  kind: 'vix-option',
  label: 'VIX option',
  pays: 'The option on the VIX at expiry.',
  fields: { ...OPTION, T: EXPIRY },
  closedForm: ({ T, type, strike }, basis) => lawAt(T, basis).option(type, strike),
});
