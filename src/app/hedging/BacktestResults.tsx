import { cumsum } from 'd3-array';
import { type ReactElement, useMemo } from 'react';
import { hedgeNamed } from '../../backtest/hedges';
import { type HedgeSummary, summariseHedges, verdictOn } from '../../backtest/summary';
import { PART_LABELS } from '../../backtest/table';
import type { AxisStyle } from '../chart/scales';
import { Panel } from '../controls/Panel';
import { type Column, Table } from '../controls/Table';
import { amount, dateAndTime, signed, withError } from '../format';
import { DayChart, type DayLine } from '../history/DayChart';
import { useStore } from '../state/store';
import type { BacktestResult } from './jobs';
import { selectChoice } from './selectors';
import { leftText } from './text';

type Day = BacktestResult['days'][number];

const COMPACT = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 3 });
const MONEY_AXIS: AxisStyle = { format: (value) => COMPACT.format(value).replace('-', '−') };

const COLUMNS: Column<HedgeSummary>[] = [
  { title: 'Hedge', text: true, cell: ({ label }) => label },
  { title: 'Variance left', sortBy: ({ left }) => left.share, cell: ({ left }) => leftText(left) },
  { title: 'Typical move', sortBy: ({ typicalMove }) => typicalMove, cell: ({ typicalMove }) => amount(typicalMove) },
  { title: 'Worst move', sortBy: ({ worstMove }) => worstMove, cell: ({ worstMove }) => amount(worstMove) },
  { title: 'Costs', sortBy: ({ costs }) => costs, cell: ({ costs }) => amount(costs) },
  {
    title: 'Profit after costs',
    sortBy: ({ profit }) => profit,
    cell: ({ profit, profitError }) => withError(profit, profitError),
  },
];

function runningTotals(
  days: readonly Day[],
  figures: readonly (readonly [string, (day: Day) => number | undefined])[],
): DayLine[] {
  return figures.map(([label, figure], i) => {
    const ys = [...cumsum(days, figure)];
    return { label, series: `series-${i}`, ys, text: (day) => signed(amount(ys[day])) };
  });
}

export function BacktestResults({ days }: { days: readonly Day[] }): ReactElement {
  const name = hedgeNamed(useStore(selectChoice));
  const hedges = useMemo(() => summariseHedges(days), [days]);
  const chosen = hedges.find((hedge) => hedge.name === name)!;
  const chartDays = days.map(({ date, quoteTime = date }) => ({
    label: dateAndTime(quoteTime),
    instant: Date.parse(quoteTime),
  }));
  // Without a hedge the profit would dwarf the rest.
  const drawn = [chosen, ...hedges.filter((hedge) => hedge !== chosen && hedge.name !== 'none')];
  const profits = runningTotals(
    days,
    drawn.map((hedge) => [hedge.label, (day) => day.hedges[hedge.name]!.profit]),
  );
  const parts = runningTotals(days, [
    ['Delta and hedge', (day) => (day.parts?.delta ?? 0) + day.hedges[name]!.gain],
    ...(['gamma', 'time', 'vol'] as const).map((part) => [PART_LABELS[part], (day: Day) => day.parts?.[part]] as const),
    ['Interest and the rest', (day) => day.parts && day.parts.rest + day.parts.interest],
    ['Costs', (day) => -day.hedges[name]!.cost],
  ]);
  return (
    <>
      <Panel
        title="Hedges"
        detail="variance as a share of sticky strike’s, and ± one standard error"
        className="hedges"
      >
        <p className="verdict" data-testid="verdict">
          {verdictOn(chosen)}
        </p>
        <Table label="Hedges" columns={COLUMNS} rows={hedges} />
      </Panel>
      <div className="plots wide-plots">
        <Panel title="Hedged profit" detail="so far, after costs" plot>
          <DayChart label="Hedged profit by day" days={chartDays} lines={profits} yStyle={MONEY_AXIS} />
        </Panel>
        <Panel title="Its parts" detail={`hedge: ${chosen.label}`} plot>
          <DayChart label="The profit’s parts by day" days={chartDays} lines={parts} yStyle={MONEY_AXIS} />
        </Panel>
      </div>
    </>
  );
}
