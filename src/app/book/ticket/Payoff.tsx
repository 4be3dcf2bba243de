import { max, min, sort } from 'd3-array';
import { type ReactElement, useMemo } from 'react';
import { spotOf } from '../../../book/trades/past';
import type { Shock } from '../../../book/valuation/shocks';
import { atmVol, type Market } from '../../../market/surface';
import { evenGrid } from '../../../math/interpolate';
import { termOf } from '../../../products/registry';
import { wholePayoffOf } from '../../../products/unit';
import { Chart } from '../../chart/Chart';
import { Legend } from '../../chart/Legend';
import { Line, Rule } from '../../chart/marks';
import { Pointer } from '../../chart/Pointer';
import { type AxisStyle, extent, padded } from '../../chart/scales';
import { Panel } from '../../controls/Panel';
import { amount, plain, signed, tenor } from '../../format';
import { useStore } from '../../state/store';
import type { Held } from '../jobs';
import { Refining } from '../positions/Refining';
import { type Holdings, selectHoldings, selectMarket } from '../selectors';
import { usePathJob } from '../usePathJob';

const COMPACT = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 3 });
const AMOUNT_AXIS: AxisStyle = { format: (value) => COMPACT.format(value).replace('-', '−') };

/** The same moves of the spot, at once and then at the first expiry. An exotic costs a simulation for each, so it gets few. */
function shocksFor({ facts: { live }, exotics }: Holdings, market: Market): Shock[] {
  const terms = live.map(({ unit }) => termOf(unit.terms)).filter(Number.isFinite);
  if (live.length === 0) return [];
  // Shares and cash have no expiry.
  if (terms.length === 0) terms.push(market.slices[0].T);
  const vol = market.slices.map(atmVol).findLast(Boolean) ?? market.slices[0].mid[0];
  const reach = Math.min(0.5, Math.max(0.02, 2 * vol * Math.sqrt(Math.min(max(terms)!, 2 * min(terms)!))));
  const first = min(terms)!;
  const corners = live
    .filter(({ unit }) => termOf(unit.terms) === first)
    .flatMap(({ unit }) => wholePayoffOf(unit.terms)!.kinks ?? [])
    .map((level) => level / spotOf(market) - 1);
  const spots = [
    ...evenGrid(-reach, reach, exotics.length > 0 ? 13 : 41),
    ...(corners.length < 9 ? corners.filter((spot) => Math.abs(spot) < reach) : []),
  ];
  return [0, first].flatMap((elapsed) => sort(new Set(spots)).map((spot) => ({ spot, elapsed })));
}

export function Payoff(): ReactElement {
  const [holdings, market] = [useStore(selectHoldings), useStore(selectMarket)];
  const job = usePathJob(
    'profits',
    useMemo((): [Held, Shock[]] => [holdings.held, shocksFor(holdings, market)], [holdings, market]),
  );
  const [shocks = [], profits = []] = [job.answers?.args[1], job.value];
  const [half, spot] = [shocks.length / 2, spotOf(job.answers?.inputs.market ?? market)];
  const xs = shocks.slice(half).map((shock) => spot * (1 + shock.spot!));
  const [today, later] = [profits.slice(0, half), profits.slice(half)];
  const laterLabel = `At the first expiry, in ${tenor(shocks.at(-1)?.elapsed ?? NaN)}`;
  return (
    <Panel
      title="Payoff"
      detail="profit by spot, with each strike’s vol held"
      tools={<Refining job={job} label="Working out the payoff" />}
      busy={job.isStale}
      className="with-chart"
      plot
    >
      <Legend
        items={[
          { series: 'model', label: 'Today' },
          half > 0 && { series: 'series-1', label: laterLabel },
          !!job.error && { series: 'none', label: job.error },
        ]}
      />
      <Chart label="Payoff" x={extent(xs)} y={padded(extent([0], profits))} yStyle={AMOUNT_AXIS}>
        <Rule at={spot} />
        <Line xs={extent(xs)} ys={[0, 0]} series="faint" />
        <Line xs={xs} ys={later} series="series-1" />
        <Line xs={xs} ys={today} series="model" />
        <Pointer
          xs={xs}
          ys={today}
          tip={(i) => ({
            title: `Spot ${plain(xs[i], 5)}`,
            rows: [
              ['Today', signed(amount(today[i]))],
              [laterLabel, signed(amount(later[i]))],
            ],
          })}
        />
      </Chart>
    </Panel>
  );
}
