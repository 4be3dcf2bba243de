/** A book's figures as tables for a person. */
import { extent, group } from 'd3-array';
import { describeCallChances, describePosition } from '../../book/describe';
import type { ModelValues } from '../../book/model-risk';
import type { Position } from '../../book/position';
import { isMostlyNoise, type Risk, SHOWN_RISKS } from '../../book/risks/risk';
import type { BookValue } from '../../book/rows';
import { type Explained, type ProfitParts, SHOWN_PARTS } from '../../book/explain';
import type { Hedge } from '../../book/risks/hedge';
import { BUCKET_LABELS } from '../../book/risks/vega-buckets';
import { dateAt } from '../../book/trades/times';
import { upcomingInWords } from '../../book/upcoming';
import type { Shock } from '../../book/valuation/shocks';
import type { Market } from '../../market/surface';
import { modelById } from '../../models/registry';
import type { Repricing } from '../../book/leverage';
import { type Cell, formatTable } from '../../text-table';

export interface BookReport extends BookValue {
  ladder?: (Shock & { profit: number })[];
  hedge?: Hedge;
  explained?: Explained;
  modelRisk?: ModelValues[];
  repricing?: Repricing;
}

const MOST_UPCOMING = 10;

/** Large amounts keep all their whole digits. */
const amount = (value = NaN): Cell => (Math.abs(value) >= 100 ? value.toFixed(2) : value);
const inPercent = (share = 0): string => `${share > 0 ? '+' : ''}${+(100 * share).toPrecision(3)}`;
const table = (title: string, columns: readonly string[], rows: readonly (readonly Cell[])[]): string =>
  `${title}\n\n${formatTable({ columns, rows })}`;

/** A figure that is mostly noise comes with its error. */
const figuresOf = (risk?: Risk, errors?: Risk): Cell[] =>
  SHOWN_RISKS.map(({ name, unit }) => {
    if (!risk || !isMostlyNoise(risk[name], errors?.[name])) return amount(risk && unit * risk[name]);
    return `${+(unit * risk[name]).toPrecision(2)} ± ${+(unit * errors![name]).toPrecision(2)}`;
  });

function summaryOf({ spot, total, error, overMarket, cash, profit }: BookValue): string {
  if (Number.isNaN(total.value)) return 'No position could be valued, so the book has no total.';
  return [
    `At a spot of ${+spot.toPrecision(7)} the book is worth ${total.value.toFixed(2)}.`,
    error > 0 && `Its error is at most ${+error.toPrecision(2)}.`,
    cash !== 0 && `It has been paid ${cash.toFixed(2)}.`,
    profit !== undefined && !Number.isNaN(profit) && `The positions with a trade price have made ${profit.toFixed(2)}.`,
    `The quoted positions lie ${overMarket.toFixed(2)} above their mids.`,
    'Risks in vols, rates and dividend yields are for one point.',
  ]
    .filter(Boolean)
    .join(' ');
}

function positionTable(book: BookValue, positions: readonly Position[]): string {
  const { rows, total, errors, cash, profit } = book;
  const ifPast = <T>(...cells: T[]): T[] => (cash !== 0 || profit !== undefined ? cells : []);
  const lines = rows.map((row, i): Cell[] => [
    i + 1,
    [describePosition(positions[i]), row.status !== 'live' && row.status].filter(Boolean).join(' · '),
    row.size,
    ...[row.price, row.error, row.quote?.bid, row.quote?.ask, ...ifPast(row.cash, row.profit)].map(amount),
    ...figuresOf(row.risk, row.errors),
  ]);
  const last = ['', 'Total', '', '', '', '', '', ...ifPast(cash, profit).map(amount), ...figuresOf(total, errors)];
  return table(
    summaryOf(book),
    [
      'Row',
      'Position',
      'Size',
      'Price',
      'Error',
      'Bid',
      'Ask',
      ...ifPast('Cash', 'Profit'),
      ...SHOWN_RISKS.map(({ label }) => label),
    ],
    Number.isNaN(total.value) ? lines : [...lines, last],
  );
}

const termLines = ({ rows }: BookValue, market: Market): string =>
  rows
    .flatMap(({ description, product, callChances }, i) => {
      const chances = callChances && describeCallChances(market, product!, callChances);
      return description ? `Row ${i + 1}: ${[description, chances].filter(Boolean).join(' ')}` : [];
    })
    .join('\n');

function explainedTable(explained: Explained): string {
  const { rows, leftOut } = explained;
  const cells = (parts: ProfitParts): Cell[] => SHOWN_PARTS.map(({ name }) => amount(parts[name]));
  return table(
    `Profit since the earlier day${leftOut.length > 0 ? `, without rows ${leftOut.join(', ')}` : ''}`,
    ['Row', ...SHOWN_PARTS.map(({ label }) => label)],
    [...rows.map((row) => [row.row, ...cells(row)]), ['Total', ...cells(explained)]],
  );
}

function hedgeTable({ positions, risk, left }: Hedge): string {
  if (positions.length === 0) return 'No whole number of contracts or shares would lower the risk much.';
  return table(
    `A hedge that leaves a vega of ${(risk.vega / 100).toFixed(2)}, and ${Math.round(100 * left)}% of a day’s risk from gamma and vols`,
    ['Position', 'Quantity'],
    positions.map((position) => [describePosition(position), String(position.quantity)]),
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
  const { vegas, upcoming, hedge, ladder, explained, modelRisk, repricing } = report;
  return [
    positionTable(report, positions),
    termLines(report, market),
    upcoming.length > 0 &&
      table('What comes next', ['When', 'What', 'Rows'], upcoming.slice(0, MOST_UPCOMING).map(upcomingInWords)),
    vegas.length > 0 &&
      table(
        'Vega by expiry and strike',
        ['Expiry', ...BUCKET_LABELS, 'All'],
        vegas.map(({ T, vega, byStrike }) => [
          dateAt(market, T) ?? T,
          ...[...byStrike, vega].map((part) => amount(part / 100)),
        ]),
      ),
    hedge && hedgeTable(hedge),
    ladder && ladderTable(ladder),
    explained && explainedTable(explained),
    ...(modelRisk ? modelTables(modelRisk) : []),
    repricing && repricingTable(repricing),
  ]
    .filter(Boolean)
    .join('\n\n');
}
