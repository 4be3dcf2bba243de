import { type ReactElement, useCallback, useMemo, useState } from 'react';
import { type Changes, changesBetween, type FixedStrikeChanges } from '../../timeline/changes';
import { Select } from '../controls/choices';
import { Panel } from '../controls/Panel';
import { type Column, Table } from '../controls/Table';
import { dateAndTime, expiryLabel, listed, plain, points } from '../format';
import { useJob } from '../state/hooks';
import { useStore } from '../state/store';
import { TenorTable } from '../views/TenorTable';
import { outlineOf } from '../workspace/previous-day';
import type { NamedDay } from '../workspace/workspace';
import { useHistory } from './history-state';

const labelOf = ({ name, market: { quoteTime } }: NamedDay): string => (quoteTime ? dateAndTime(quoteTime) : name);

/** The days of the history, the one that was open before and the one that is open, in order of time. */
function useDays(): NamedDay[] {
  const history = useHistory((state) => (state.stage ? undefined : state.days));
  const previous = useStore((state) => state.workspace.previous);
  const market = useStore((state) => state.workspace.market);
  const marks = useStore((state) => state.workspace.marks);
  return useMemo(() => {
    const fitted = (history ?? []).flatMap(({ file, surface, marks }) =>
      surface && marks ? { name: file, market: surface, marks } : [],
    );
    const open = market.generated ? [] : [previous, outlineOf({ market, marks })].filter((day) => !!day);
    // Two open days come before a history of another underlying. An open day takes the place of its copy in a history.
    const { underlying } = (open[1] ?? fitted.at(-1) ?? open[0])?.market ?? {};
    const days = [...fitted, ...open].filter((day) => day.market.underlying === underlying);
    const time = ({ market }: NamedDay): number => Date.parse(market.quoteTime ?? '');
    return [...new Map(days.map((day) => [labelOf(day), day])).values()].sort((a, b) => time(a) - time(b) || 0);
  }, [history, previous, market, marks]);
}

function fixedStrikeColumns({ strikes }: Changes): Column<FixedStrikeChanges>[] {
  return [
    { title: 'Expiry', text: true, cell: ({ expiry, T }) => expiryLabel({ expiry, calendarT: T }) },
    ...strikes.map((strike, i): Column<FixedStrikeChanges> => ({
      title: plain(strike),
      cell: ({ changes }) => points(changes[i]),
    })),
  ];
}

export function DayOverDay(): ReactElement {
  const days = useDays();
  const [chosen, setChosen] = useState<{ from?: string; to?: string }>({});
  const [from, to] = useMemo(() => {
    const dayOf = (label?: string): NamedDay | undefined => days.find((day) => labelOf(day) === label);
    const to = dayOf(chosen.to) ?? days.at(-1);
    return [dayOf(chosen.from) ?? days[days.indexOf(to!) - 1] ?? days[0], to];
  }, [days, chosen]);
  const job = useCallback(async () => (to && from !== to ? changesBetween(from, to) : undefined), [from, to]);
  const { value: changes, error, pending } = useJob(job);

  if (!to || days.length < 2) {
    return (
      <Panel title="Day over day">
        <p className="footnote">Open another day of the same underlying, or fit a history below, to see what moved.</p>
      </Panel>
    );
  }
  const choices = Object.fromEntries(days.map(labelOf).map((label) => [label, label]));
  return (
    <Panel
      title="Day over day"
      detail={`Marks of ${listed([...new Set([from.name, to.name])])} · changes in vol points, in calendar time`}
      className="day-over-day"
      busy={pending}
      tools={
        <>
          <Select
            label="From"
            value={labelOf(from)}
            choices={choices}
            onChange={(from) => setChosen({ ...chosen, from })}
          />
          to
          <Select label="To" value={labelOf(to)} choices={choices} onChange={(to) => setChosen({ ...chosen, to })} />
        </>
      }
    >
      {changes && !pending ? (
        <div className="pair">
          <div>
            <TenorTable
              label="Changes by tenor"
              rows={changes.tenors}
              quotes={[from.market, to.market]}
              changes
              note="At the same tenor and delta."
            />
          </div>
          <div>
            <Table label="Changes at fixed strikes" columns={fixedStrikeColumns(changes)} rows={changes.fixedStrike} />
            <p className="footnote">Each option’s own vol, at the same strike and expiry.</p>
          </div>
        </div>
      ) : (
        <p className="footnote">{error ?? (pending ? '' : 'Choose two different days.')}</p>
      )}
    </Panel>
  );
}
