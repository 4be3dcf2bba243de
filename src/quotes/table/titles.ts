/** Reads what titles, section headings and footers say about the quotes near them. */
import type { Stamp } from '../../market/days';
import type { Side } from '../../market/surface';
import { parseContract } from '../cells/contracts';
import { dateOrderOf, findDate } from '../cells/dates';
import { isNumber } from '../cells/numbers';
import type { Settlement } from '../../market/instants';
import { isKnown, plainTicker } from '../../market/exchanges';
import type { QuoteOptions } from '../options';
import { ambiguousDate } from '../cells/spelling';
import type { Conventions } from './conventions';
import { cellOf, hasField } from './layout';
import { TERM_FIELDS } from './roles';
import type { Row } from './row';
import type { Section, Tables } from './tables';

export interface Facts {
  stamp?: Stamp;
  underlying?: string;
  spot?: number;
  rate?: number;
  yield?: number;
  side?: Side;
  /** With what follows, this holds until the next expiry's heading. */
  expiry?: Stamp;
  forward?: number;
  settlement?: Settlement;
  /** What one contract delivers, as written. */
  deliverable?: string;
}

interface Mention {
  readonly kind: 'stamp' | 'expiry' | 'bare';
  readonly stamp: Stamp;
  readonly after: string;
}

const amountAfter = (label: string) =>
  new RegExp(
    `\\b(?:${label})[\\s:=]*(\\p{Sc}?\\s?(?:\\d{1,3}(?:['’\\u00A0\\u202F]\\d{3})+[.,]?\\d*|[.,]?\\d[\\d.,]*)%?)(?![\\w/:-])`,
    'iu',
  );
const AMOUNTS = {
  spot: amountAfter('(?:spot|underlying|index|stock|last|ref|reference)(?: (?:price|level|value|last|close))?'),
  forward: amountAfter('i?fwd|forward(?: price)?'),
  rate: amountAfter('rate|(?<=; )r'),
  yield: amountAfter('yield'),
};
const DAYS_LEFT = /^\s*\(\s*\d+\s*(?:d|days?|dte)?\s*\)\s*/i;

/** Each row as a line. A row of values under a row of labels is joined to it, label by label. */
function linesOf(titles: readonly Row[]): string[] {
  const cells = titles.slice(-50).map((row) => row.slice(0, 50).map((cell) => cell.trim().slice(0, 300)));
  return cells.map((row, i) => {
    const labels = cells[i - 1] ?? [];
    const count = (each: Row) => each.filter(Boolean).length;
    const labelled =
      count(labels) > 1 &&
      count(row) > 1 &&
      !labels.some((label) => /^[\d.]|: /.test(label)) &&
      row.some((cell) => /^[\d$]/.test(cell));
    return labelled && Math.abs(count(labels) - count(row)) <= count(labels) / 4 && !row[0].endsWith(':')
      ? row.map((cell, column) => `${labels[column] ?? ''}: ${cell}`).join('; ')
      : row.filter(Boolean).join(' ');
  });
}

function mentionsIn(text: string, conventions: Conventions, options: QuoteOptions): Mention[] {
  const found = findDate(text, conventions.titleOrder ?? 'mdy');
  if (!found) return [];
  const { stamp, before, after } = found;
  const label = before.slice(-30);
  const rest = [before, after].flatMap((part) => mentionsIn(part, conventions, options));
  if (/div|earn|theo|last trade/i.test(label)) return rest;
  const isExpiry =
    /\bexp(?!ort)|matur|verfall|\(\d+d $/i.test(label) || DAYS_LEFT.test(after) || /^\W*expir\w*\s*$/i.test(after);
  if (!conventions.titleOrder && dateOrderOf(text) === 'either') {
    if (isExpiry || !options.date) throw ambiguousDate(text);
    return rest;
  }
  const isStamp = stamp.minute !== undefined || /as.?of|date|download|export|\bon\b|stand|datum|close/i.test(label);
  return [{ kind: isExpiry ? 'expiry' : isStamp ? 'stamp' : 'bare', stamp, after }, ...rest];
}

function underlyingIn(line: string): string | undefined {
  const labelled =
    /\bquote for (\S+) on\b|\b(?:Symbol|Ticker|Underlying): ?([\^$]?[A-Z][A-Z\d.]*)\b|^([\^$]?[A-Z]{1,5}) \(.*\) [\d.]+/.exec(
      line,
    );
  const names =
    labelled?.slice(1).filter(Boolean) ??
    [
      ...(line.match(/\b[A-Z]{3}\/[A-Z]{3}\b|\b[A-Z][A-Z\d]{2,9}\b/g) ?? []),
      ...(/S&P ?500(?!.*ETF)/.exec(line) ?? []),
    ].filter(isKnown);
  return names.length > 0 ? plainTicker(names[0]) : undefined;
}

function factsIn(lines: readonly string[], { number }: Conventions): Facts {
  const facts: Facts = {};
  for (const line of lines) {
    for (const name of ['spot', 'forward', 'rate', 'yield'] as const) {
      // Cboe's older titles give the spot no label.
      const text = (AMOUNTS[name].exec(line) ?? (name === 'spot' ? /^\S+ \(.*\) (\d[\d.]*) /.exec(line) : null))?.[1];
      const value = number(text?.replace(/[.,]$/, '') ?? '');
      // Bloomberg's rates are in percent, with no sign to say so.
      const percent =
        (name === 'rate' || name === 'yield') && !text?.includes('%') && (value > 0.25 || /CSize/.test(line));
      if (value > 0) facts[name] = percent ? value / 100 : value;
    }
    const underlying = underlyingIn(line);
    if (underlying) facts.underlying = underlying;
    const [calls, puts] = [/\bcalls?\b/i.test(line), /\bputs?\b/i.test(line)];
    if (calls || puts) facts.side = calls === puts ? undefined : calls ? 'call' : 'put';
  }
  return facts;
}

/** thinkorswim and Bloomberg follow an expiry with its series: "100 (Weeklys)", "100 AM", "CSize 100". */
function seriesFacts({ stamp, after }: Mention): Facts {
  const series = after.replace(DAYS_LEFT, '');
  const weekly = /weekly|quarterly|\bPM\b/i.test(series);
  const settlement = stamp.minute !== undefined ? undefined : /\bAM\b/.test(series) ? 'am' : weekly ? 'pm' : undefined;
  const size = DAYS_LEFT.test(after)
    ? /^(?:; CSize )?(\d+(?:\/\d+)?(?: \([^)]*\d[^)]*\))?)/.exec(series)?.[1]
    : undefined;
  return { expiry: stamp, settlement, deliverable: size };
}

/** The facts that hold for each section. */
export function readTitles(
  rows: readonly Row[],
  { sections, footer }: Tables,
  conventions: Conventions,
  options: QuoteOptions,
): Facts[] {
  const lacksExpiry = ({ layout }: Section) => !hasField(layout, ...TERM_FIELDS) && !options.expiry;
  const read = (titles: readonly Row[], section: Section) => {
    const lines = linesOf(titles);
    // A table with its own dates has no use for the titles' dates, however they are written.
    const needed = !hasField(section.layout, 'date') || !hasField(section.layout, ...TERM_FIELDS);
    const parts = needed ? lines.flatMap((line) => (/CSize/.test(line) ? [line] : line.split(/[;|]/))) : [];
    const mentions = parts.flatMap((part) => {
      // "Calls for 25 April" heads a table of that expiry, unless the table has its own.
      const headsTable = lacksExpiry(section) && /^\W*(?:calls|puts)\b/i.test(part);
      return mentionsIn(part, conventions, options).map((mention): Mention =>
        headsTable && mention.kind === 'bare' ? { ...mention, kind: 'expiry' } : mention,
      );
    });
    return { facts: factsIn(lines, conventions), mentions };
  };
  const ownExpiry = ({ layout, rows: [first] }: Section) => {
    const cell = (field: 'expiry' | 'contract') => cellOf(rows[first], layout.legs[0], field);
    return isNumber(cell('expiry'))
      ? undefined
      : (conventions.date(cell('expiry'), 'expiry')?.day ?? parseContract(cell('contract'))?.expiry);
  };

  const found = sections.map((section) => read(section.titles, section));
  const closing = read(footer, sections[sections.length - 1]);
  const isLabelled = [...found, closing].some(({ mentions }) => mentions.some(({ kind }) => kind === 'stamp'));
  // A date with no label is the expiry of a table that has none, and otherwise the quote date.
  const headings = found.map(({ mentions }, i) => {
    const last = (wanted: Mention['kind']) => mentions.findLast(({ kind }) => kind === wanted);
    return last('expiry') ?? (lacksExpiry(sections[i]) ? last('bare') : undefined);
  });
  const expiries = new Set(headings.map((heading) => heading?.stamp.day));
  const stampIn = (mentions: readonly Mention[], expiry?: number) =>
    mentions.find(({ kind, stamp: { day } }) =>
      isLabelled ? kind === 'stamp' : kind === 'bare' && day !== expiry && !expiries.has(day),
    )?.stamp;

  let current: Facts = { ...closing.facts, side: undefined, forward: undefined };
  const all = found.map(({ facts, mentions }, i) => {
    const heading = headings[i];
    const stamp = mentions.length > 0 ? stampIn(mentions, ownExpiry(sections[i])) : undefined;
    current = { ...current, ...(heading && { forward: undefined, ...seriesFacts(heading) }), ...facts, stamp };
    return current;
  });

  // Stamps stand above their tables or, where the first table has none, below them.
  const stamps = [...all.map(({ stamp }) => stamp), stampIn(closing.mentions)];
  const above = stamps[0] !== undefined;
  let stamp = stamps.findLast(Boolean);
  for (let n = 0; n < all.length; n++) {
    const i = above ? n : all.length - 1 - n;
    all[i].stamp = stamp = stamps[above ? i : i + 1] ?? stamp;
  }
  return all;
}
