/** Gathers what one row's cells say. */
import { commonName } from '../../../market/contract-sizes';
import { isoDate } from '../../../market/days';
import { plainTicker } from '../../../market/exchanges';
import { parseSide, parseSymbol } from '../../../quotes/cells/contracts';
import { findDate } from '../../../quotes/cells/dates';
import { REMARK } from '../../../quotes/table/tables';
import { kindOf } from '../../position';
import { type Instrument, instrumentOf } from '../../symbols';
import { cleaned, isEmpty, parseAmount, type Spelling, type Value, valueIn } from '../cells';
import { BY_HAND, type Column } from '../columns';
import { type Described, readDescription } from '../descriptions';
import type { AsideReason } from '../reading';
import { isList, isPositionRole, shapeOf, WORD_ROLES } from '../roles';
import type { Line } from '../tables';
import { flaggedSide, joinWords, parseWords, parseYesOrNo, soundsExotic, type Words } from '../words';

export interface Cell {
  readonly column: Column;
  readonly text: string;
}

export const quoted = ({ column, text }: Cell): string => `${column.name} is ${JSON.stringify(text.slice(0, 40))}`;

/** A row on its way to being a position. */
export class Draft {
  /** By role. */
  readonly fields: Record<string, Value> = {};
  words: Words = {};
  /** Cells that nothing has accounted for yet. */
  readonly loose: Cell[] = [];
  /** The ticker in a column of symbols, which is a share's or an option's underlying. */
  ticker?: string;
  /** The option or future that a symbol or a description names. */
  contract?: Instrument['kind'];
  /** Text in a column of symbols that is no symbol. */
  strayName?: string;
  /** What was taken for its multiplier, in a sentence. */
  assumedSize?: string;
  aside?: AsideReason;
  /** Why it cannot be valued. */
  fault?: string;
  private readonly sources = new Map<string, Cell>();

  constructor(readonly line: Line) {}

  refuse(fault: string): void {
    this.fault ??= fault;
  }

  sourceOf(role: string): Cell | undefined {
    return this.sources.get(role);
  }

  /** A second cell for one role must say the same. */
  set(role: string, value: Value, cell: Cell): void {
    const earlier = this.sources.get(role);
    if (earlier && this.fields[role] !== value) return this.refuse(`${quoted(cell)}, but ${quoted(earlier)}`);
    this.fields[role] = value;
    this.sources.set(role, cell);
  }

  take(role: string): Value | undefined {
    const value = this.fields[role];
    delete this.fields[role];
    return value;
  }

  say(words: Words, cell: Cell): void {
    const joined = joinWords(this.words, words);
    if (joined) this.words = joined;
    else this.refuse(`${quoted(cell)}: another cell of the row says otherwise`);
  }

  /** Whether it says what is held. */
  get isNamed(): boolean {
    const { kind, type } = this.words;
    return !!(
      this.contract ??
      this.ticker ??
      kind ??
      type ??
      this.fields.kind ??
      this.fields.strike ??
      this.fields.expiry ??
      this.fields.times
    );
  }
}

function readWords(draft: Draft, cell: Cell): void {
  const { column, text } = cell;
  if (/^kind$/i.test(column.name) && kindOf(text)) return draft.set('kind', text, cell);
  if (flaggedSide(column.name) && parseYesOrNo(text) !== undefined) {
    return draft.say({ side: (flaggedSide(column.name) === 'short') === parseYesOrNo(text) ? 'short' : 'long' }, cell);
  }
  const words = parseWords(text, column.role);
  // A European or an American barrier is about when it is watched, and no style of exercise.
  if (words?.exercise && /barrier|knock|touch|observ|monitor|\bk[io]\b/i.test(column.name)) {
    draft.loose.push({ text, column: { ...column, role: 'unknown' } });
  } else if (words) draft.say(words, cell);
  else draft.loose.push(cell);
}

function readAmount(draft: Draft, cell: Cell, { mark }: Spelling): void {
  const { role } = cell.column;
  const { amount, side } = parseAmount(cell.text, mark) ?? {};
  if (side) draft.say({ side }, cell);
  const earlier = draft.fields[role];
  // One column may have the size, and another the same with its sign.
  if (amount && earlier === -amount) draft.fields[role] = -Math.abs(amount);
  else draft.set(role, amount ?? cell.text, cell);
}

function readDescribed(draft: Draft, described: Described, cell: Cell, spelling: Spelling): void {
  const { root, type, expiry, multiplier, side } = described;
  const strike = valueIn(described.strike, 'level', '', spelling);
  if (side) draft.say({ side }, cell);
  if (multiplier) draft.fields.multiplier ??= multiplier;
  draft.contract = 'option';
  // Where the book reads the text in the same way, it stays as the symbol.
  const own = instrumentOf(cell.text);
  if (root && own?.root === root && own.type === type && own.strike === strike && isoDate(own.expiry!) === expiry) {
    return draft.set('symbol', cell.text, cell);
  }
  draft.ticker = root ?? draft.ticker;
  draft.say({ type }, cell);
  draft.set('strike', strike, cell);
  draft.fields.expiry ??= expiry;
}

/** A row may name its contract in several cells. A symbol comes first, then a description, and a ticker is the underlying. */
function readNames(draft: Draft, cells: readonly Cell[], spelling: Spelling): void {
  const names = cells.map((cell) => {
    const symbol = parseSymbol(cell.text);
    const described = symbol ? undefined : readDescription(cell.text, spelling.order);
    const kind = symbol ? 'option' : described ? undefined : instrumentOf(cell.text)?.kind;
    return {
      cell,
      described,
      kind: kind === 'option' && !symbol ? undefined : kind,
      type: symbol?.side ?? described?.type,
    };
  });
  const isInSymbols = ({ cell }: { cell: Cell }): boolean => cell.column.role === 'symbol';
  const share = names.find((name) => name.kind === 'share' && isInSymbols(name) && !parseWords(name.cell.text)?.type);
  draft.ticker = share?.cell.text;
  const symbol = names.find(({ kind }) => kind === 'option') ?? names.find(({ kind }) => kind === 'future');
  const hasOwnTerms = 'strike' in draft.fields || 'kind' in draft.fields || draft.words.kind;
  const described = names.find(
    (name) =>
      name.described &&
      (isInSymbols(name) || !hasOwnTerms) &&
      (!name.described.isByName || draft.ticker || draft.fields.underlying),
  );
  const chosen = symbol?.kind === 'option' ? symbol : (described ?? symbol);
  if (chosen?.described) {
    draft.ticker ??= symbol && instrumentOf(symbol.cell.text)?.root;
    readDescribed(draft, chosen.described, chosen.cell, spelling);
  } else if (chosen?.kind === 'future' && 'strike' in draft.fields && draft.fields.strike !== 0) {
    draft.ticker = instrumentOf(chosen.cell.text)?.root;
  } else if (chosen) {
    draft.contract = chosen.kind;
    draft.set('symbol', chosen.cell.text, chosen.cell);
  }

  for (const name of names) {
    const { cell } = name;
    if (name === chosen || name === share) continue;
    if (name.type && chosen?.type && name.type !== chosen.type)
      draft.refuse(`${quoted(cell)}, but ${quoted(chosen.cell)}`);
    const words = name.type || draft.contract ? undefined : parseWords(cell.text);
    if (words && (words.type ?? words.kind ?? words.isCash)) draft.say(words, cell);
    else if (isInSymbols(name) || cells.length === 1) draft.strayName ??= cell.text;
    if (!isInSymbols(name) && !name.type) draft.fields.note ??= cell.text;
    if (
      !words &&
      (soundsExotic(cell.text) ||
        (/\d/.test(cell.text) && /\b(?:call|put)\b/i.test(cell.text) && !draft.contract && !hasOwnTerms))
    ) {
      draft.loose.push(cell);
    }
  }
}

function checkNames(draft: Draft): void {
  const { symbol, underlying } = draft.fields;
  const root = symbol === undefined ? draft.ticker : instrumentOf(String(symbol))?.root;
  const named = underlying === undefined ? undefined : instrumentOf(String(underlying))?.root;
  if (!root || underlying === undefined) return;
  // The symbol says more than a column that has a company's name, or the index of a future.
  if (!named || commonName(plainTicker(root)) !== commonName(named)) draft.take('underlying');
}

function isRemark(draft: Draft): boolean {
  const first = draft.line.cells.find((cell) => /[^-–—=_:*\s]/.test(cell));
  if (first === undefined) return true;
  if (draft.contract || draft.words.type || draft.words.kind || draft.fields.kind || draft.fields.expiry) return false;
  const isTotal = draft.line.cells.some((cell) => /^\W*(?:\S+ ){0,3}(?:sub-?)?totals?\b/i.test(cell));
  return REMARK.test(first) || (isTotal && !draft.ticker) || /^(?:sub)?totals?$/i.test(draft.ticker ?? '');
}

function isOnlyDate(text: string): boolean {
  const date = /^(?:\d|[a-z]{3} \d)/i.test(text) && (findDate(text, 'mdy') ?? findDate(text, 'dmy'));
  return !!date && !date.before && /^[\s\d:,]*(?:[AP]M)?$/.test(date.after);
}

/** The type may stand in a strike's cell, as in 4500P, or in its heading. */
function readStrike(draft: Draft, cell: Cell, spelling: Spelling): void {
  const [, level = cell.text, word] = /^(.*[\d%])\s*(c|p|call|put)$/i.exec(cell.text) ?? [];
  const type = parseSide(word ?? /call|put/i.exec(cell.column.name)?.[0] ?? '');
  if (type) draft.say({ type }, cell);
  draft.set('strike', valueIn(level, 'level', cell.column.name, spelling), cell);
}

/** A full stop, an exchange in brackets or the word "options" makes no other ticker. */
const AFTER_TICKER = /(?<=^\S+)(?:\.| \([A-Z]+\)|(?: index)? options?)$/i;

export function draftOf(line: Line, columns: readonly Column[], spelling: Spelling): Draft {
  const draft = new Draft(line);
  const names: Cell[] = [];
  for (const column of columns) {
    const { role, index } = column;
    if (role === 'ignore') continue;
    const written = cleaned(line.cells[index]);
    const text = role === 'symbol' || role === 'underlying' ? written.replace(AFTER_TICKER, '') : written;
    // Elsewhere a dash is an empty cell.
    const isSign = role === 'side' && text === '-' && (column.rank !== 0 || /sign/i.test(column.name));
    if (isEmpty(text) && !isSign) continue;
    const cell = { column, text };
    if (role === 'unknown') draft.loose.push(cell);
    else if (role === 'symbol' || role === 'description') names.push(cell);
    else if (role === 'note') draft.fields.note = [draft.fields.note, text].filter(Boolean).join(' · ');
    else if (WORD_ROLES.includes(role)) readWords(draft, cell);
    else if (role === 'strike') readStrike(draft, cell, spelling);
    else if (shapeOf(role) === 'amount') readAmount(draft, cell, spelling);
    else {
      const value = valueIn(text, shapeOf(role), column.name, spelling);
      if (isList(role) && role in draft.fields) draft.fields[role] += ` ${value}`;
      else draft.set(role, value, cell);
    }
  }
  // A lot may have its date where its position has the symbol.
  readNames(
    draft,
    names.filter(({ text }) => !isOnlyDate(text)),
    spelling,
  );
  checkNames(draft);
  if (isRemark(draft)) draft.aside = 'remark';
  else if (draft.words.status === 'closed') draft.aside = 'closed';
  return draft;
}

/** Our own export holds each position as it was in the book, so its cells are taken under their own headings. */
export function exportedDraft(line: Line, columns: readonly Column[], spelling: Spelling): Draft {
  const draft = new Draft(line);
  for (const column of columns) {
    const { name, role, index } = column;
    const cell = { column, text: cleaned(line.cells[index]) };
    if (role === 'ignore' || !cell.text) continue;
    const field = column.rank === BY_HAND ? role : name;
    if (field === 'unread') draft.refuse(cell.text);
    else if (!isPositionRole(field)) draft.refuse(`${quoted(cell)}: that is no term known here`);
    else draft.set(field, valueIn(cell.text, shapeOf(field).replace('amount', 'number'), name, spelling), cell);
  }
  if (Object.keys(draft.fields).length === 0 || /^total$/i.test(String(draft.fields.kind))) draft.aside = 'remark';
  return draft;
}
