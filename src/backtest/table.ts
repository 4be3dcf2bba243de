/** A back-test as a table: a row for each snapshot. */
import type { BacktestDay, DayParts } from './backtest';
import type { HedgeName } from './hedges';

/** Those that add up to the unhedged profit, as people read them. */
export const PART_LABELS = {
  delta: 'Delta',
  gamma: 'Gamma',
  time: 'Theta',
  vol: 'Vol',
  rest: 'The rest',
  interest: 'Interest',
} satisfies Partial<Record<keyof DayParts, string>>;

export type PartName = keyof typeof PART_LABELS;
export const PART_NAMES = Object.keys(PART_LABELS) as PartName[];

const HEDGE_FIGURES = ['delta', 'cost', 'profit'] as const;

export function backtestTable(days: readonly Omit<BacktestDay, 'rows'>[]): (string | number | undefined)[][] {
  const names = Object.keys(days[0].hedges) as HedgeName[];
  const header = [
    ...['date', 'quote_time', 'spot', 'value', 'vega'],
    ...PART_NAMES.map((part) => `from_${part}`),
    ...names.flatMap((name) => HEDGE_FIGURES.map((figure) => `${name}_${figure}`)),
  ];
  const rows = days.map(({ date, quoteTime, spot, total, parts, hedges }) => [
    ...[date, quoteTime, spot, total.value, total.vega],
    ...PART_NAMES.map((part) => parts?.[part]),
    ...names.flatMap((name) => HEDGE_FIGURES.map((figure) => hedges[name]![figure])),
  ]);
  return [header, ...rows];
}
