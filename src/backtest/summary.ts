/** Compares the hedges of a back-test. */
import { deviation, least, sum } from 'd3-array';
import { isClear, varianceLeft, type VarianceLeft } from '../dynamics/variance-left';
import { rms } from '../math/statistics';
import type { BacktestDay } from './backtest';
import { HEDGE_LABELS, type HedgeName } from './hedges';

export interface HedgeSummary {
  readonly name: HedgeName;
  readonly label: string;
  /** Over all the days, after costs, and one standard error of that sum. */
  readonly profit: number;
  readonly profitError: number;
  readonly costs: number;
  /** The root mean square and the lowest of the profit from one snapshot to the next, before costs. */
  readonly typicalMove: number;
  readonly worstMove: number;
  readonly left: VarianceLeft;
}

type Day = Pick<BacktestDay, 'hedges' | 'parts'>;

/** Only moves over which something was held count. */
export function summariseHedges(days: readonly Day[]): HedgeSummary[] {
  const moves = days.filter(({ parts }) => parts);
  const beforeCosts = (name: HedgeName): number[] =>
    moves.map(({ hedges }) => hedges[name]!.profit + hedges[name]!.cost);
  const squares = (name: HedgeName): number[] => beforeCosts(name).map((profit) => profit * profit);
  return (Object.keys(days[0]?.hedges ?? {}) as HedgeName[]).map((name) => ({
    name,
    label: HEDGE_LABELS[name],
    profit: sum(days, ({ hedges }) => hedges[name]!.profit),
    profitError: (deviation(beforeCosts(name)) ?? NaN) * Math.sqrt(moves.length),
    costs: sum(days, ({ hedges }) => hedges[name]!.cost),
    typicalMove: rms(beforeCosts(name)),
    worstMove: least(beforeCosts(name)) ?? NaN,
    left: varianceLeft(squares(name), squares('stickyStrike')),
  }));
}

/** What the back-test shows of one hedge, in a sentence that claims no more than its error allows. */
export function verdictOn({ label, left }: HedgeSummary): string {
  const { share, error, moves } = left;
  if (!Number.isFinite(share) || !Number.isFinite(error))
    return 'There are too few moves with a risk to compare the hedges.';
  const found = `${label}: this delta left ${share.toFixed(2)} ± ${error.toFixed(2)} of the sticky-strike delta’s variance over ${moves} moves`;
  if (!isClear(left)) return `${found}, which does not tell the two apart.`;
  return `${found}, so it was clearly the ${share < 1 ? 'better' : 'worse'} hedge.`;
}

/** Says which positions have a profit that the day lacks. */
export function leftOutText({ date, leftOut = [] }: Pick<BacktestDay, 'date' | 'leftOut'>): string {
  const rows =
    leftOut.length > 1 ? `${leftOut.length} positions, of which the first is row ${leftOut[0]}` : `row ${leftOut[0]}`;
  return `The profit up to ${date} leaves out ${rows}: a value or a daily level is missing.`;
}
