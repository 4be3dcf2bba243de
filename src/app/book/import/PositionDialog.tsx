import type { ReactElement } from 'react';
import { POSITION_ROLES } from '../../../book/read/roles';
import { counted } from '../../format';
import { ColumnRoles } from '../../import/ColumnRoles';
import { ReviewDialog } from '../../import/ReviewDialog';
import { Spellings } from '../../import/Spellings';
import { useRevisions } from '../../import/useRevisions';
import { Account } from './Account';
import { acceptImport, cancelImport, type Import, revise } from './import';

/** Shows how a file of positions was read, and reads it again after each correction. Nothing is added until the user accepts. */
export default function PositionDialog(imported: Import): ReactElement {
  const { preview, options, isBusy, change, whenRead } = useRevisions(imported.preview, revise);
  const { table, reading, problem } = preview;
  const verb = imported.booked ? 'Replace with' : 'Add';
  const accept = {
    label: `${verb} ${reading && !problem ? counted(reading.positions.length, 'position') : 'positions'}`,
    isReady: !problem,
    run: () => whenRead((revised) => acceptImport({ ...imported, preview: revised })),
  };
  return (
    <ReviewDialog
      title={imported.file.name}
      problem={problem?.message}
      isBusy={isBusy}
      isChanged={options !== imported.preview.options}
      accept={table && accept}
      onCancel={cancelImport}
    >
      <section className="settings" aria-label="Settings">
        <Spellings options={options} problem={problem} onChange={change} isAlwaysShown />
      </section>
      {table && (
        <ColumnRoles
          table={table}
          names={POSITION_ROLES}
          columns={options.columns}
          onChange={(columns) => change({ columns })}
        />
      )}
      {reading && <Account reading={reading} />}
    </ReviewDialog>
  );
}
