import type { ReactElement } from 'react';
import type { Row } from '../../quotes/table/row';
import { Select } from '../controls/choices';

/** A table's headings and first rows, with the role that was found for each column. */
export interface RoledTable<Role extends string> {
  readonly headings: Row;
  readonly roles: readonly Role[];
  readonly rows: readonly Row[];
}

type Columns<Role> = Readonly<Record<string, Role>> | undefined;

interface Props<Role extends string> {
  readonly table: RoledTable<Role>;
  /** Each role's name for people. */
  readonly names: Readonly<Record<Role, string>>;
  /** The roles that the user has set. */
  readonly columns: Columns<Role>;
  readonly onChange: (columns: Columns<Role>) => void;
}

/** A wider table is a matrix, whose further columns are all alike. */
const MOST_COLUMNS = 100;

export function ColumnRoles<Role extends string>({ table, names, columns, onChange }: Props<Role>): ReactElement {
  const headings = table.headings.slice(0, MOST_COLUMNS).map((heading, i) => heading || `Column ${i + 1}`);
  const roleOf = (i: number) => columns?.[`#${i + 1}`] ?? table.roles[i];
  const unused = (i: number) => (['ignore', 'unknown'].includes(roleOf(i)) ? 'unused' : undefined);

  function assign(i: number, role: Role): void {
    const others = Object.entries(columns ?? {}).filter(
      ([, other]) => other !== role || role === 'ignore' || role === 'matrix',
    );
    onChange({ ...Object.fromEntries(others), [`#${i + 1}`]: role });
  }

  return (
    <section>
      <div className="heading">
        <h3>Columns</h3>
        <small>Roles that you set are remembered for this header.</small>
        {columns && (
          <button type="button" onClick={() => onChange(undefined)}>
            Reset roles
          </button>
        )}
      </div>
      <div className="table columns">
        <table aria-label="Columns">
          <thead>
            <tr>
              {headings.map((heading, i) => (
                <th key={i} className={unused(i)}>
                  <div>{heading}</div>
                  <Select
                    label={`Role of ${heading}, column ${i + 1}`}
                    value={roleOf(i)}
                    choices={names}
                    onChange={(role) => assign(i, role)}
                  />
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {table.rows.map((row, n) => (
              <tr key={n}>
                {headings.map((_, i) => (
                  <td key={i} className={unused(i)}>
                    {row[i]?.slice(0, 40)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </section>
  );
}
