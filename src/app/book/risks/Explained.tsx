import { type ReactElement, useMemo } from 'react';
import { describePosition } from '../../../book/describe';
import { type ProfitParts, SHOWN_PARTS } from '../../../book/explain';
import { clockRecord } from '../../../market/clock';
import { Panel } from '../../controls/Panel';
import { type Column, Table } from '../../controls/Table';
import { amount, dateAndTime, signed } from '../../format';
import { selectPrevious } from '../../state/snapshot';
import { useStore } from '../../state/store';
import type { EarlierInputs, Held } from '../jobs';
import { Refining } from '../positions/Refining';
import { selectHeld } from '../selectors';
import { usePathJob } from '../usePathJob';
import { clockOf, quotesInUse } from '../../../timeline/snapshot';
import { usePreviousFit } from '../../history/usePreviousFit';
import { settingOf } from '../../../models/setting';

/** The total has no row number. */
type Row = ProfitParts & { readonly row?: number };

export function Explained(): ReactElement {
  const previous = useStore(selectPrevious);
  const choice = useStore((state) => state.workspace.clock);
  const { fit, isDue } = usePreviousFit();
  const held = useStore(selectHeld);
  const job = usePathJob(
    'explain',
    useMemo((): [EarlierInputs, Held] | undefined => {
      if (!previous || isDue) return undefined;
      const { market, marks, vix } = previous;
      const clock = clockRecord(market, clockOf(previous, choice));
      return [{ market, marks, vix: vix && quotesInUse(vix), clock, setting: fit && settingOf(fit) }, held];
    }, [previous, choice, fit, isDue, held]),
  );
  const { value, error } = job;
  const positions = job.answers?.args[1].positions ?? [];
  const columns: Column<Row>[] = [
    { title: 'Row', cell: ({ row }) => row ?? 'All' },
    {
      title: 'Position',
      text: true,
      cell: ({ row }) => row && <span className="description">{describePosition(positions[row - 1])}</span>,
    },
    ...SHOWN_PARTS.map(({ name, label }): Column<Row> => ({
      title: label,
      cell: (parts) => signed(amount(parts[name])),
      sortBy: (parts) => (parts.row ? Math.abs(parts[name]) : Infinity),
    })),
  ];
  const since = previous && (previous.market.quoteTime ? dateAndTime(previous.market.quoteTime) : previous.name);
  const leftOut = value?.leftOut.length ? ` It leaves out row ${value.leftOut.join(', ')}.` : '';
  return (
    <Panel
      title="Profit explained"
      detail={since && `since ${since}`}
      tools={<Refining job={job} label="Explaining the profit" />}
      busy={job.isStale}
    >
      {previous && value && (
        <Table label="Profit explained" columns={columns} rows={[value, ...value.rows]} pageSize={25} />
      )}
      <p className="footnote">
        {previous
          ? (error ??
            `The change in value since then, with what was paid. The rest is rates, forwards and dividends.${leftOut}`)
          : 'Open a later day of the same underlying, and the change in the book’s value is split here by position and by cause.'}
      </p>
    </Panel>
  );
}
