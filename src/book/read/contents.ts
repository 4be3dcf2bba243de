/** Tells what a file that was dropped on the book holds. */
import { InputError, orInputError } from '../../errors';
import { spread } from '../../quotes/statistics';
import { headingScore, namedHeaders } from '../../quotes/table/headers';
import type { Sheet } from '../../quotes/table/sheet';
import { isEmpty } from './cells';
import { levelsIn } from './levels';
import { AMOUNT_ROLES } from './roles';
import { findPositionTables, type Table } from './tables';
import { meaningsOf } from './vocabulary';

/** A chain has this many rows at least, and a book with both a bid and an ask seldom has so many and no short. */
const CHAIN_ROWS = 200;

/** A chain can have a column of positions too, but it is mostly empty. And it may call its volume a quantity. */
function isHeld({ headings, lines }: Table): boolean {
  const amounts = headings.flatMap((heading, i) =>
    meaningsOf(heading).some(({ role, rank }) => AMOUNT_ROLES.includes(role) && rank === 0) ? [i] : [],
  );
  const cells = spread(lines, 1000).map((line) =>
    amounts.map((i) => line.cells[i]).find((cell) => !isEmpty(cell) && +cell !== 0),
  );
  const isLongOnly = lines.length > CHAIN_ROWS && !cells.some((cell) => /^[-−(]/.test(cell ?? ''));
  return (
    cells.filter(Boolean).length >= cells.length / 3 &&
    !(isLongOnly && headings.some((heading) => /^bid/i.test(heading)))
  );
}

/** What is neither positions nor daily levels is left to the quote reader. */
export function contentsOf(sheet: Sheet): 'positions' | 'levels' | undefined {
  const found = orInputError(() => findPositionTables(sheet));
  const tables = found instanceof InputError ? [] : found.tables;
  if (tables.some((table) => table.isNamed && isHeld(table))) return 'positions';
  if (
    namedHeaders(sheet.rows.slice(0, CHAIN_ROWS)).some(
      ({ headings }) => headingScore(headings) > 2 && headings.some((each) => /strike|bid|ask/i.test(each)),
    )
  )
    return undefined;
  const levels = orInputError(() => levelsIn(sheet));
  const isLevels = !(levels instanceof InputError) || levels.code.startsWith('ambiguous');
  if (isLevels) return 'levels';
  return tables.some(({ isNamed }) => isNamed) ? 'positions' : undefined;
}
