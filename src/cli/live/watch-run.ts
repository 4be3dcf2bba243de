import { type TenorFigures, tenorFigures } from '../../analytics/tenors';
import { flagMessages } from '../../calibration/report/flag-messages';
import { InputError } from '../../errors';
import { follow, type Followed } from '../../live/follow';
import { isFault, type Update } from '../../live/update';
import { clockRecord, clockTime, retime } from '../../market/clock';
import { eventDates, marksClock } from '../../market/events';
import { applyLimits, checkClock } from '../../market/limits';
import { SHAPE_MODEL } from '../../marks/mark';
import { marksSurface } from '../../marks/surface';
import { modelById } from '../../models/registry';
import { loadNetwork } from '../../node/load';
import { type FitFlags, fitOptions, modelOf, vixOptions } from '../fit/calibrate';
import { eventsUnder, fitRecord } from '../fit/fit-output';
import { marksRecord } from '../marks/mark-run';
import { tuningFor, tuningOf } from '../quotes/tuning-options';
import { Remarks } from './remarks';
import { describeFault, openSource, type SourceFlags } from './source';

export type WatchFlags = FitFlags & SourceFlags & { readonly maxLag: number };

const percent = (share: number): string => (Number.isFinite(share) ? `${(100 * share).toFixed(2)}%` : '–');

function lineForPeople({ receivedAt }: Update, { marks, fit }: Followed, tenors: readonly TenorFigures[]): string {
  return [
    new Date(receivedAt).toTimeString().slice(0, 8),
    `${marks.quotes} quotes`,
    `1M vol ${percent(tenors.find(({ tenor }) => tenor === '1M')!.atm)}`,
    `inside ${percent(marks.inside)}`,
    ...Object.entries(fit.params).map(([name, value]) => `${name} ${value.toFixed(3)}`),
    `fit error ${(1e4 * fit.misfit.error).toFixed(1)} bp`,
  ].join('  ');
}

/** Answers each update with a line, starting from its answer to the one before. */
function answerer(flags: WatchFlags, remarks: Remarks): (update: Update) => Promise<string> {
  let last: Followed | undefined;
  let count = 0;
  return async (update) => {
    const { name, market, vix, notes, receivedAt } = update;
    const networks = { model: await loadNetwork(modelOf(flags, vix)), shape: await loadNetwork(SHAPE_MODEL) };
    const tuning = tuningFor(market, flags, false);
    checkClock(market, tuning.clock);
    const tradingClock = clockRecord(market, tuning.clock);
    const fit = {
      ...fitOptions(flags),
      ...vixOptions(networks.model.model, vix, {}, tradingClock),
      eventDates: eventDates(tuning.clock),
    };
    const marked = applyLimits(market, tuning.limits);
    const fitted = retime(marked, clockTime(market, tuning.clock));
    // An answer can be followed only once, even where that fails.
    const before = last;
    last = undefined;
    last = await follow(networks, marked, { fit, fitted, marks: { clock: marksClock(tuning.clock) } }, before);
    const tenors = await tenorFigures(marksSurface(last.marks));
    remarks.say([...notes, ...flagMessages(last.fit)]);
    if (!flags.json) return lineForPeople(update, last, tenors);
    return JSON.stringify({
      ...fitRecord(networks.model, last.fit),
      events: eventsUnder(market, tuning),
      tradingClock,
      marks: marksRecord({ marks: last.marks, tenors }),
      update: ++count,
      quoteTime: market.quoteTime,
      receivedAt: new Date(receivedAt).toISOString(),
      notes,
      file: name,
    });
  };
}

export async function watch(path: string, flags: WatchFlags): Promise<void> {
  // Bad flags are refused before the source is opened.
  tuningOf(flags);
  modelById(modelOf(flags));
  const source = await openSource(path, flags, 1000 * flags.maxLag);
  const remarks = new Remarks(source.name);
  const answer = answerer(flags, remarks);
  // A program that writes batches waits for a line for each, whatever became of it.
  const isAwaited = flags.json && path === '-';
  let answered: { update: Update; line: string } | undefined;
  for await (const delivery of source.deliveries) {
    try {
      if (isFault(delivery)) throw delivery.fault;
      const isNew = delivery !== answered?.update;
      if (isNew) answered = { update: delivery, line: await answer(delivery) };
      remarks.recovered();
      if (isNew || isAwaited) console.log(answered!.line);
      process.exitCode = 0;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const message = describeFault(source, isFault(delivery) ? delivery : { fault: error });
      remarks.failed(message, answered?.update);
      if (isAwaited) console.log(JSON.stringify({ error: message }));
      process.exitCode = 2;
    }
  }
}
