import { type ReactElement, useCallback, useMemo, useState } from 'react';
import { isVix } from '../../market/vix';
import { type Changes, changesBetween, type FixedStrikeChanges } from '../../timeline/changes';
import { indexBefore } from '../../timeline/timeline';
import { Select } from '../controls/choices';
import { Panel } from '../controls/Panel';
import { type Column, Table } from '../controls/Table';
import { expiryLabel, plain, points } from '../format';
import { useJob } from '../state/hooks';
import { useStore } from '../state/store';
import { TenorTable } from '../views/TenorTable';
import { snapshotLabels } from '../workspace/labels';

function fixedStrikeColumns({ strikes }: Changes): Column<FixedStrikeChanges>[] {
  return [
    { title: 'Expiry', text: true, cell: ({ expiry, T }) => expiryLabel({ expiry, calendarT: T }) },
    ...strikes.map((strike, i): Column<FixedStrikeChanges> => ({
      title: plain(strike),
      cell: ({ changes }) => points(changes[i]),
    })),
  ];
}

/** What moved from the snapshot before, or from one that the user chooses, to the open one. */
export function DayOverDay(): ReactElement {
  const timeline = useStore((state) => state.workspace.timeline);
  const open = useStore((state) => state.workspace.open);
  const [chosen, setChosen] = useState('');
  const labels = useMemo(() => snapshotLabels(timeline), [timeline]);
  const before = indexBefore(timeline, open);
  const others = labels.filter((_, i) => i !== open && isVix(timeline[i].market) === isVix(timeline[open].market));
  const fromIndex = others.includes(chosen) ? labels.indexOf(chosen) : before;
  const { market: earlier, marks: earlierMarks } = timeline[fromIndex] ?? {};
  const { market, marks } = timeline[open];
  const job = useCallback(
    async () => earlierMarks && marks && changesBetween({ market: earlier, marks: earlierMarks }, { market, marks }),
    [earlier, earlierMarks, market, marks],
  );
  const { value: changes, error, pending } = useJob(job);

  if (others.length === 0) {
    return (
      <Panel title="Day over day">
        <p className="footnote">Drop another day of the same underlying on this page to see what moved.</p>
      </Panel>
    );
  }
  const choices = {
    '': before < 0 ? 'Choose a snapshot' : `The one before, ${labels[before]}`,
    ...Object.fromEntries(others.map((label) => [label, label])),
  };
  const span = fromIndex < 0 ? '' : `${labels[fromIndex]} to ${labels[open]} · `;
  const fault =
    fromIndex < 0
      ? 'No snapshot comes before this one.'
      : (timeline[fromIndex].marksFault ?? timeline[open].marksFault);
  return (
    <Panel
      title="Day over day"
      detail={`${span}changes in the marks, in vol points and calendar time`}
      className="day-over-day"
      busy={pending}
      tools={
        <>
          From
          <Select<string>
            label="From"
            value={others.includes(chosen) ? chosen : ''}
            choices={choices}
            onChange={setChosen}
          />
        </>
      }
    >
      {changes ? (
        <div className="pair">
          <div>
            <TenorTable label="Changes by tenor" rows={changes.tenors} changes note="At the same tenor and delta." />
          </div>
          <div>
            <Table label="Changes at fixed strikes" columns={fixedStrikeColumns(changes)} rows={changes.fixedStrike} />
            <p className="footnote">
              Each option’s own vol, at the same strike and expiry, where it lies within the quotes of both days.
            </p>
          </div>
        </div>
      ) : (
        <p className="footnote">{error ?? fault}</p>
      )}
    </Panel>
  );
}
