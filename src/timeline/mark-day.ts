import { type TenorFigures, tenorFigures } from '../analytics/tenors';
import { marksClock } from '../market/events';
import { applyLimits, checkClock, type Tuning } from '../market/limits';
import type { Market } from '../market/surface';
import { mark } from '../marks/mark';
import type { Marks } from '../marks/marks';
import { marksSurface } from '../marks/surface';
import type { Network } from '../network/network';

export interface DayMarks {
  readonly marks: Marks;
  /** From the marks, in calendar time. */
  readonly tenors: readonly TenorFigures[];
}

export async function markDay(network: Network, market: Market, { limits, clock }: Tuning): Promise<DayMarks> {
  checkClock(market, clock);
  const marks = await mark(network, applyLimits(market, limits), { clock: marksClock(clock) });
  return { marks, tenors: await tenorFigures(marksSurface(marks)) };
}
