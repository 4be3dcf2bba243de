import { ladderShocks } from '../../book/ladder';
import { repriceMarks } from '../../book/leverage';
import { modelRisk } from '../../book/model-risk';
import type { Position } from '../../book/position';
import type { Pricing } from '../../book/pricing';
import { readPositions } from '../../book/read';
import { bookProfits, explainProfit } from '../../book/scenarios';
import { bookTable } from '../../book/table';
import { valueBook } from '../../book/value';
import { calibrate } from '../../calibration/calibrate';
import { InputError } from '../../errors';
import { toCsv } from '../../export/csv';
import { markDay } from '../../history/mark-day';
import { clockRecord } from '../../market/clock';
import { eventDates } from '../../market/events';
import { quotesToFit } from '../../market/limits';
import type { Market } from '../../market/surface';
import { markEachExpiry } from '../../marks/each-expiry';
import { SHAPE_MODEL } from '../../marks/mark';
import { marksOnClock, marksSurface } from '../../marks/surface';
import { MODELS } from '../../models/registry';
import { asCase, type Setting, settingOf } from '../../models/setting';
import { loadNetwork } from '../../node/load';
import { type BookReport, formatBook } from './book-output';
import { type FitFlags, fitOptions, modelOf, vixOptions } from '../fit/calibrate';
import { oneDayFlag } from '../quotes/each-market';
import { reportFault } from '../faults';
import { fileError, loadQuotes } from '../quotes/quote-options';
import { readBytes } from '../read-text';
import { tuningFor, tuningOf } from '../quotes/tuning-options';
import { vixBeside, type VixFlags } from '../fit/vix-options';

export type BookFlags = FitFlags &
  VixFlags &
  Pick<Pricing, 'source' | 'mixing'> &
  Partial<Record<'ladder' | 'modelRisk' | 'leverage' | 'csv', boolean>> & {
    paths?: number;
    since?: string;
    sinceDate?: string;
  };

async function marked(
  market: Market,
  vix: Market | undefined,
  flags: BookFlags,
): Promise<Pick<Pricing, 'market' | 'surface' | 'clock' | 'vix'>> {
  const tuning = tuningFor(market, flags);
  const { marks } = await markDay(await loadNetwork(SHAPE_MODEL), market, tuning);
  const clock = clockRecord(market, tuning.clock);
  return {
    market,
    clock,
    surface: marksSurface(marksOnClock(marks, !!clock)),
    vix: vix && { market: vix, surface: marksSurface(markEachExpiry(vix)) },
  };
}

async function fitted(model: string, market: Market, flags: BookFlags, vix?: Market): Promise<Setting> {
  const [network, tuning] = [await loadNetwork(model), tuningFor(market, flags)];
  const options = {
    ...fitOptions(flags),
    ...vixOptions(network.model, vix, flags, clockRecord(market, tuning.clock)),
    eventDates: eventDates(tuning.clock),
  };
  return settingOf(await calibrate(network, quotesToFit(market, tuning), options));
}

async function reportOn(pricing: Pricing, positions: readonly Position[], flags: BookFlags): Promise<BookReport> {
  const [{ market }, options] = [pricing, { paths: flags.paths, seed: flags.seed }];
  const report: BookReport = await valueBook(pricing, positions, options);
  if (flags.ladder) {
    const profits = await bookProfits(pricing, positions, ladderShocks(), options);
    report.ladder = ladderShocks().map((shock, i) => ({ ...shock, profit: profits[i] }));
  }
  if (flags.since) {
    const earlier = await loadQuotes(flags.since, { ...flags, date: flags.sinceDate });
    report.explained = await explainProfit(
      pricing,
      await marked(earlier.surface, earlier.vix, flags),
      positions,
      options,
    );
  }
  if (flags.modelRisk) {
    const settings = [];
    for (const { id } of MODELS)
      settings.push(await fitted(id, market, { ...flags, fix: undefined, pricer: 'network' }));
    report.modelRisk = await modelRisk(pricing, settings, positions, options);
  }
  if (flags.leverage) report.repricing = await repriceMarks(pricing, options);
  return report;
}

export async function runBook(positionFile: string, quoteFile: string, flags: BookFlags): Promise<void> {
  // Bad flags are refused before any file is read.
  tuningOf(flags);
  if (flags.sinceDate) flags = { since: quoteFile, ...flags };
  if (flags.since && oneDayFlag(flags)) {
    throw new InputError('bad-option', `${oneDayFlag(flags)} holds for one day, and --since brings another`);
  }
  const bytes = await readBytes(positionFile);
  const positions = await readPositions(bytes).catch((error) => Promise.reject(fileError(positionFile, error)));
  const reading = await loadQuotes(quoteFile, flags);
  const [market, vix] = [reading.surface, await vixBeside(reading, flags)];
  const setting = await fitted(modelOf(flags, vix), market, flags, vix);
  const network = await loadNetwork(setting.model);
  const { source, mixing } = flags;
  const pricing = { ...(await marked(market, vix, flags)), network, setting, source, mixing };
  const started = performance.now();
  const report = await reportOn(pricing, positions, flags);
  const elapsedMs = performance.now() - started;

  if (flags.json) console.log(JSON.stringify({ ...report, fit: asCase(setting), source, mixing, elapsedMs }));
  else if (flags.csv) process.stdout.write(toCsv(bookTable(positions, report), '\n'));
  else console.log(formatBook(report, positions, market));
  for (const { fault } of report.rows)
    if (fault) reportFault(new InputError('bad-position', `${positionFile}: ${fault}`));
}
