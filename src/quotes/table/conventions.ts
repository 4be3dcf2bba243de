/** Works out how the file writes numbers and dates. What it leaves open is asked, never guessed. */
import { max } from 'd3-array';
import { isoDate, type Stamp } from '../../market/days';
import { parseContract } from '../cells/contracts';
import { dateOrderOf, findDate, parseDate } from '../cells/dates';
import { parseNumber, statedUnit } from '../cells/numbers';
import { ambiguousDate, ambiguousNumber, isOpenNumber, onlyOrder, provenMark, provenOrder } from '../cells/spelling';
import type { DateOrder, DecimalMark, QuoteOptions } from '../options';
import { memoize, spread } from '../statistics';
import { cellOf, headingOf, type Layout, type Leg } from './layout';
import { type Field, QUOTE_FIELDS } from './roles';
import type { Row } from './row';
import type { Sheet } from './sheet';
import type { Tables } from './tables';
import { meanings } from './vocabulary';

export interface Conventions {
  readonly mark: DecimalMark;
  number(cell: string): number;
  date(cell: string, column: 'date' | 'expiry'): Stamp | undefined;
  /** A rate or a yield as a decimal, by its column's unit. */
  rate(cell: string, column: 'rate' | 'yield'): number;
  readonly assumptions: readonly string[];
  /** The order of the dates in titles, where the file shows it. */
  readonly titleOrder?: DateOrder;
}

type Sample = readonly (readonly [Row, Leg])[];

const NUMBER_FIELDS: readonly Field[] = [
  ...QUOTE_FIELDS,
  'strike',
  'moneyness',
  'log-moneyness',
  'years',
  'forward',
  'spot',
];

function findDecimalMark(sample: Sample, { delimiter }: Sheet): DecimalMark {
  const cells = sample
    .flatMap(([row, leg]) => NUMBER_FIELDS.map((field) => cellOf(row, leg, field)))
    .filter((cell) => /[.,]/.test(cell));
  if (!cells.some((cell) => cell.includes(',')) && delimiter !== ';') return 'point';
  const proven = provenMark(cells);
  const open = cells.find(isOpenNumber);
  if (open && !proven) throw ambiguousNumber(open);
  return proven ?? 'point';
}

/** Few rates are above this. Those above a quarter of it could be in either unit, so the reading is then listed. */
const HIGHEST_RATE = 0.25;

/** A column has one unit: the one that its heading names, or else percent if any of its numbers is too high a rate. */
function findRateUnit(
  sample: Sample,
  layout: Layout,
  field: 'rate' | 'yield',
  number: Conventions['number'],
  assumptions: string[],
): number {
  const heading = headingOf(layout, field);
  const bare = heading ? sample.map(([row, leg]) => cellOf(row, leg, field)).filter((cell) => !cell.includes('%')) : [];
  const highest = max(bare, (cell) => Math.abs(number(cell))) ?? 0;
  const unit = statedUnit(heading) ?? (highest > HIGHEST_RATE ? 0.01 : 1);
  if (!statedUnit(heading) && highest > HIGHEST_RATE / 4) {
    assumptions.push(
      `The column "${heading}" names no unit: read ${highest} as ${(100 * unit * highest).toFixed(2)}%.`,
    );
  }
  return unit;
}

/** The order in which the rows' dates agree with their symbols, or with their times to expiry. */
function agreeingOrder(sample: Sample, number: Conventions['number']): DateOrder | undefined {
  return onlyOrder((order) =>
    spread(sample, 50).every(([row, leg]) => {
      const cell = (field: Field) => cellOf(row, leg, field);
      const [date, expiry] = [cell('date'), cell('expiry')].map((text) => parseDate(text, order)?.day);
      const symbol = parseContract(cell('contract'))?.expiry;
      const days = number(cell('days')) || 365 * number(cell('years'));
      const gaps = [(expiry ?? NaN) - (symbol ?? NaN), (expiry ?? symbol ?? NaN) - (date ?? NaN) - days];
      return !gaps.some((gap) => Math.abs(gap) > 4);
    }),
  );
}

export function findConventions(sheet: Sheet, { main, sections, footer }: Tables, options: QuoteOptions): Conventions {
  const some = spread(sections, 20);
  const sample = some.flatMap(({ rows, layout }) =>
    spread(rows, 300 / some.length).flatMap((at) =>
      spread(layout.legs, 4).map((leg) => [sheet.rows[at], leg] as const),
    ),
  );
  const mark = options.decimalMark ?? findDecimalMark(sample, sheet);
  const number = (cell: string) => parseNumber(cell, mark);

  const assumptions: string[] = [];
  const dateHeading = headingOf(main, 'date');
  if (dateHeading && !options.columns && !main.legs[0].fixed && meanings(dateHeading).length === 0) {
    assumptions.push(`Took the column "${dateHeading}" for the quote date.`);
  }
  const [rateUnit, yieldUnit] = (['rate', 'yield'] as const).map((field) =>
    findRateUnit(sample, main, field, number, assumptions),
  );
  const rate: Conventions['rate'] = (cell, column) =>
    number(cell) * (cell.includes('%') ? 1 : column === 'rate' ? rateUnit : yieldUnit);

  const texts = { date: new Set<string>(), expiry: new Set<string>() };
  for (const { rows, layout } of sections) {
    for (const field of ['date', 'expiry'] as const) {
      const [leg] = layout.legs;
      if (field in leg.columns) for (const at of rows) texts[field].add(cellOf(sheet.rows[at], leg, field));
      for (const { fixed } of layout.legs) if (fixed?.[field]) texts[field].add(fixed[field]);
    }
  }
  const titles = [...sections.flatMap((section) => section.titles), ...footer].flat();
  const [ofDates, ofExpiries] = [texts.date, texts.expiry].map(
    (cells) => options.dateOrder ?? provenOrder(cells, true),
  );
  const ofTitles = options.dateOrder ?? provenOrder(titles, false);
  const isGivenDate = (order: DateOrder) =>
    [...texts.date, ...titles].some((text) => {
      const day = dateOrderOf(text) === 'either' && findDate(text, order)?.stamp.day;
      return day && options.date?.startsWith(isoDate(day));
    });
  const fallback =
    ofDates ??
    ofExpiries ??
    agreeingOrder(sample, number) ??
    ofTitles ??
    // thinkorswim's title is month first wherever it is exported.
    (titles.some((title) => /^Stock quote and option quote for/.test(title)) ? 'mdy' : undefined) ??
    (options.date ? onlyOrder(isGivenDate) : undefined);

  const reader = (order?: DateOrder) =>
    memoize((cell: string) => {
      if (!order && dateOrderOf(cell) === 'either') throw ambiguousDate(cell);
      return parseDate(cell, order ?? 'mdy');
    });
  const readers = { date: reader(ofDates ?? fallback), expiry: reader(ofExpiries ?? fallback) };
  return {
    mark,
    number,
    rate,
    assumptions,
    date: (cell, column) => readers[column](cell),
    titleOrder: ofTitles ?? fallback,
  };
}
