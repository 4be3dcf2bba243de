import { type KeyboardEvent, type ReactElement, useEffect, useId, useRef, useState } from 'react';
import type { QuoteOptions } from '../../quotes/options';
import { ColumnRoles } from './ColumnRoles';
import { Outcomes } from './Outcomes';
import type { Preview } from './preview';
import { Settings } from './Settings';
import { saveTemplate } from './template';
import type { Review } from './importing';

/** Shows how a file was read, and reads it again after each correction. Nothing is used until the user accepts. */
export default function PreviewDialog({ file, preview: initial, onDone }: Review): ReactElement {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  const [preview, setPreview] = useState(initial);
  const [options, setOptions] = useState(initial.options);
  const [busy, setBusy] = useState(false);
  const latest = useRef<Promise<Preview>>(Promise.resolve(initial));
  const { table, result, problem } = preview;

  useEffect(() => {
    const element = dialog.current!;
    const opener = document.activeElement;
    element.showModal();
    element.querySelector<HTMLElement>('.wanted :is(input, select)')?.focus();
    return () => {
      if (opener instanceof HTMLElement) opener.focus();
    };
  }, []);

  async function change(changes: QuoteOptions): Promise<void> {
    const changed = { ...options, ...changes };
    setOptions(changed);
    setBusy(true);
    const revision = (latest.current = file.revise(changed));
    const revised = await revision;
    if (latest.current !== revision) return;
    setPreview({ table, ...revised });
    setBusy(false);
  }

  // Leaving a box for the button commits the box, so the click must wait for that reading.
  async function accept(): Promise<void> {
    const revised = await latest.current;
    if (revised.result && dialog.current?.open) onDone(revised);
  }

  // Escape in a box is meant for the box, and must not cost the corrections made so far.
  function onKeyDown(event: KeyboardEvent): void {
    const isInBox = (event.target as Element).matches('select, input:not([type=radio])');
    if (event.key === 'Escape' && isInBox && options !== initial.options) event.preventDefault();
  }

  return (
    <dialog
      ref={dialog}
      className="import-preview"
      aria-labelledby={titleId}
      onClose={() => onDone()}
      onKeyDown={onKeyDown}
    >
      <h2 id={titleId}>{file.name}</h2>
      <div className="body" aria-busy={busy}>
        {problem && (
          <p role="alert" className="problem">
            {problem.message}
          </p>
        )}
        {table && (
          <Settings options={options} days={preview.days} result={result} problem={problem} onChange={change} />
        )}
        {table && <ColumnRoles table={table} columns={options.columns} onChange={(columns) => change({ columns })} />}
        {result && <Outcomes result={result} />}
      </div>
      <div className="buttons">
        <button type="button" onClick={saveTemplate}>
          Template
        </button>
        <button type="button" onClick={() => dialog.current?.close()}>
          {table ? 'Cancel' : 'Close'}
        </button>
        {table && (
          <button type="button" className="primary" aria-disabled={!result && !busy} onClick={accept}>
            Use these quotes
          </button>
        )}
      </div>
    </dialog>
  );
}
