import type { ReactElement } from 'react';
import { type Role, ROLES, SHARED_FIELDS, SIDED_FIELDS, splitRole } from '../../quotes/table/roles';
import { ColumnRoles } from './ColumnRoles';
import type { Review } from './importing';
import { Outcomes } from './Outcomes';
import { ReviewDialog } from './ReviewDialog';
import { Settings } from './Settings';
import { saveTemplate } from './template';
import { useRevisions } from './useRevisions';

function nameOf(role: Role): string {
  if (role === 'ignore') return 'Not used';
  const { field, side } = splitRole(role);
  const name = { ...SIDED_FIELDS, ...SHARED_FIELDS }[field];
  return side ? `${side === 'call' ? 'Call' : 'Put'} ${name.toLowerCase()}` : name;
}

const ROLE_NAMES = Object.fromEntries(ROLES.map((role) => [role, nameOf(role)])) as Record<Role, string>;

/** Shows how a file was read, and reads it again after each correction. Nothing is used until the user accepts. */
export default function PreviewDialog({ file, preview: initial, onDone }: Review): ReactElement {
  const { preview, options, isBusy, change, whenRead } = useRevisions(initial, (changed) => file.revise(changed));
  const { table, result, problem } = preview;
  const run = (): Promise<void> => whenRead((revised) => revised.result && onDone(revised));
  return (
    <ReviewDialog
      title={file.name}
      problem={problem?.message}
      isBusy={isBusy}
      isChanged={options !== initial.options}
      accept={table && { label: 'Use these quotes', isReady: !!result, run }}
      onCancel={() => onDone()}
      aid={
        <button type="button" onClick={saveTemplate}>
          Template
        </button>
      }
    >
      {table && <Settings options={options} days={preview.days} result={result} problem={problem} onChange={change} />}
      {table && (
        <ColumnRoles
          table={table}
          names={ROLE_NAMES}
          columns={options.columns}
          onChange={(columns) => change({ columns })}
        />
      )}
      {result && <Outcomes result={result} />}
    </ReviewDialog>
  );
}
