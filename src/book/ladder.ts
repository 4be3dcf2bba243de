/** A book's profit under shocks. */
import { sum } from 'd3-array';
import type { Position } from './position';
import { type Pricing, worldOf } from './pricing';
import { entriesOf, liveAmong } from './trades/holdings';
import type { Shock } from './valuation/shocks';
import { meanValue } from './valuation/estimate';
import { type ValuesOptions, valuesUnder } from './valuation/values';

export type ProfitOptions = Omit<ValuesOptions, 'onProgress' | 'rough'>;

/** The usual shocks of a ladder. */
export const LADDER = { spots: [-0.1, -0.05, -0.02, 0, 0.02, 0.05, 0.1], vols: [0.05, 0.02, 0, -0.02, -0.05] };

/** By vol, and then by spot. */
export const ladderShocks = ({ spots, vols } = LADDER): Shock[] =>
  vols.flatMap((vol) => spots.map((spot) => ({ spot, vol })));

/** The change in the book's value under each shock, with what is paid during it. Positions without a value are left out. */
export async function bookProfits(
  pricing: Pricing,
  positions: readonly Position[],
  shocks: readonly Shock[],
  options?: ProfitOptions,
): Promise<number[]> {
  const live = liveAmong(entriesOf(positions, pricing.market, pricing.levels));
  const all = [{}, ...shocks];
  const valued = await valuesUnder(
    worldOf(pricing),
    live.map(({ unit }) => ({ unit, shocks: all })),
    options,
  );
  const before = valued.map(({ values }) => meanValue(values[0]));
  return shocks.map((_, shock) =>
    sum(live, ({ trade }, i) => trade.size * (meanValue(valued[i].values[shock + 1]) - before[i])),
  );
}
