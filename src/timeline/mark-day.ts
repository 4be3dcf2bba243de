import { type TenorFigures, tenorFigures } from '../analytics/tenors';
import { marksClock } from '../market/events';
import { checkClock, type Tuning } from '../market/limits';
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

/** Marks all of these quotes. A fit's limits do not apply. */
export async function markDay(network: Network, market: Market, { clock }: Pick<Tuning, 'clock'>): Promise<DayMarks> {
  checkClock(market, clock);
  const marks = await mark(network, market, { clock: marksClock(clock) });
  return { marks, tenors: await tenorFigures(marksSurface(marks)) };
}
