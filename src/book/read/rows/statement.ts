/** What rows mean for each other: headings of groups, positions with their lots, and totals. */
import { group, max, sum } from 'd3-array';
import { isKnown, plainTicker } from '../../../market/exchanges';
import { parseDate } from '../../../quotes/cells/dates';
import { parseNumber } from '../../../quotes/cells/numbers';
import { instrumentOf } from '../../symbols';
import { isEmpty, type Spelling } from '../cells';
import type { Draft } from './draft';
import { applySide, hasAmount, quantityOf } from './quantity';
import type { Notes } from './notes';
import type { Layout } from '../spelling';
import { parseWords, type Words } from '../words';

/** What a title says of the rows under it. */
interface Heading extends Pick<Words, 'side' | 'type'> {
  readonly underlying?: string;
}

const NAMED_UNDERLYING = /^(?:underlying|symbol|ticker)\W+(\S+)$/i;
/** A ticker alone, or before a name or a count: "SPX", "SPX options", "SPX - S&P 500", "SPX (2 positions)". */
const TITLE_TICKER = /^([$^./]?[A-Z][A-Z\d]*)(?::?$|:| [-–(]| (?:[Pp]ositions?|[Oo]ptions?|[Bb]ook)$)/;
const CURRENCY = /^(?:USD|EUR|GBP|CHF|JPY|CAD|AUD|HKD)$/;

function headingOf(title: string): Heading {
  const words = parseWords(title.replace(/\bopen\b/i, ''));
  if (words) return { ...(words.side && { side: words.side }), ...(words.type && { type: words.type }) };
  const [, first = ''] = TITLE_TICKER.exec(title) ?? [];
  const isTicker = isKnown(plainTicker(first)) || (/^\W?[A-Z]{1,5}$/.test(first) && !CURRENCY.test(first));
  const underlying =
    NAMED_UNDERLYING.exec(title)?.[1] ?? (isTicker ? first : isKnown(plainTicker(title)) ? title : undefined);
  return underlying ? { underlying } : {};
}

const namesUnderlying = ({ fields, ticker }: Draft): boolean => !!(fields.symbol ?? fields.underlying ?? ticker);

/**
 * Under a ticker, a statement has a row with the company's or the future's whole name, which is the holding itself.
 * The ticker's own row then only repeats its quantity.
 */
function joinName(heading: Draft, draft: Draft): void {
  const code = /\/[A-Z\d]{3,7}\b/.exec(draft.strayName!)?.[0];
  if (hasAmount(heading) && quantityOf(heading) !== quantityOf(draft)) return;
  heading.aside = 'remark';
  draft.strayName = undefined;
  if (heading.contract) {
    draft.contract = heading.contract;
    draft.fields.symbol = code ?? heading.fields.symbol;
  } else draft.ticker = heading.ticker;
}

/** Hands each title's underlying, side and type down to the rows under it. */
export function applyHeadings(drafts: readonly Draft[], { title }: Layout, notes: Notes): void {
  let heading = headingOf(title);
  drafts.forEach((draft, i) => {
    const filled = draft.line.cells.filter((cell) => !isEmpty(cell));
    const above = drafts[i - 1];
    const isBare = (each?: Draft): boolean =>
      !!each && (!!each.ticker || each.contract === 'future') && !each.fields.strike && !each.fields.expiry;
    if (draft.strayName && !draft.isNamed && hasAmount(draft) && isBare(above) && !draft.aside) joinName(above, draft);
    // "S&P 500 INDEX" under SPX is a ticker of its own, and the same holding.
    else if (isBare(draft) && isBare(above) && / /.test(draft.ticker ?? '') && quantityOf(above) === quantityOf(draft))
      above.aside = 'remark';

    if (filled.length === 1 && !hasAmount(draft) && draft.contract !== 'option') {
      heading = { ...heading, ...headingOf(filled[0].trim()) };
      if (!draft.contract) draft.aside = 'remark';
    }
    const own =
      draft.ticker ??
      draft.fields.underlying ??
      (draft.fields.symbol && instrumentOf(String(draft.fields.symbol))?.root);
    // A name that is written once may hold for the rows below, as in merged cells. A row with a kind stands alone.
    if (own && !draft.aside && (i === 0 || heading.underlying || !hasAmount(draft) || draft.ticker))
      heading = { ...heading, underlying: String(own) };
    if (draft.aside || !hasAmount(draft) || !draft.isNamed) return;

    const standsAlone =
      (draft.fields.kind || draft.words.kind) && i > 0 && hasAmount(drafts[0]) && !headingOf(title).underlying;
    if (heading.underlying && !namesUnderlying(draft) && !standsAlone) {
      draft.fields.underlying = heading.underlying;
      notes.assume('A row that names no underlying is on the one named above it.');
    }
    if (heading.side === 'short' && !draft.words.side && quantityOf(draft) > 0) {
      draft.words = { ...draft.words, side: 'short' };
      applySide(draft);
      notes.assume('The rows under a title that says short are short.');
    }
    if (heading.type && !draft.contract && draft.fields.strike) draft.words = { type: heading.type, ...draft.words };
  });
}

function contractKey({ fields, words, ticker }: Draft): string {
  const { symbol, underlying, kind, strike, expiry } = fields;
  return String(
    symbol ?? [ticker ?? underlying, kind, words.kind, words.type, strike, expiry, fields.barrier, fields.times],
  );
}

const addsUp = (whole: Draft, parts: readonly Draft[]): boolean =>
  parts.length > 0 && Math.abs(sum(parts, quantityOf) - quantityOf(whole)) < 1e-6;

/** Whether each part has a date or a lot's number, where the whole has none. */
function differAsLots(whole: Draft, parts: readonly Draft[], { columns }: Layout): boolean {
  const hasValue = ({ line }: Draft, index: number): boolean => /\d/.test(line.cells[index] ?? '');
  return columns.some(
    ({ name, role, index }) =>
      (role === 'traded' || /\blot|acquired|^open$|^date$/i.test(name)) &&
      !hasValue(whole, index) &&
      parts.every((part) => hasValue(part, index)),
  );
}

function lotsAmong(rows: readonly Draft[], layout: Layout, notes: Notes): readonly Draft[] {
  const marked = rows.filter(({ words }) => words.status === 'lot');
  if (marked.length > 0) return marked.length < rows.length ? marked : [];
  const summaries = rows.filter(({ words }) => words.status === 'summary');
  for (const whole of summaries.length === 1 ? summaries : [rows[0], rows.at(-1)!]) {
    const parts = rows.filter((row) => row !== whole);
    if (summaries.length > 1 || !addsUp(whole, parts)) continue;
    if (summaries.length === 1 || differAsLots(whole, parts, layout)) return parts;
    if (parts.length > 1)
      notes.doubt(
        whole,
        'its quantity is the sum of the contract’s other rows. If those are its lots, it counts twice',
      );
  }
  return [];
}

/** A row for the underlying that adds up the options beside it may be their heading or their total, and no shares. */
function doubtSubtotals(named: readonly Draft[], notes: Notes): void {
  const isOption = ({ contract, fields }: Draft): boolean => contract === 'option' || !!fields.strike;
  const runs: Draft[][] = [[]];
  const between = named.filter((draft) => (isOption(draft) ? !runs.at(-1)!.push(draft) : runs.push([])));
  between.forEach((draft, i) => {
    const isSum = [runs[i], runs[i + 1]].some((run) => run.length > 1 && addsUp(draft, run));
    if (isSum && !draft.contract && !draft.words.isShare && !draft.fields.kind && !draft.words.kind) {
      notes.doubt(draft, 'it was read as shares, but its quantity is the sum of the options beside it');
    }
  });
}

/** Sets aside lots whose position has a row of its own, and totals that have no label. */
export function setAsideLots(drafts: readonly Draft[], layout: Layout, notes: Notes): void {
  const held = drafts.filter((draft) => !draft.aside && hasAmount(draft));
  const named: Draft[] = [];
  const below = new Map<Draft | undefined, Draft[]>();
  for (const draft of held) {
    const isUnnamed =
      !draft.isNamed && !draft.fields.underlying && (!draft.strayName || /^(?:tax )?lot\b/i.test(draft.strayName));
    if (!isUnnamed) named.push(draft);
    else if (!below.get(named.at(-1))?.push(draft)) below.set(named.at(-1), [draft]);
  }
  for (const [whole, parts] of below) {
    if (whole && addsUp(whole, parts)) for (const part of parts) part.aside = 'lot';
    else if (parts.length === 1 && parts[0] === held.at(-1) && addsUp(parts[0], named)) parts[0].aside = 'remark';
  }
  doubtSubtotals(named, notes);
  for (const rows of group(named, contractKey).values()) {
    if (rows.length > 1) for (const lot of lotsAmong(rows, layout, notes)) lot.aside = 'lot';
  }
}

/** A contract with no quantity is a fault, unless most rows have none, as in a chain with a column of positions. */
export function setAsideEmpty(drafts: readonly Draft[]): void {
  const open = drafts.filter(({ aside }) => !aside);
  const empty = open.filter((draft) => !hasAmount(draft));
  const isSparse = empty.length > 10 && empty.length > open.length / 2;
  for (const draft of empty) {
    const hasTerms = draft.contract === 'option' || draft.fields.kind || draft.words.kind || draft.fields.strike;
    if (isSparse || (!hasTerms && !draft.fault))
      draft.aside = draft.isNamed || draft.words.isCash ? 'no-quantity' : 'remark';
  }
  for (const draft of open) {
    if (quantityOf(draft) === 0 && !draft.fault) draft.aside = 'no-quantity';
    // A statement ends with balances, whose sums of money may fall in the column of quantities.
    const amount = draft.sourceOf('quantity')?.text ?? '';
    const isBalance =
      /\p{Sc}/u.test(amount) ||
      (Number.isNaN(parseNumber(amount)) && Number.isNaN(quantityOf(draft)) && !/#/.test(amount));
    if (
      !draft.isNamed &&
      !draft.words.isCash &&
      isBalance &&
      !/\d/.test(draft.strayName ?? '') &&
      !draft.fields.underlying
    )
      draft.aside ??= 'remark';
  }
}

const STATEMENT_DATE = /^(?:as.?of|report|statement|position|valuation|business|snapshot|cob).?(?:date)?$/i;

/** A file may hold the positions of several days, of which the last count. */
export function setAsideEarlierDays(
  drafts: readonly Draft[],
  { columns }: Layout,
  { order = 'mdy' }: Spelling,
  notes: Notes,
): void {
  const column = columns.find(
    ({ name, role }) => /^(?:ignore|unknown)$/.test(role) && (STATEMENT_DATE.test(name) || /^date$/i.test(name)),
  );
  if (!column) return;
  const held = drafts.filter(({ aside }) => !aside);
  const dayOf = ({ line }: Draft): number | undefined => parseDate(line.cells[column.index] ?? '', order)?.day;
  const repeated = [...group(held, contractKey).values()].find((rows) => new Set(rows.map(dayOf)).size > 1);
  if (!repeated) return;
  if (!STATEMENT_DATE.test(column.name)) {
    return notes.doubt(repeated[1], 'its contract has rows of several dates, which were added up as trades');
  }
  const last = max(held, dayOf)!;
  for (const draft of held) if (dayOf(draft)! < last) draft.aside = 'earlier-day';
}
