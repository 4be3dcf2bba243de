import { PinOff } from 'lucide-react';
import type { ReactElement } from 'react';
import { modelById } from '../../models/registry';
import { IconButton } from '../controls/IconButton';
import { type Column, Table } from '../controls/Table';
import { significant, signed } from '../format';
import { unpin } from '../state/actions';
import { useSettled } from '../state/hooks';
import { selectMisfits, selectPinnedMisfits } from '../state/selectors';
import { useStore } from '../state/store';
import { describePin } from '../workspace/labels';
import { mainParametersOf, valueOf } from '../../models/setting';

type Row = readonly [label: string, pinned: number, now: number];

const COLUMNS: Column<Row>[] = [
  { title: 'Figure', text: true, cell: ([label]) => label },
  { title: 'Pinned', cell: ([, pinned]) => significant(pinned) },
  { title: 'Now', cell: ([, , now]) => significant(now) },
  { title: 'Change', cell: ([, pinned, now]) => signed(significant(now - pinned, 2)) },
];

/** The pinned setting beside the present one. Both errors are against the quotes that are open now. */
export function Pinned(): ReactElement | undefined {
  const pinned = useStore((state) => state.workspace.pinned);
  const setting = useSettled((state) => state.workspace.setting);
  const pinnedError = useStore((state) => selectPinnedMisfits(state)?.total.error ?? NaN);
  const error = useSettled((state) => selectMisfits(state)?.total.error ?? NaN);
  if (!pinned) return undefined;

  const compared = pinned.curve.kind === 'piecewise' ? modelById(pinned.model).parameters : mainParametersOf(pinned);
  const rows: Row[] = [
    ['Fit error, bp', 1e4 * pinnedError, 1e4 * error],
    ...compared.map(({ name, symbol }): Row => [symbol, valueOf(pinned, name), valueOf(setting, name)]),
  ];
  return (
    <section className="side-table" aria-label="Pinned fit">
      <header>
        <h2>
          Pinned: {modelById(pinned.model).label}, {pinned.marketName}
        </h2>
        <IconButton icon={PinOff} label="Unpin" onClick={unpin} />
      </header>
      <small>{describePin(pinned)}</small>
      <Table label="Pinned against now" columns={COLUMNS} rows={rows} />
    </section>
  );
}
