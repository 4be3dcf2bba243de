/** A book's figures as tables for a person. */
import { extent, group } from 'd3-array';
import { describePosition } from '../../book/describe';
import type { ModelValues } from '../../book/model-risk';
import type { Position } from '../../book/position';
import { type Risk, SHOWN_RISKS } from '../../book/risk';
import type { BookValue } from '../../book/rows';
import type { Explained } from '../../book/scenarios';
import type { Shock } from '../../book/world';
import { expiryAfter } from '../../market/expiry-dates';
import type { Market } from '../../market/surface';
import { modelById } from '../../models/registry';
import type { Repricing } from '../../book/leverage';
import { type Cell, formatTable } from '../../text-table';

export interface BookReport extends BookValue {
  ladder?: (Shock & { profit: number })[];
  explained?: Explained;
  modelRisk?: ModelValues[];
  repricing?: Repricing;
}

/** Large amounts keep all their whole digits. */
const amount = (value = NaN): Cell => (Math.abs(value) >= 100 ? value.toFixed(2) : value);
const inPercent = (share = 0): string => `${share > 0 ? '+' : ''}${+(100 * share).toPrecision(3)}`;
const table = (title: string, columns: readonly string[], rows: readonly (readonly Cell[])[]): string =>
  `${title}\n\n${formatTable({ columns, rows })}`;

function positionTable({ rows, total, error, overMarket }: BookValue, positions: readonly Position[]): string {
  const figures = (risk?: Risk): Cell[] => SHOWN_RISKS.map(({ name, unit }) => amount(risk && unit * risk[name]));
  const noise = error > 0 ? ` Its error is at most ${+error.toPrecision(2)}.` : '';
  return table(
    `The book is worth ${total.value.toFixed(2)}.${noise} The quoted positions lie ${overMarket.toFixed(2)} above their mids. Vega, vanna and volga are for a vol point.`,
    ['Row', 'Position', 'Size', 'Price', 'Error', 'Bid', 'Ask', ...SHOWN_RISKS.map(({ label }) => label)],
    [
      ...rows.map(({ size, price, error, quote, risk }, i) => [
        ...[i + 1, describePosition(positions[i]), size],
        ...[price, error, quote?.bid, quote?.ask].map(amount),
        ...figures(risk),
      ]),
      ['', 'Total', '', '', '', '', '', ...figures(total)],
    ],
  );
}

function ladderTable(ladder: NonNullable<BookReport['ladder']>): string {
  const rows = [...group(ladder, ({ vol }) => vol)];
  return table(
    'Profit, with each strike’s vol held or moved by so many points',
    ['Vol', ...rows[0][1].map(({ spot }) => `Spot ${inPercent(spot)}%`)],
    rows.map(([vol, cells]) => [inPercent(vol), ...cells.map(({ profit }) => amount(profit))]),
  );
}

function modelTables(results: readonly ModelValues[]): string[] {
  const labels = results.map(({ model }) => (model ? modelById(model).label : 'Local vol'));
  const [{ values, forwardSmile }] = results;
  const prices = values.map(({ row }, i) => {
    const all = results.map((result) => result.values[i].value);
    const [low = NaN, high = NaN] = extent(all);
    return [row, ...[...all, high - low].map(amount)];
  });
  const smiles = Array.from(forwardSmile.logMoneyness, (k, i) => [
    Math.exp(k),
    ...results.map((result) => 100 * result.forwardSmile.vols[i]),
  ]);
  return [
    table('Prices, with each model held to the marks', ['Row', ...labels, 'Range'], prices),
    table(
      `Forward smiles from ${forwardSmile.start} to ${forwardSmile.T} years, in percent`,
      ['K/F', ...labels],
      smiles,
    ),
  ];
}

function repricingTable({ deltas, tenors, rmse, elapsedMs }: Repricing): string {
  return table(
    `The leverage took ${elapsedMs.toFixed(0)} ms. On fresh paths it misses the marks by ${(1e4 * rmse).toFixed(1)} bp, and at each put delta by`,
    ['Tenor', ...deltas.map((delta) => `${Math.round(100 * delta)}Δ`)],
    tenors.map(({ tenor, errors }) => [tenor, ...errors.map((error) => (1e4 * error).toFixed(1))]),
  );
}

export function formatBook(report: BookReport, positions: readonly Position[], market: Market): string {
  const { vegas, ladder, explained, modelRisk, repricing } = report;
  const parts = ['time', 'spot', 'vol', 'rest', 'total'] as const;
  return [
    positionTable(report, positions),
    table(
      'Vega by expiry',
      ['Expiry', 'Vega'],
      vegas.map(({ T, vega }) => [expiryAfter(market, T) ?? T, amount(vega / 100)]),
    ),
    ladder && ladderTable(ladder),
    explained &&
      table(
        `Profit since the earlier day${explained.leftOut.length > 0 ? `, without rows ${explained.leftOut.join(', ')}` : ''}`,
        ['Time', 'Spot', 'Vol', 'The rest', 'Total'],
        [parts.map((part) => amount(explained[part]))],
      ),
    ...(modelRisk ? modelTables(modelRisk) : []),
    repricing && repricingTable(repricing),
  ]
    .filter(Boolean)
    .join('\n\n');
}
