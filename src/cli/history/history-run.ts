import { constants } from 'node:os';
import { sort } from 'd3-array';
import Tinypool from 'tinypool';
import { flagMessages } from '../../calibration/report/flag-messages';
import { cannotFitVix, fitsVix } from '../../calibration/vix/joint';
import { InputError } from '../../errors';
import { toCsv } from '../../export/csv';
import { clockRecord } from '../../market/clock';
import type { Network } from '../../network/network';
import { loadNetwork } from '../../node/load';
import { formatTable } from '../../text-table';
import { changesBetween } from '../../timeline/changes';
import { anchorFor, type FittedSnapshot } from '../../timeline/fit';
import { clockOf, dayOf, isMarked, quotesInUse } from '../../timeline/snapshot';
import { anchoringOf, type HistoryRow, historyTable, rowOf } from '../../timeline/table';
import { earlierSnapshots, inOrder, type Timeline } from '../../timeline/timeline';
import { fitOptions, type FitFlags, modelOf } from '../fit/calibrate';
import { eventsUnder, fitRecord } from '../fit/fit-output';
import type { VixFlags } from '../fit/vix-options';
import { marksRecord } from '../marks/mark-run';
import { progressPrinter } from '../progress';
import { loadTimelines, summarise } from '../quotes/timelines';
import { tuningOf } from '../quotes/tuning-options';
import type { Task } from './history-worker';

export type HistoryFlags = FitFlags & VixFlags & { anchored?: boolean; csv?: boolean; threads: number };

/** The built name of ./history-worker.ts. */
const WORKER = './history-worker.js';
/** A thread takes as long to start and warm up as this many fits. */
const DAYS_PER_THREAD = 20;

/** Resolves on Ctrl-C or a request to end. The listeners stay, because npm passes a terminal's Ctrl-C on a second time. */
function interruption(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM'] as const) {
      process.on(signal, () => {
        process.exitCode = 128 + constants.signals[signal];
        resolve();
      });
    }
  });
}

/** The timelines with the snapshots that were done when all were, or when an interruption stopped the rest. */
async function fitOnThreads(
  model: string,
  timelines: readonly Timeline[],
  flags: HistoryFlags,
): Promise<Timeline<FittedSnapshot>[]> {
  const count = timelines.flat().length;
  const threads = Math.min(flags.threads, flags.anchored ? timelines.length : Math.ceil(count / DAYS_PER_THREAD));
  const filename = new URL(/* @vite-ignore */ WORKER, import.meta.url).href;
  const pool = new Tinypool({ filename, minThreads: threads, maxThreads: threads });
  const progress = progressPrinter();
  const fitted = timelines.map((timeline): FittedSnapshot[] => [...timeline]);
  let done = 0;
  const fitOne = async (timeline: FittedSnapshot[], index: number): Promise<void> => {
    const anchor = flags.anchored ? anchorFor(timeline, index) : undefined;
    const options = { ...fitOptions(flags), ...tuningOf(flags), vixWeight: flags.vixWeight, anchor };
    const snapshot = timeline[index];
    timeline[index] = { ...snapshot, ...(await pool.run({ model, snapshot, options } satisfies Task)) };
    progress('days', ++done, count);
  };
  const fitAll = async (timeline: FittedSnapshot[]): Promise<void> => {
    if (!flags.anchored) await Promise.all(timeline.map((_, index) => fitOne(timeline, index)));
    else for (const index of timeline.keys()) await fitOne(timeline, index);
  };
  await Promise.race([Promise.all(fitted.map(fitAll)), interruption()]).finally(() => pool.destroy());
  return fitted.map((timeline) => timeline.filter(({ fit, problem }) => fit || problem));
}

async function printJson(
  network: Network,
  timelines: readonly Timeline<FittedSnapshot>[],
  flags: HistoryFlags,
): Promise<void> {
  const { limits, clock: choice } = tuningOf(flags);
  const earlier = new Map(
    timelines.flatMap((timeline) =>
      timeline.map((each, i) => [each, earlierSnapshots(timeline, i).findLast(isMarked)]),
    ),
  );
  for (const snapshot of inOrder(timelines.flat())) {
    const { fit, tenors, market, name } = snapshot;
    if (!fit || !tenors || !isMarked(snapshot)) continue;
    const before = earlier.get(snapshot);
    const clock = clockOf(snapshot, choice);
    const line = {
      date: dayOf(snapshot) ?? null,
      quoteTime: market.quoteTime,
      underlying: market.underlying,
      ...fitRecord(network, fit),
      events: eventsUnder(quotesInUse(snapshot), { limits, clock }),
      tradingClock: clockRecord(market, clock),
      marks: marksRecord({ marks: snapshot.marks, tenors }),
      changes: before && {
        since: dayOf(before) ?? null,
        sinceTime: before.market.quoteTime,
        ...(await changesBetween(before, snapshot)),
      },
      file: name,
    };
    console.log(JSON.stringify(line));
  }
}

function printTable(fitted: readonly HistoryRow[]): void {
  const [header, ...rows] = historyTable(fitted);
  const varies = (field: keyof HistoryRow): boolean => fitted.some((row) => row[field] !== fitted[0][field]);
  const optional: Record<string, boolean> = {
    file: varies('name'),
    underlying: varies('underlying'),
    quote_time: fitted.some(({ date }, i) => date && date === fitted[i - 1]?.date),
  };
  // Of the marks' figures, a table has room for one tenor's.
  const hidden = /^(model|remarks|rmse)$|_(1W|3M|1Y)$/;
  const shown = (_: unknown, i: number): boolean => optional[String(header[i])] ?? !hidden.test(String(header[i]));
  console.log(formatTable({ columns: header.filter(shown).map(String), rows: rows.map((row) => row.filter(shown)) }));
}

export async function runHistory(files: string[], flags: HistoryFlags): Promise<void> {
  // Bad flags are refused before any file is read.
  tuningOf(flags);
  await loadNetwork(modelOf(flags));
  const { timelines, failures } = await loadTimelines(files, flags);
  const vix = timelines.flat().find((snapshot) => snapshot.vix)?.vix;
  const network = await loadNetwork(modelOf(flags, vix?.market));
  if (vix && !fitsVix(network.model)) console.error(cannotFitVix(network.model));

  const fitted = timelines.length > 0 ? await fitOnThreads(network.model.id, timelines, flags) : [];
  const snapshots = inOrder(fitted.flat());
  const rows = sort<HistoryRow>([...snapshots.map(rowOf), ...failures], ({ date }) => date);
  const failed = rows.filter(({ fit }) => !fit);
  const total = timelines.flat().length + failures.length;
  if (failed.length === total) {
    throw new InputError('no-fit', `no day could be fitted. ${failed[0].name}: ${failed[0].problem}`);
  }
  for (const { name, date, problem } of failed) console.error(`${name}: Skipped ${date ?? 'the file'}. ${problem}`);
  const count = rows.length - failed.length;
  if (count < total) console.error(`${rows.length < total ? 'Stopped. ' : ''}Fitted ${count} of ${total} days.`);

  const anchoring = anchoringOf(rows);
  if (anchoring) console.error(anchoring);
  if (flags.csv) return console.log(toCsv(historyTable(rows), '\n').trimEnd());
  summarise(snapshots, ({ fit }) => (fit ? flagMessages(fit) : []));
  if (flags.json) await printJson(network, fitted, flags);
  else printTable(rows.filter(({ fit }) => fit));
}
