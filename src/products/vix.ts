/** Futures and options on the VIX. Their payoffs read the VIX, and serve only to settle them. */
import type { Side } from '../market/surface';
import type { Setting } from '../models/setting';
import { processOf } from '../paths/process';
import type { Estimate } from '../paths/simulate';
import type { VixLaw } from '../vix/law';
import { FINE, vixLaw } from '../vix/model';
import { EXPIRING, type Expiring, OPTION } from './fields';
import { futurePayoff } from './linear';
import { type Vanilla, vanillaPayoff } from './options';
import type { Product, TimeMap } from './product';

const lawAt = (T: number, setting: Setting, timeOf: TimeMap): VixLaw => vixLaw(processOf(setting, timeOf), T, FINE);

const estimate = ({ option, errorOf }: VixLaw, type: Side, strike: number): Estimate => ({
  value: option(type, strike),
  error: errorOf?.(type, strike) ?? 0,
});

export const vixFuture: Product<Expiring & { kind: 'vix-future' }> = {
  kind: 'vix-future',
  label: 'VIX future',
  family: 'vix',
  pays: 'The VIX at expiry.',
  fields: EXPIRING,
  payoff: futurePayoff,
  underModel: ({ T }, _state, setting, timeOf) => estimate(lawAt(T, setting, timeOf), 'call', 0),
};

export const vixOption: Product<Vanilla & { kind: 'vix-option' }> = {
  kind: 'vix-option',
  label: 'VIX option',
  family: 'vix',
  pays: 'The option on the VIX at expiry.',
  fields: { ...OPTION, ...EXPIRING },
  payoff: vanillaPayoff,
  underModel: ({ T, type, strike }, _state, setting, timeOf) => estimate(lawAt(T, setting, timeOf), type, strike),
};
