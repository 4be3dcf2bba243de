import { Trash2 } from 'lucide-react';
import { type ReactElement, useCallback, useRef, useState } from 'react';
import { FilePicker } from '../controls/FilePicker';
import { IconButton } from '../controls/IconButton';
import { Menu, MenuItem } from '../controls/Menu';
import { Switch } from '../controls/Switch';
import { runExport } from '../export/run';
import { saveTemplate } from '../import/template';
import { useJob } from '../state/hooks';
import { messageOf, warn } from '../state/notices';
import { openSavedFile, openSlot } from '../state/session';
import { deleteSlot, listSlots } from '../state/storage';
import { selectSourceName } from '../state/source';
import { useStore } from '../state/store';
import { selectVixAlone } from '../state/selectors';

const WHEN = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'short' });

/** What other tabs and earlier visits left in the browser's storage. */
function OtherWork(): ReactElement | undefined {
  const [deleted, setDeleted] = useState<string[]>([]);
  const { value = [] } = useJob(useCallback(() => listSlots(), []));
  const ownSlot = useStore((state) => state.workspace.slot);
  const slots = value.filter(({ id }) => id !== ownSlot && !deleted.includes(id));
  if (slots.length === 0) return undefined;
  const remove = async (id: string, name: string): Promise<void> => {
    if (!confirm(`Delete the saved work on ${name}? This cannot be undone.`)) return;
    await deleteSlot(id).then(
      () => setDeleted([...deleted, id]),
      (error) => warn('open', `Nothing was deleted. ${messageOf(error)}`),
    );
  };
  return (
    <>
      <h2>Other work in this browser</h2>
      {slots.map(({ id, name, savedAt, isTaken }) => (
        <div key={id} className="with-button">
          <MenuItem
            label={name}
            hint={isTaken ? 'In another tab. Opens a copy' : WHEN.format(savedAt)}
            onSelect={() => openSlot(id)}
          />
          {!isTaken && (
            <IconButton icon={Trash2} label={`Delete the work on ${name}`} onClick={() => remove(id, name)} />
          )}
        </div>
      ))}
    </>
  );
}

export function FileMenu(): ReactElement {
  const picker = useRef<HTMLInputElement>(null);
  const source = useStore(selectSourceName);
  const hasModel = !useStore(selectVixAlone);
  return (
    <>
      <Menu label="File">
        <MenuItem
          label="Save workspace"
          hint="Quotes, marks, fit and book"
          onSelect={() => runExport((e) => e.saveWorkspace())}
        />
        <MenuItem label="Open workspace…" onSelect={() => picker.current?.click()} />
        {hasModel && (
          <MenuItem
            label="Copy link"
            hint="Model and parameters, never quotes"
            onSelect={() => runExport((e) => e.copyLink())}
          />
        )}
        <MenuItem label="Template quote file" onSelect={saveTemplate} />
        <h2>Export vols: {source}</h2>
        <Switch name="extrapolates" label="Fill beyond the quotes" />
        <Switch name="usualDeltas" label="Fixed delta columns" />
        <MenuItem label="Strike by date (CSV)" onSelect={() => runExport((e) => e.saveVols('-strike-by-date.csv'))} />
        <MenuItem label="Delta by tenor (CSV)" onSelect={() => runExport((e) => e.saveVols('-delta-by-tenor.csv'))} />
        <MenuItem label="Both as a workbook (xlsx)" onSelect={() => runExport((e) => e.saveVols('-vols.xlsx'))} />
        {hasModel && (
          <>
            <MenuItem label="Local vol grid (CSV)" onSelect={() => runExport((e) => e.saveLocalVols())} />
            <h2>Export the fit</h2>
            <MenuItem label="Fit (JSON)" onSelect={() => runExport((e) => e.saveFit())} />
            <MenuItem
              label="Quotes with model vols (CSV)"
              hint="And with their marks"
              onSelect={() => runExport((e) => e.saveQuotes())}
            />
          </>
        )}
        <OtherWork />
      </Menu>
      <FilePicker ref={picker} onPick={([file]) => openSavedFile(file)} />
    </>
  );
}
