import { Tinypool } from 'tinypool';
import { flagMessages } from '../../calibration/report/flag-messages';
import type { Fit } from '../../calibration/types';
import { cannotFitVix, fitsVix } from '../../calibration/vix/joint';
import { InputError } from '../../errors';
import { fitFollower } from '../../live/follow';
import { isFault, type Update } from '../../live/update';
import { clockRecord } from '../../market/clock';
import { eventDates, findEvents, marksClock } from '../../market/events';
import { checkClock } from '../../market/limits';
import { withoutContracts } from '../../market/surface';
import { isVix, NEEDS_INDEX } from '../../market/vix';
import { modelById } from '../../models/registry';
import { loadNetwork } from '../../node/load';
import { clockOf, fitOptionsFrom, quotesInFit, quotesInUse } from '../../timeline/snapshot';
import { type FitFlags, fitOptions, modelOf } from '../fit/calibrate';
import { fitRecord } from '../fit/fit-output';
import { marksRecord } from '../marks/mark-run';
import { tuningOf } from '../quotes/tuning-options';
import type { MarkedUpdate, Reply, Task } from './marks-worker';
import { Remarks } from './remarks';
import { describeFault, openSource, type SourceFlags } from './source';

export type WatchFlags = FitFlags & SourceFlags & { readonly maxLag: number };

/** The built name of ./marks-worker.ts. */
const WORKER = './marks-worker.js';

async function markOn(thread: Tinypool, task: Task): Promise<MarkedUpdate> {
  const reply: Reply = await thread.run(task);
  if ('code' in reply) throw new InputError(reply.code, reply.message);
  return reply;
}

const percent = (share: number): string => (Number.isFinite(share) ? `${(100 * share).toFixed(2)}%` : '–');

function lineForPeople({ receivedAt }: Update, { marks, tenors }: MarkedUpdate, fit: Fit): string {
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
  const filename = new URL(/* @vite-ignore */ WORKER, import.meta.url).href;
  const thread = new Tinypool({ filename, minThreads: 1, maxThreads: 1 });
  const fitNext = fitFollower(loadNetwork);
  const { limits, clock: choice } = tuningOf(flags);
  let count = 0;
  return async (update) => {
    const { name, market, vix, notes, receivedAt } = update;
    if (isVix(market)) throw new InputError('needs-index', NEEDS_INDEX);
    const network = await loadNetwork(modelOf(flags, vix?.market));
    const { model } = network;
    const clock = clockOf(update, choice);
    checkClock(market, clock);
    const quotes = quotesInUse(update);
    const fitted = quotesInFit(update, limits, clock);
    const options = { ...fitOptions(flags), ...fitOptionsFrom(update, model, clock) };
    const marking = markOn(thread, { market: withoutContracts(quotes), options: { clock: marksClock(clock) } });
    const [marked, fit] = await Promise.all([marking, fitNext(model.id, fitted, options, marking)]);
    remarks.say([...notes, ...flagMessages(fit), ...(vix && !fitsVix(model) ? [cannotFitVix(model)] : [])]);
    if (!flags.json) return lineForPeople(update, marked, fit);
    return JSON.stringify({
      ...fitRecord(network, fit),
      events: findEvents(quotes, eventDates(clock)),
      tradingClock: clockRecord(market, clock),
      marks: marksRecord(marked),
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
  if (!answered) throw new InputError('no-quotes', `${source.name}: It ended without a usable batch of quotes.`);
}
