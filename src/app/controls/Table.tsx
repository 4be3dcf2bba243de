import { type ReactElement, type ReactNode, useMemo, useState } from 'react';
import { whole } from '../format';

export interface Column<Row> {
  readonly title: string;
  readonly cell: (row: Row) => ReactNode;
  /** Makes the column sortable. Rows without a value come last. */
  readonly sortBy?: (row: Row) => number;
  /** Aligns left, for words. */
  readonly text?: boolean;
}

interface Props<Row> {
  readonly label: string;
  readonly columns: readonly Column<Row>[];
  readonly rows: readonly Row[];
  /** The title of the column to sort by at first, from the largest. */
  readonly sortedBy?: string;
  /** The rows shown at first. */
  readonly pageSize?: number;
}

/** The first column heads its row. A long table shows a page at a time. */
export function Table<Row>({ label, columns, rows, sortedBy, pageSize = 100 }: Props<Row>): ReactElement {
  const [sort, setSort] = useState({ title: sortedBy, descending: true });
  const [shown, setShown] = useState(pageSize);
  const sortBy = columns.find(({ title }) => title === sort.title)?.sortBy;
  const order = useMemo(() => {
    if (!sortBy) return [...rows.keys()];
    const keys = rows
      .map((row) => (sort.descending ? -1 : 1) * sortBy(row))
      .map((key) => (isNaN(key) ? Infinity : key));
    return [...rows.keys()].sort((a, b) => keys[a] - keys[b] || 0);
  }, [rows, sortBy, sort.descending]);

  const sortOn = (title: string): void => setSort({ title, descending: sort.title !== title || !sort.descending });
  const direction = sort.descending ? 'descending' : 'ascending';
  return (
    <div className="table" role="group" aria-label={label} tabIndex={0}>
      <table aria-label={label}>
        <thead>
          <tr>
            {columns.map(({ title, sortBy, text }) => (
              <th
                key={title}
                className={text ? 'text' : undefined}
                aria-sort={title === sort.title ? direction : undefined}
              >
                {sortBy ? (
                  <button type="button" onClick={() => sortOn(title)}>
                    {title}
                  </button>
                ) : (
                  title
                )}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {order.slice(0, shown).map((index) => (
            <tr key={index}>
              {columns.map(({ title, cell, text }, column) => {
                const Cell = column === 0 ? 'th' : 'td';
                return (
                  <Cell key={title} scope={column === 0 ? 'row' : undefined} className={text ? 'text' : undefined}>
                    {cell(rows[index])}
                  </Cell>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length > shown && (
        <button type="button" className="more" onClick={() => setShown(2 * shown)}>
          Show more ({whole(shown)} of {whole(rows.length)})
        </button>
      )}
    </div>
  );
}
