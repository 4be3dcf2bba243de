import type { ReactElement } from 'react';
import { Panel } from '../../controls/Panel';
import { type Column, Table } from '../../controls/Table';
import { counted } from '../../format';

interface Props<Row> {
  readonly title: string;
  /** How the check is made. */
  readonly method: string;
  /** Undefined until the check is done. */
  readonly violations?: readonly Row[];
  readonly columns: readonly Column<Row>[];
}

export function Arbitrage<Row>({ title, method, violations, columns }: Props<Row>): ReactElement {
  const verdict = violations && (violations.length === 0 ? 'none found' : counted(violations.length, 'violation'));
  return (
    <Panel title={title} detail={verdict}>
      {violations && violations.length > 0 ? (
        <Table label={title} columns={columns} rows={violations} sortedBy="Size, of forward" />
      ) : (
        <p className="empty">{violations ? 'No butterfly, vertical or calendar arbitrage.' : 'Not checked yet.'}</p>
      )}
      <p className="footnote">{method}</p>
    </Panel>
  );
}
