import type { PricedStrip } from '../../pricing/price';
import type { Point } from '../search/space';
import type { Descent } from '../solver/levenberg-marquardt';
import type { Term } from '../terms/term';

/** One descent of a fit, with every quote priced at the point where it ended. */
export interface Round {
  /** The first is 1. */
  readonly number: number;
  readonly descent: Descent;
  readonly point: Point;
  readonly priced: readonly PricedStrip[];
  /** The cost at which the descent before this one ended. */
  readonly costBefore: number;
}

export interface Rule {
  needsRefit(round: Round): boolean | Promise<boolean>;
  /** What the rule adds to the cost of the next round. */
  readonly term?: Term;
}
