/** One day's marks and fit, on a thread of its own: the same steps as `smilefit mark` and `smilefit calibrate`. */
import { calibrate } from '../../calibration/calibrate';
import { withArbitrageCheck } from '../../calibration/report/result';
import type { CalibrationOptions } from '../../calibration/types';
import { type DayOutcome, problemOf } from '../../timeline/days';
import { markDay } from '../../timeline/mark-day';
import { eventDates } from '../../market/events';
import { quotesToFit, type Tuning } from '../../market/limits';
import type { Market } from '../../market/surface';
import { SHAPE_MODEL } from '../../marks/mark';
import { loadNetwork } from '../../node/load';
import { showsArbitrage } from '../../pricing/arbitrage';

export interface Task {
  readonly model: string;
  readonly market: Market;
  readonly options: CalibrationOptions;
  readonly tuning: Tuning;
}

export default async function fitDay({ model, market, options, tuning }: Task): Promise<DayOutcome> {
  try {
    const network = await loadNetwork(model);
    const dated = { ...options, eventDates: eventDates(tuning.clock) };
    const found = await calibrate(network, quotesToFit(market, tuning), dated);
    const isSuspect =
      found.flags.some(({ code }) => code === 'arbitrage') ||
      (await showsArbitrage(network, found.params, found.curve));
    const fit = isSuspect ? await withArbitrageCheck(network, found) : found;
    return { fit, ...(await markDay(await loadNetwork(SHAPE_MODEL), market, tuning)) };
  } catch (error) {
    return problemOf(error);
  }
}
