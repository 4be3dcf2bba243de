import { once } from 'node:events';
import { sum } from 'd3-array';
import { type BacktestDay, backtestDays } from '../../backtest/backtest';
import { hedgeNamed } from '../../backtest/hedges';
import { leftOutText, summariseHedges, verdictOn } from '../../backtest/summary';
import { backtestTable, PART_LABELS, PART_NAMES } from '../../backtest/table';
import type { Roll } from '../../backtest/terms';
import type { Position } from '../../book/position';
import { readLevels } from '../../book/read/levels';
import type { RealisedRatio } from '../../dynamics/ratios';
import { InputError } from '../../errors';
import { toCsv } from '../../export/csv';
import type { DailyLevel } from '../../market/levels';
import type { Market } from '../../market/surface';
import { SHAPE_MODEL } from '../../marks/mark';
import { loadNetwork } from '../../node/load';
import { formatCell, formatTable } from '../../text-table';
import type { Failure } from '../../timeline/read';
import type { Timeline } from '../../timeline/timeline';
import { loadPositions, type PositionFlags } from '../book/position-options';
import { reportFault } from '../faults';
import { type FitFlags, fitOptions, modelOf } from '../fit/calibrate';
import type { VixFlags } from '../fit/vix-options';
import { progressPrinter } from '../progress';
import { fileError } from '../quotes/quote-options';
import { loadTimelines } from '../quotes/timelines';
import { tuningOf } from '../quotes/tuning-options';
import { readBytes } from '../read-text';
import type { DynamicsFlags } from './dynamics-options';

export type BacktestFlags = FitFlags &
  VixFlags &
  PositionFlags &
  DynamicsFlags &
  Partial<Record<'rollDays' | 'rollMoneyness' | 'rollEvery' | 'rollQuantity' | 'paths' | 'mixing', number>> & {
    roll?: Roll['roll'];
    cost: number;
    compareModel?: boolean;
    intraday?: boolean;
    levels?: string;
    csv?: boolean;
  };

type Day = Omit<BacktestDay, 'rows'>;

async function heldIn(file: string, flags: BacktestFlags, market: Market): Promise<readonly Position[] | Roll> {
  const { roll, rollDays: days, rollMoneyness: moneyness, rollEvery: every, rollQuantity: quantity } = flags;
  return roll ? { roll, days, moneyness, every, quantity } : (await loadPositions(file, flags, market)).positions;
}

async function levelsIn(file: string): Promise<DailyLevel[]> {
  return readLevels(await readBytes(file)).catch((error) => Promise.reject(fileError(file, error)));
}

const sayWhySkipped = ({ name, date, problem }: Failure): void =>
  console.error(`${name}: Skipped ${date ?? 'the file'}. ${problem}`);

async function timelineIn(files: readonly string[], flags: BacktestFlags): Promise<Timeline> {
  if (files.length === 0)
    throw new InputError('bad-option', 'give a file of positions and then quote files, or use --roll');
  const { timelines, failures } = await loadTimelines(files, flags);
  const [timeline, other] = timelines;
  if (!timeline) throw new InputError('no-quotes', `${failures[0].name}: ${failures[0].problem}`);
  if (other) {
    const message = `${timeline[0].name} and ${other[0].name} hold different underlyings, and a back-test is of one`;
    throw new InputError('which-underlying', message);
  }
  failures.forEach(sayWhySkipped);
  return timeline;
}

const withError = (value: number, error: number): string =>
  `${formatCell(value)} ± ${formatCell(+error.toPrecision(2))}`;

function ratiosLine(ratios: readonly RealisedRatio[]): string {
  const each = ratios.map(({ tenor, ratio, error }) => `${tenor} ${ratio.toFixed(2)} ± ${error.toFixed(2)}`);
  return `Realised skew-stickiness ratios: ${each.join(', ') || 'too few moves to tell'}`;
}

function report(days: readonly Day[], flags: BacktestFlags): string {
  const hedges = summariseHedges(days);
  const table = formatTable({
    columns: ['hedge', 'variance left', 'typical move', 'worst move', 'profit', 'of which costs'],
    rows: hedges.map(({ label, left, typicalMove, worstMove, profit, profitError, costs }) => [
      label,
      withError(+left.share.toFixed(2), left.error),
      typicalMove,
      worstMove,
      withError(profit, profitError),
      0 - costs,
    ]),
  });
  const parts = PART_NAMES.map((part) => `${PART_LABELS[part]} ${formatCell(sum(days, (day) => day.parts?.[part]))}`);
  return [
    `${days.length} snapshots, from ${days[0].date} to ${days.at(-1)!.date}`,
    table,
    verdictOn(hedges.find(({ name }) => name === hedgeNamed(flags.dynamics))!),
    `The unhedged profit’s parts: ${parts.join(', ')}`,
    ratiosLine(days.at(-1)!.ratios),
  ].join('\n\n');
}

export async function runBacktest(files: string[], flags: BacktestFlags): Promise<void> {
  // Bad flags are refused before any file is read.
  const tuning = tuningOf(flags);
  await loadNetwork(modelOf(flags));
  const levels = flags.levels ? await levelsIn(flags.levels) : undefined;
  const timeline = await timelineIn(flags.roll ? files : files.slice(1), flags);
  const held = await heldIn(files[0], flags, timeline[0].market);
  const vix = timeline.find((snapshot) => snapshot.vix)?.vix;
  const networks = { model: await loadNetwork(modelOf(flags, vix?.market)), shape: await loadNetwork(SHAPE_MODEL) };
  const { dynamics, holdRatio, compareModel, mixing, paths, seed, vixWeight } = flags;
  const fit = { ...fitOptions(flags), ...tuning, vixWeight };
  const options = {
    dynamics,
    holdRatio,
    compareModel,
    mixing,
    paths,
    seed,
    levels,
    fit,
    cost: flags.cost / 1e4,
    daily: !flags.intraday,
  };

  const days: Day[] = [];
  const faultyRows = new Set<number>();
  const progress = progressPrinter();
  for await (const found of backtestDays(networks, timeline, held, options)) {
    if ('problem' in found) {
      sayWhySkipped(found);
      continue;
    }
    const { rows, ...day } = found;
    days.push(day);
    if (day.leftOut) console.error(leftOutText(day));
    rows.forEach((row, i) => {
      if (!row?.fault || faultyRows.has(i)) return;
      faultyRows.add(i);
      reportFault(new InputError('bad-position', `${files[0]}, first on ${day.date}: ${row.fault}`));
    });
    if (!flags.json) progress('days', days.length, timeline.length);
    else if (!process.stdout.write(`${JSON.stringify(found)}\n`)) await once(process.stdout, 'drain');
  }
  if (days.length === 0) throw new InputError('no-quotes', 'none of the snapshots can be used');
  if (flags.csv) process.stdout.write(toCsv(backtestTable(days), '\n'));
  else if (!flags.json) console.log(report(days, flags));
}
