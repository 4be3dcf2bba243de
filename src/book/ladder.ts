/** A book's profit under shocks. */
import { sum } from 'd3-array';
import { followingVol } from '../dynamics/response';
import type { VolPricer } from '../surface/vol-surface';
import type { Position } from './position';
import { type Pricing, responseOf, worldOf } from './pricing';
import { entriesOf, liveAmong } from './trades/holdings';
import type { Shock } from './valuation/shocks';
import { gainOver } from './valuation/estimate';
import { tabulated } from './valuation/tabulated';
import { type ValuesOptions, valuesUnder } from './valuation/values';

export type ProfitOptions = Omit<ValuesOptions, 'onProgress' | 'shareOf'>;

export interface LadderOptions extends ProfitOptions {
  /** Whether each strike's vol follows the spot by the pricing's `dynamics`, before a shock's own change is added. */
  readonly volsFollow?: boolean;
}

/** The share of a value's paths that a shock takes. */
const SHARE = 1 / 2;

/** The usual shocks of a ladder. */
export const LADDER = { spots: [-0.1, -0.05, -0.02, 0, 0.02, 0.05, 0.1], vols: [0.05, 0.02, 0, -0.02, -0.05] };

/** By vol, and then by spot. */
export const ladderShocks = ({ spots, vols } = LADDER): Shock[] =>
  vols.flatMap((vol) => spots.map((spot) => ({ spot, vol })));

function following(shock: Shock, vols: VolPricer, response: VolPricer): Shock {
  if (!shock.spot) return shock;
  const move = Math.log1p(shock.spot);
  const volChanges: VolPricer = async (strips) => {
    const [before, responses] = await Promise.all([vols(strips), response(strips)]);
    return before.map((found, i) => found.map((vol, j) => followingVol(vol, responses[i][j], move) - vol));
  };
  return { ...shock, volChanges };
}

/** The change in the book's value under each shock, with what is paid during it. Positions without a value are left out. */
export async function bookProfits(
  pricing: Pricing,
  positions: readonly Position[],
  shocks: readonly Shock[],
  { volsFollow, ...options }: LadderOptions = {},
): Promise<number[]> {
  const live = liveAmong(entriesOf(positions, pricing.market, pricing.levels));
  const world = worldOf(pricing);
  // A model's response is slow at the far strikes that paths ask for.
  const response =
    pricing.dynamics?.kind === 'model' ? tabulated(responseOf(pricing), world.vols) : responseOf(pricing);
  const all = [{}, ...shocks.map((shock) => (volsFollow ? following(shock, world.vols, response) : shock))];
  const valued = await valuesUnder(
    world,
    live.map(({ unit }) => ({ unit, shocks: all })),
    { ...options, shareOf: (shock) => (shock === all[0] ? 1 : SHARE) },
  );
  return shocks.map((_, shock) =>
    sum(live, ({ trade }, i) => trade.size * gainOver(valued[i].values[0], valued[i].values[shock + 1])),
  );
}
