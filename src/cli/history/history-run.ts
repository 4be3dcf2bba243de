import { constants } from 'node:os';
import { group } from 'd3-array';
import Tinypool from 'tinypool';
import { flagMessages } from '../../calibration/report/flag-messages';
import type { CalibrationOptions } from '../../calibration/types';
import { InputError } from '../../errors';
import { toCsv } from '../../export/csv';
import { changesBetween, type MarkedDay } from '../../timeline/changes';
import { clockRecord } from '../../market/clock';
import { anchorFor, anchoringOf, type Day, type FittedDay, historyRows, inOrder, readDays } from '../../timeline/days';
import type { Network } from '../../network/network';
import { formatTable } from '../../text-table';
import { loadNetwork } from '../../node/load';
import { fitOptions, type FitFlags, modelOf } from '../fit/calibrate';
import { oneDayFlag } from '../quotes/each-market';
import { eventsUnder, fitRecord } from '../fit/fit-output';
import type { Task } from './history-worker';
import { marksRecord } from '../marks/mark-run';
import { progressPrinter } from '../progress';
import { openQuoteFile, type QuoteFlags } from '../quotes/quote-options';
import { tuningFor, tuningOf } from '../quotes/tuning-options';

export type HistoryFlags = FitFlags & { anchored?: boolean; csv?: boolean; threads: number };

/** The built name of ./history-worker.ts. */
const WORKER = './history-worker.js';
/** A thread takes as long to start and warm up as this many fits. */
const DAYS_PER_THREAD = 20;

export function daysOf(file: string, flags: QuoteFlags): Promise<Day[]> {
  return readDays(file, () => openQuoteFile(file, flags), flags.date);
}

/** Says each thing once for a file, however many of its days it concerns and whatever its figures. */
function summarise(days: readonly Day[], remarksOf: (day: FittedDay) => readonly string[]): void {
  const remarks = days.flatMap((day) => remarksOf(day).map((text) => ({ ...day, text })));
  const groups = group(remarks, ({ file, text }) => `${file} ${text.replace(/-?\d[\d.,]*/g, '')}`);
  for (const [{ file, date, text }, ...others] of groups.values()) {
    const more = others.length > 0 ? ` (and the like on ${others.length} more days)` : '';
    console.error(`${[file, date].filter(Boolean).join(', ')}: ${text}${more}`);
  }
}

/** The days that were done when all were, or when Ctrl-C or a request to end stopped the rest. */
async function fitOnThreads(days: readonly Day[], flags: HistoryFlags): Promise<FittedDay[]> {
  const threads = flags.anchored ? 1 : Math.min(flags.threads, Math.ceil(days.length / DAYS_PER_THREAD));
  const filename = new URL(/* @vite-ignore */ WORKER, import.meta.url).href;
  const pool = new Tinypool({ filename, minThreads: threads, maxThreads: threads });
  const progress = progressPrinter();
  const done = new Map<Day, FittedDay>();
  const fitDay = async (day: Day, anchor?: CalibrationOptions['anchor']): Promise<void> => {
    const market = day.surface;
    const options = { ...fitOptions(flags), anchor };
    const task =
      market && ({ model: modelOf(flags), market, options, tuning: tuningFor(market, flags, false) } satisfies Task);
    done.set(day, { ...day, ...(task && (await pool.run(task))) });
    progress('days', done.size, days.length);
  };
  const inTurn = async (): Promise<void> => {
    for (const day of days) await fitDay(day, anchorFor([...done.values(), day], done.size));
  };
  // The listeners stay while the days are printed, because npm passes a terminal's Ctrl-C on a second time.
  const stopped = new Promise<void>((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM'] as const) {
      process.on(signal, () => {
        process.exitCode = 128 + constants.signals[signal];
        resolve();
      });
    }
  });
  await Promise.race([flags.anchored ? inTurn() : Promise.all(days.map((day) => fitDay(day))), stopped]).finally(() =>
    pool.destroy(),
  );
  return days.flatMap((day) => done.get(day) ?? []);
}

async function printJson(network: Network, days: readonly FittedDay[], flags: HistoryFlags): Promise<void> {
  let before: (MarkedDay & { date: string | null }) | undefined;
  for (const { fit, marks, tenors, surface: market, date = null, file } of days) {
    if (!fit || !marks || !tenors || !market) continue;
    const day = { date, market, marks, tenors };
    const changes =
      before && before.market.underlying === market.underlying
        ? { since: before.date, ...(await changesBetween(before, day)) }
        : undefined;
    const tuning = tuningFor(market, flags, false);
    const [events, tradingClock] = [eventsUnder(market, tuning), clockRecord(market, tuning.clock)];
    console.log(
      JSON.stringify({
        date,
        ...fitRecord(network, fit),
        events,
        tradingClock,
        marks: marksRecord(day),
        changes,
        file,
      }),
    );
    before = day;
  }
}

function printTable(days: readonly FittedDay[], namesFiles: boolean): void {
  const [header, ...rows] = historyRows(days.filter(({ fit }) => fit));
  // Of the marks' figures, a table has room for one tenor's.
  const hidden = /^(model|remarks|rmse)$|_(1W|3M|1Y)$/;
  const shown = (_: unknown, i: number): boolean =>
    header[i] === 'file' ? namesFiles : !hidden.test(String(header[i]));
  console.log(formatTable({ columns: header.filter(shown).map(String), rows: rows.map((row) => row.filter(shown)) }));
}

export async function runHistory(files: string[], flags: HistoryFlags): Promise<void> {
  // Bad flags are refused before any file is read.
  tuningOf(flags);
  const network = await loadNetwork(modelOf(flags));
  const read: Day[] = [];
  for (const file of files) read.push(...(await daysOf(file, flags)));
  const days = inOrder(read);
  const flag = oneDayFlag(flags);
  if (flag && days.length > 1) {
    const remedy = 'leave it out, or give one file and pick its day with --date';
    throw new InputError('bad-option', `${flag} holds for one day, and there are ${days.length}: ${remedy}`);
  }
  summarise(days, ({ notes }) => notes);

  const fitted = await fitOnThreads(days, flags);
  const failed = fitted.filter(({ fit }) => !fit);
  if (failed.length === days.length) {
    throw new InputError('no-fit', `no day could be fitted. ${failed[0].file}: ${failed[0].problem}`);
  }
  for (const { file, date, problem } of failed) console.error(`${file}: Skipped ${date ?? 'the file'}. ${problem}`);
  const count = fitted.length - failed.length;
  if (count < days.length)
    console.error(`${fitted.length < days.length ? 'Stopped. ' : ''}Fitted ${count} of ${days.length} days.`);

  const anchoring = anchoringOf(fitted);
  if (anchoring) console.error(anchoring);
  if (flags.csv) return console.log(toCsv(historyRows(fitted), '\n').trimEnd());
  summarise(fitted, ({ fit }) => (fit ? flagMessages(fit) : []));
  if (flags.json) await printJson(network, fitted, flags);
  else printTable(fitted, files.length > 1);
}
