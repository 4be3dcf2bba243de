/** Finds each row's time to expiry, and with it its series. */
import { DAY_MINUTES, isoDate, parseIso, type Stamp } from '../../market/days';
import type { OptionSymbol } from '../cells/contracts';
import { parseMonth, parseTenor } from '../cells/dates';
import { UnclearError } from '../errors';
import { isSaturday, monthOf, thirdFriday } from '../../market/calendar';
import { expiryInstant, formatInstant, YEAR_MS } from '../../market/instants';
import type { Exchange } from '../../market/exchanges';
import type { QuoteOptions } from '../options';
import { namedUnit, parseSettlement } from '../table/contents';
import type { QuoteFile } from '../table/file';
import { cellOf, hasField, headingOf, type Layout, type Leg } from '../table/layout';
import { type Field, quotesVols, TERM_UNITS, UNIT_FIELDS } from '../table/roles';
import type { Row } from '../table/row';
import type { Series } from './chain';
import type { Run } from './days';
import type { WrittenQuote } from './written';

/** Years with this many decimals are good to the hour. Fewer are a rounded label. */
const PRECISE = /[.,]\d{4}/;
/** Vendors count a year as 365 or 365.25 days, from one hour or another. */
const sameTerm = (a: number, b: number) => Math.abs(a - b) < 0.002 + 0.001 * a;

/** A vendor's date may be the last day of trading, and an old symbol's the Saturday after it. */
const SAME_EXPIRY_DAYS = 2;

/** What a row has for a series when its expiry column and its symbol name different dates. */
export const CONTRADICTORY = 'contradictory';
type Found = Series | typeof CONTRADICTORY | undefined;

export class SeriesIndex {
  readonly assumptions = new Set<string>();
  /** Set where a title's date is not the one that the table's terms count from: it is only when the file was saved. */
  misdated = false;
  private readonly byText = new Map<string, Found>();
  private readonly byTime = new Map<number | string, Series>();

  constructor(
    private readonly file: QuoteFile,
    private readonly exchange: Exchange,
    private readonly underlying: string | undefined,
    private readonly quoteTime: number | undefined,
    private readonly options: QuoteOptions,
  ) {}

  all(): Series[] {
    return [...this.byTime.values()].sort((a, b) => a.T - b.T);
  }

  /** Undefined where the row's expiry cannot be read. */
  find({ term, contract, names }: WrittenQuote, row: Row, leg: Leg, run: Run): Found {
    const known = this.byText.get(term);
    if (known || this.byText.has(term)) return known;
    const found = this.create(cellOf.bind(null, row, leg), run, contract, names.root ?? this.underlying);
    this.byText.set(term, found);
    return found;
  }

  private expiryOf(
    text: string,
    { section, facts }: Run,
    contract?: OptionSymbol,
  ): Stamp | typeof CONTRADICTORY | undefined {
    const written = this.file.conventions.date(text, 'expiry');
    if (contract && !contract.byMonth) {
      if (!written || written.day === contract.expiry) return written ?? { day: contract.expiry };
      if (Math.abs(written.day - contract.expiry) > SAME_EXPIRY_DAYS) return CONTRADICTORY;
      // Both a symbol's Saturday and the column's Friday mean the Friday.
      if (isSaturday(contract.expiry)) return written;
      this.assumptions.add("Some expiry dates are a day or two from those in the symbols: took the symbols'.");
      return { day: contract.expiry };
    }
    const month = written ? undefined : contract ? monthOf(contract.expiry) : parseMonth(text);
    if (month) {
      const { monthly } = this.exchange;
      this.assumptions.add(
        `Expiries are given by month: took the ${monthly ? "exchange's usual day in" : 'third Friday of'} each.`,
      );
      return { day: (monthly ?? thirdFriday)(...month) };
    }
    if (written || hasField(section.layout, 'expiry', 'contract')) return written;
    return this.options.expiry ? parseIso(this.options.expiry) : facts.expiry;
  }

  /** The years to expiry that a row states, or NaN, with what had to be assumed about their unit. */
  private writtenTerm(cell: (field: Field) => string, layout: Layout): { written: number; guess?: string } {
    const { number } = this.file.conventions;
    const field = UNIT_FIELDS.find((each) => parseTenor(cell(each)) > 0 || Number.isFinite(number(cell(each))));
    if (!field || parseTenor(cell(field)) > 0) return { written: field ? parseTenor(cell(field)) : NaN };
    const heading = headingOf(layout, field);
    const years = number(cell(field)) * TERM_UNITS[field];
    if (field === 'days' && /business|trading|bus.?day|b.?days/i.test(heading)) {
      return { written: (years * 365) / 252, guess: 'Counted 252 trading days to the year.' };
    }
    const perDay =
      field !== 'days' ? 1 : /hour|hrs|\bh\b/i.test(heading) ? 24 : /min(?:ute|s?\b)/i.test(heading) ? DAY_MINUTES : 1;
    const isPlain = namedUnit(heading) || (field === 'years' && /^\s*(?:t|tau|texp)\s*$/i.test(heading));
    return {
      written: years / perDay,
      guess: isPlain ? undefined : `The times to expiry name no unit: read them as ${field}.`,
    };
  }

  private create(cell: (field: Field) => string, run: Run, contract?: OptionSymbol, root?: string): Found {
    const { file, exchange, quoteTime, options } = this;
    const { number } = file.conventions;
    const stamp = this.expiryOf(cell('expiry'), run, contract);
    if (stamp === CONTRADICTORY) return stamp;
    const expiry =
      stamp && expiryInstant(stamp, exchange, root, parseSettlement(cell('settlement')) ?? run.facts.settlement);
    const { written, guess } = this.writtenTerm(cell, run.section.layout);
    const dated = ((expiry ?? NaN) - (quoteTime ?? NaN)) / YEAR_MS;

    if (
      stamp &&
      quoteTime === undefined &&
      !cell('years') &&
      !cell('months') &&
      !hasField(run.section.layout, 'years')
    ) {
      // Vendors count whole days in different ways, so these only suggest the date.
      const implied = written >= 0 && written < 30 ? [isoDate(stamp.day - Math.round(365 * written))] : [];
      const hint = implied.length > 0 ? ` Its days to expiry point to ${implied[0]}.` : '';
      throw new UnclearError('no-quote-date', `The file has expiry dates but no quote date.${hint}`, 'date', implied);
    }
    // A vol means something only with the term that it was worked out for.
    const asWritten =
      quotesVols(run.section.layout.quoting!) &&
      PRECISE.test(cell('years')) &&
      (!options.date || sameTerm(written, dated));
    const isTitleDate = !options.date && !hasField(run.section.layout, 'date');
    this.misdated ||= isTitleDate && Math.abs(number(cell('years')) - dated) > 0.02;
    const T = Number.isNaN(dated) || asWritten || this.misdated ? written : dated;
    const uncheckable = isTitleDate && Number.isNaN(written) && hasField(run.section.layout, 'years');
    if (Number.isNaN(T) || uncheckable) return undefined;
    if (guess && T !== dated) this.assumptions.add(guess);

    // Terms worked out row by row differ by seconds within an expiry, and by hours between AM and PM series.
    const key = expiry === undefined ? T : `${expiry} ${Math.round(T * 365 * 8)}`;
    if (!this.byTime.has(key)) {
      const rate = (field: 'rate' | 'yield') => {
        const value = file.conventions.rate(cell(field), field);
        return Number.isNaN(value) ? (run.facts[field] ?? NaN) : value;
      };
      this.byTime.set(key, {
        T,
        expiry: expiry === undefined ? undefined : formatInstant(expiry, exchange),
        quotes: [],
        rate: rate('rate'),
        yield: rate('yield'),
        discount: number(cell('discount')),
      });
    }
    return this.byTime.get(key);
  }
}
