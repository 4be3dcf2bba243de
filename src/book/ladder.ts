/** The usual shocks of a ladder. */
import type { Shock } from './world';

export const LADDER = { spots: [-0.1, -0.05, -0.02, 0, 0.02, 0.05, 0.1], vols: [0.05, 0.02, 0, -0.02, -0.05] };

/** By vol, and then by spot. */
export const ladderShocks = ({ spots, vols } = LADDER): Shock[] =>
  vols.flatMap((vol) => spots.map((spot) => ({ spot, vol })));
