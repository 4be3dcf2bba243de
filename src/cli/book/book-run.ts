import { bookProfits, ladderShocks } from '../../book/ladder';
import { repriceMarks } from '../../book/leverage';
import { modelRisk } from '../../book/model-risk';
import type { Position } from '../../book/position';
import type { Pricing } from '../../book/pricing';
import { type EarlierDay, explainProfit } from '../../book/explain';
import { suggestHedge } from '../../book/risks/hedge';
import type { BookValue } from '../../book/rows';
import { bookTable } from '../../book/table';
import { valueBook } from '../../book/value';
import { calibrate } from '../../calibration/calibrate';
import { describeHeld } from '../../calibration/report/held-ratios';
import { describeRule } from '../../dynamics/rule';
import { InputError } from '../../errors';
import { toCsv } from '../../export/csv';
import { markDay } from '../../timeline/mark-day';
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
import { productOf } from '../../products/registry';
import type { Reading } from '../../quotes/reading';
import { loadPositions, type PositionFlags } from './position-options';
import type { DynamicsFlags } from '../backtest/dynamics-options';
import { type Dynamics, dynamicsFor } from '../backtest/earlier-days';
import { levelsFor } from './book-levels';
import { type BookReport, formatBook } from './book-output';
import { type FitFlags, fitOptions, modelOf, vixOptions } from '../fit/calibrate';
import { oneDayFlag } from '../quotes/each-market';
import { reportFault } from '../faults';
import { loadQuotes } from '../quotes/quote-options';
import { tuningFor, tuningOf } from '../quotes/tuning-options';
import { vixBeside, type VixFlags } from '../fit/vix-options';

export type BookFlags = FitFlags &
  VixFlags &
  DynamicsFlags &
  PositionFlags &
  Pick<Pricing, 'source' | 'mixing'> &
  Partial<Record<'ladder' | 'hedge' | 'volsFollow' | 'modelRisk' | 'leverage' | 'csv', boolean>> & {
    paths?: number;
    since?: string;
    sinceDate?: string;
    levels?: string;
  };

async function marked(
  market: Market,
  vix: Market | undefined,
  flags: BookFlags,
): Promise<Pick<Pricing, 'market' | 'surface' | 'clock' | 'events' | 'vix'>> {
  const tuning = tuningFor(market, flags);
  const { marks } = await markDay(await loadNetwork(SHAPE_MODEL), market, tuning);
  const clock = clockRecord(market, tuning.clock);
  return {
    market,
    clock,
    events: tuning.clock.events,
    surface: marksSurface(marksOnClock(marks, !!clock)),
    vix: vix && { market: vix, surface: marksSurface(markEachExpiry(vix)) },
  };
}

async function fitted(
  model: string,
  market: Market,
  flags: BookFlags,
  vix?: Market,
  ratios?: Dynamics['ratios'],
): Promise<Setting> {
  const [network, tuning] = [await loadNetwork(model), tuningFor(market, flags)];
  const options = {
    ...fitOptions(flags),
    ...vixOptions(network.model, vix, flags, clockRecord(market, tuning.clock)),
    eventDates: eventDates(tuning.clock),
    ratios,
  };
  const fit = await calibrate(network, quotesToFit(market, tuning), options);
  if (fit.heldRatios) console.error(describeHeld(fit.heldRatios));
  return settingOf(fit);
}

/** An earlier day, as the same command would value it. Its model is fitted only if some position rests on one. */
async function earlierDay(
  reading: Reading,
  flags: BookFlags,
  { source, setting }: Pricing,
  book: BookValue,
): Promise<EarlierDay> {
  const { surface: market, vix } = reading;
  const day = await marked(market, vix, flags);
  const needsModel =
    source === 'model' || book.rows.some(({ product }) => product && /exotic|vix/.test(productOf(product).family));
  return needsModel ? { ...day, setting: await fitted(setting.model, market, flags, vix) } : day;
}

async function reportOn(
  pricing: Pricing,
  positions: readonly Position[],
  flags: BookFlags,
  earlier?: Reading,
): Promise<BookReport> {
  const { market } = pricing;
  const options = { paths: flags.paths, seed: flags.seed };
  const report: BookReport = await valueBook(pricing, positions, options);
  if (flags.hedge && !Number.isNaN(report.total.value)) report.hedge = await suggestHedge(pricing, report);
  if (flags.ladder) {
    const profits = await bookProfits(pricing, positions, ladderShocks(), { ...options, volsFollow: flags.volsFollow });
    report.ladder = ladderShocks().map((shock, i) => ({ ...shock, profit: profits[i] }));
  }
  if (earlier) {
    report.explained = await explainProfit(
      pricing,
      await earlierDay(earlier, flags, pricing, report),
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
  const reading = await loadQuotes(quoteFile, flags);
  const { positions, ...read } = await loadPositions(positionFile, flags, reading.surface);
  const [market, vix] = [reading.surface, await vixBeside(reading, flags)];
  const { rule: dynamics, ratios } = await dynamicsFor(quoteFile, reading, flags);
  console.error(`${quoteFile}: Vols follow the spot ${describeRule(dynamics)}.`);
  const setting = await fitted(modelOf(flags, vix), market, flags, vix, ratios);
  const network = await loadNetwork(setting.model);
  const { source, mixing } = flags;
  const earlier = flags.since ? await loadQuotes(flags.since, { ...flags, date: flags.sinceDate }) : undefined;
  const levels = await levelsFor(positions, earlier ? [earlier, reading] : [reading], flags.levels);
  const pricing = { ...(await marked(market, vix, flags)), network, setting, source, mixing, levels, dynamics };
  const started = performance.now();
  const report = await reportOn(pricing, positions, flags, earlier);
  const elapsedMs = performance.now() - started;

  const total = Number.isNaN(report.total.value) ? null : report.total;
  if (flags.json)
    console.log(JSON.stringify({ ...report, total, read, fit: asCase(setting), dynamics, source, mixing, elapsedMs }));
  else if (flags.csv) process.stdout.write(toCsv(bookTable(positions, report), '\n'));
  else console.log(formatBook(report, positions, market));
  report.rows.forEach(({ fault, notes = [] }, i) => {
    if (fault) reportFault(new InputError('bad-position', `${positionFile}: ${fault}`));
    for (const note of notes) console.error(`${positionFile}: Row ${i + 1}: ${note}`);
  });
  if (report.missingDates.length > 0)
    console.error(`${positionFile}: A table of daily levels can be given with --levels FILE.`);
}
