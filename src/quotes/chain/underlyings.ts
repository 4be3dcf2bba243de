/** Keeps underlyings apart. */
import { type OptionSymbol, parseContract } from '../cells/contracts';
import { UnclearError } from '../errors';
import { isAdjusted, isKnown, plainTicker, underlyingOf } from '../../market/exchanges';
import { median, memoize, spread } from '../statistics';
import type { QuoteFile } from '../table/file';
import { cellOf, type Leg } from '../table/layout';
import type { Row } from '../table/row';
import type { Facts } from '../table/titles';
import type { Run } from './days';

export interface Names {
  readonly underlying?: string;
  readonly root?: string;
  readonly adjusted: boolean;
}

const namesFor = memoize((ownRoot: string) =>
  memoize((named: string): Names => {
    const [root, ticker] = [plainTicker(ownRoot), plainTicker(named)];
    // A known root outranks the column: a file of SPX options may hold XSP's, a tenth the size.
    const underlying = underlyingOf(isKnown(root) || !ticker ? root : ticker);
    return {
      underlying: underlying || undefined,
      root: root || ticker || undefined,
      adjusted: isAdjusted(root || ticker),
    };
  }),
);

export function namesOf(row: Row, leg: Leg, facts: Facts, contract: OptionSymbol | undefined): Names {
  const root = contract?.root ?? cellOf(row, leg, 'root');
  return namesFor(root)(cellOf(row, leg, 'underlying') || (root ? '' : (facts.underlying ?? '')));
}

/** Two US funds have the tickers of the coins that they hold, and cost less than those have since they had options. */
const HIGHEST_FUND_STRIKE = 90;
const US_LISTING = / US$/;

/** The name that the rows of a file have for an underlying. */
export const tickerOf = (underlying: string): string => underlying.replace(US_LISTING, '');

/** Whether any of these rows is on the underlying, or on none that is named. */
export function holdsUnderlying(
  { sheet }: QuoteFile,
  { section, facts, rows }: Run,
  underlying: string | undefined,
): boolean {
  const [leg] = section.layout.legs;
  return rows.some((at) => {
    const row = sheet.rows[at];
    const named = namesOf(row, leg, facts, parseContract(cellOf(row, leg, 'contract'))).underlying;
    return !named || !underlying || named === tickerOf(underlying);
  });
}

/** The underlying that the user names, or else the file's first. */
export function expectedUnderlying(
  { sheet, tables, facts, conventions }: QuoteFile,
  named: string | undefined,
): string | undefined {
  const [{ rows, layout }] = tables.sections;
  const [leg] = layout.legs;
  const sample = [...rows.slice(0, 50), ...spread(rows, 50)].map((at) => {
    const row = sheet.rows[at];
    const contract = parseContract(cellOf(row, leg, 'contract'));
    const strike = contract?.strike ?? conventions.number(cellOf(row, leg, 'strike'));
    return { name: namesOf(row, leg, facts[0], contract).underlying, strike };
  });
  const underlying = named ? underlyingOf(plainTicker(named)) : sample.find(({ name }) => name)?.name;
  if (underlying !== 'BTC' && underlying !== 'ETH') return underlying;
  const level = median(sample.filter(({ name = underlying }) => name === underlying).map(({ strike }) => strike));
  return level > 5 && level < HIGHEST_FUND_STRIKE && !leg.fixed ? `${underlying} US` : underlying;
}

export function unclearUnderlying(found: ReadonlySet<string>, named: string | undefined): UnclearError {
  const names = [...found].sort();
  const list = `${names.slice(0, 10).join(', ')}${names.length > 10 ? ' and more' : ''}`;
  const message = named
    ? `The file has no options on ${named}. It holds ${list}.`
    : `The file holds options on ${names.length} underlyings: ${list}.`;
  return new UnclearError('which-underlying', message, 'underlying', names);
}
