import type { Side } from '../../market/surface';
import { UnclearError } from '../errors';
import type { QuoteOptions } from '../options';
import { guessRoles } from './columns';
import type { Header } from './headers';
import { matrixRoles } from './matrix';
import { type Field, type Quoting, QUOTINGS, type Role, splitRole, STRIKE_FIELDS } from './roles';
import type { Row } from './row';
import { plainName } from './vocabulary';

/** Where one quote of a row lies. A row holds one, or a call and a put, or one for each column of a matrix. */
export interface Leg {
  readonly side?: Side;
  readonly columns: Readonly<Partial<Record<Field, number>>>;
  /** The field that a matrix column's heading holds, and the heading. */
  readonly fixed?: Readonly<Partial<Record<Field, string>>>;
}

/** How to read the rows under one header. */
export interface Layout {
  readonly headings: Row;
  readonly roles: readonly Role[];
  readonly legs: readonly Leg[];
  /** Absent while no column is known to hold prices or vols. */
  readonly quoting?: Quoting;
}

export function cellOf(row: Row, { columns, fixed }: Leg, field: Field): string {
  const column = columns[field];
  return (column === undefined ? fixed?.[field] : row[column]) ?? '';
}

export function hasField({ legs }: Layout, ...fields: readonly Field[]): boolean {
  return legs.length > 0 && legs.every((leg) => fields.some((field) => field in leg.columns || leg.fixed?.[field]));
}

/** The heading over a field. Those on a matrix's axis are headed by its other cells, such as the corner. */
export function headingOf({ legs: [leg], headings, roles }: Layout, field: Field): string {
  const column = leg.columns[field];
  if (column !== undefined && roles[column] !== 'matrix') return headings[column];
  const isOnAxis = column !== undefined || leg.fixed?.[field];
  return isOnAxis ? headings.slice(0, Math.max(1, roles.indexOf('matrix'))).join(' ') : '';
}

export function isComplete(layout: Layout): boolean {
  return layout.quoting !== undefined && hasField(layout, ...STRIKE_FIELDS);
}

function legsOf(headings: Row, roles: readonly Role[], across?: Field): Leg[] {
  const columnsOf = (wanted?: Side): Leg['columns'] =>
    Object.fromEntries(
      roles.flatMap((role, column) => {
        const { field, side } = role === 'ignore' ? {} : splitRole(role);
        return field && side === wanted ? [[field, column]] : [];
      }),
    );
  const shared = columnsOf();
  if (roles.includes('matrix')) {
    const axis = roles.flatMap((role, i) => (role === 'matrix' ? [i] : []));
    const fixed = (i: number) => (across ? { [across]: headings[i] } : {});
    const askBeside = (bid: number) => axis.find((i) => i > bid && /ask|offer/i.test(headings[i]));
    const bids = axis.filter((i) => /bid/i.test(headings[i]) && askBeside(i));
    return bids.length > 0
      ? bids.map((i) => ({ columns: { ...shared, 'bid-iv': i, 'ask-iv': askBeside(i) }, fixed: fixed(i) }))
      : axis.map((iv) => ({ columns: { ...shared, iv }, fixed: fixed(iv) }));
  }
  const sided = (['call', 'put'] as const)
    .filter((side) => QUOTINGS.some((quoting) => quoting.every((field) => field in columnsOf(side))))
    .map((side) => ({ side, columns: { ...shared, ...columnsOf(side) } }));
  return sided.length > 0 ? sided : [{ columns: { ...columnsOf('put'), ...columnsOf('call'), ...shared } }];
}

/** The columns that a key of the `columns` option names. */
export function columnsNamed(key: string, headings: Row): number[] {
  if (/^#\d+$/.test(key)) return +key.slice(1) >= 1 && +key.slice(1) <= headings.length ? [+key.slice(1) - 1] : [];
  const matching = (name: (text: string) => string) =>
    headings.flatMap((heading, i) => (name(heading) === name(key) ? [i] : []));
  return matching(String).length > 0 || !plainName(key) ? matching(String) : matching(plainName);
}

/** Checks the roles that the user gives to columns. */
export function checkColumnNames(headings: Row, columns: Readonly<Record<string, string>> = {}): void {
  const roles = Object.values(columns).filter((role) => role !== 'ignore' && role !== 'matrix');
  const twice = roles.find((role, i) => roles.indexOf(role) < i);
  if (twice) throw new UnclearError('role-twice', `Two columns are given the role "${twice}".`, 'columns');
  for (const [key, role] of Object.entries(columns)) {
    const found = columnsNamed(key, headings);
    if (found.length === 1 || (found.length > 1 && role === 'ignore')) continue;
    const cause = found.length
      ? `Several columns are headed "${key}": name one of ${found.map((i) => `#${i + 1}`).join(', ')}.`
      : `No column is headed "${key}". ${listHeadings(headings)}`;
    throw new UnclearError('unknown-column', cause, 'columns');
  }
}

export function listHeadings(headings: Row): string {
  const shown = headings.slice(0, 30).map((heading, i) => heading.slice(0, 30) || `#${i + 1}`);
  return `The columns are ${shown.join(', ')}${headings.length > shown.length ? ' and more' : ''}.`;
}

export function layoutOf(
  { headings, axis }: Header,
  rows: readonly Row[],
  above: readonly Row[],
  columns: QuoteOptions['columns'] = {},
): Layout {
  const given: Role[] = [];
  for (const [key, role] of Object.entries(columns)) for (const i of columnsNamed(key, headings)) given[i] = role;
  const { roles, across } = axis
    ? matrixRoles(headings, axis, rows, given, above.flat().join(' '))
    : { roles: guessRoles(headings, rows, given, above.at(-1)?.join(' ')), across: 'strike' as const };
  const legs = legsOf(headings, roles, across);
  const quoting = QUOTINGS.find((fields) => legs.every((leg) => fields.every((field) => field in leg.columns)));
  return { headings, roles, legs, quoting };
}
