import { calibrateMany } from '../calibration/many';
import type { CalibrationOptions } from '../calibration/types';
import { InputError } from '../errors';
import { eventDates } from '../market/events';
import { quotesToFit, type Tuning } from '../market/limits';
import type { Market } from '../market/surface';
import type { Network } from '../network/network';
import { type DayOutcome, problemOf } from './days';
import { markDay } from './mark-day';

/** Marks each day and fits it, by itself. `networks` are the fitted model's and the one that shapes thin marks. */
export async function fitDays(
  networks: { readonly model: Network; readonly shape: Network },
  markets: readonly Market[],
  options: CalibrationOptions,
  tuning: Tuning,
): Promise<DayOutcome[]> {
  const outcomes: DayOutcome[] = [];
  for (const market of markets) outcomes.push(await markDay(networks.shape, market, tuning).catch(problemOf));
  const sound = [...markets.keys()].filter((day) => !outcomes[day].problem);
  const fits = await calibrateMany(
    networks.model,
    sound.map((day) => quotesToFit(markets[day], tuning)),
    { ...options, eventDates: eventDates(tuning.clock) },
  );
  sound.forEach((day, i) => {
    const fit = fits[i];
    outcomes[day] = fit instanceof InputError ? problemOf(fit) : { ...outcomes[day], fit };
  });
  return outcomes;
}
