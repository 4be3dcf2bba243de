/** How one option's vol depends on each parameter of the model and its curve. */
import { faultOf, mainParametersOf, type Setting, valueOf, withValues } from '../models/setting';
import type { Network } from '../network/network';
import { type PricedStrip, priceStrips } from './price';

export interface Sensitivity {
  readonly name: string;
  readonly symbol: string;
  /** A round move of the parameter, a few percent of its size. */
  readonly bump: number;
  /** The vol's first-order change for that move. */
  readonly volChange: number;
}

/** Central differences in each parameter, one-sided at a bound. */
export async function parameterRisk(
  network: Network,
  setting: Setting,
  { T, strike, forward }: Readonly<Record<'T' | 'strike' | 'forward', number>>,
): Promise<Sensitivity[]> {
  const strips = [{ T, logMoneyness: Float64Array.of(Math.log(strike / forward)) }];
  const priceAt = async ({ params, curve }: Setting): Promise<PricedStrip> =>
    (await priceStrips(network, params, curve, strips))[0];
  const sensitivities: Sensitivity[] = [];
  for (const { name, symbol, logScale } of mainParametersOf(setting)) {
    const value = valueOf(setting, name);
    const size = logScale && value > 0 ? value : Math.max(Math.abs(value), 0.01);
    const bump = 10 ** Math.round(Math.log10(0.05 * size));
    const [low, high] = [value - bump / 5, value + bump / 5].map((moved) =>
      faultOf(setting, { [name]: moved }) ? value : moved,
    );
    const [below, above] = await Promise.all(
      [low, high].map((moved) => priceAt(withValues(setting, { [name]: moved }))),
    );
    sensitivities.push({ name, symbol, bump, volChange: ((above.vols[0] - below.vols[0]) / (high - low)) * bump });
  }
  return sensitivities;
}
