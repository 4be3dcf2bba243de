import type { ReactElement } from 'react';
import type { TenorFigure, TenorFigures } from '../../analytics/tenors';
import { type Column, Table } from '../controls/Table';
import { percent, points } from '../format';

export const TENOR_FIGURES: Record<TenorFigure, { title: string; format: (value: number) => string }> = {
  atm: { title: 'ATM', format: percent },
  riskReversal25: { title: '25Δ RR', format: points },
  butterfly25: { title: '25Δ BF', format: points },
  riskReversal10: { title: '10Δ RR', format: points },
  butterfly10: { title: '10Δ BF', format: points },
  swap: { title: 'Var swap', format: percent },
};

interface Props {
  readonly label: string;
  readonly rows: readonly TenorFigures[];
  /** Whether the figures are changes, which are all in vol points. */
  readonly changes?: boolean;
  readonly note: string;
}

export function TenorTable({ label, rows, changes, note }: Props): ReactElement {
  const columns: Column<TenorFigures>[] = [
    { title: 'Tenor', text: true, cell: ({ tenor }) => tenor },
    ...(Object.keys(TENOR_FIGURES) as TenorFigure[]).map((name): Column<TenorFigures> => ({
      title: TENOR_FIGURES[name].title,
      cell: (row) => {
        const text = (changes ? points : TENOR_FIGURES[name].format)(row[name]);
        return row.extrapolated?.includes(name) ? <span className="extrapolated">{text}*</span> : text;
      },
    })),
    { title: 'Unquoted', cell: ({ swapBeyond = NaN }) => percent(swapBeyond, 0) },
  ];
  return (
    <>
      <Table label={label} columns={columns} rows={rows} />
      <p className="footnote">
        {note} Unquoted is the share of the swap’s variance that comes from beyond the quotes
        {changes && ', on the day that has more'}.
        {rows.some(({ extrapolated }) => extrapolated?.length) && ' * Extrapolated, beyond the quotes in use.'}
      </p>
    </>
  );
}
