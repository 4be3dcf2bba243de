import { type KeyboardEvent, type ReactElement, type ReactNode, useEffect, useId, useRef } from 'react';

interface Props {
  readonly title: string;
  readonly problem?: string;
  readonly isBusy: boolean;
  /** Whether the user has made corrections. */
  readonly isChanged: boolean;
  /** Absent where nothing can be corrected. */
  readonly accept?: { readonly label: string; readonly isReady: boolean; readonly run: () => void };
  readonly onCancel: () => void;
  /** A button to the left of the others. */
  readonly aid?: ReactNode;
  readonly children: ReactNode;
}

/** The frame in which a file of quotes or of positions is shown for correction. */
export function ReviewDialog({
  title,
  problem,
  isBusy,
  isChanged,
  accept,
  onCancel,
  aid,
  children,
}: Props): ReactElement {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();

  useEffect(() => {
    const element = dialog.current!;
    const opener = document.activeElement;
    element.showModal();
    element.querySelector<HTMLElement>('.wanted :is(input, select)')?.focus();
    return () => {
      if (opener instanceof HTMLElement) opener.focus();
    };
  }, []);

  // Escape in a box is meant for the box, and must not cost the corrections made so far.
  function onKeyDown(event: KeyboardEvent): void {
    const isInBox = (event.target as Element).matches('select, input:not([type=radio])');
    if (event.key === 'Escape' && isInBox && isChanged) event.preventDefault();
  }

  return (
    <dialog ref={dialog} className="import-preview" aria-labelledby={titleId} onClose={onCancel} onKeyDown={onKeyDown}>
      <h2 id={titleId}>{title}</h2>
      <div className="body" aria-busy={isBusy}>
        {problem && (
          <p role="alert" className="problem">
            {problem}
          </p>
        )}
        {children}
      </div>
      <div className="buttons">
        {aid ?? <span />}
        <button type="button" onClick={() => dialog.current?.close()}>
          {accept ? 'Cancel' : 'Close'}
        </button>
        {accept && (
          <button type="button" className="primary" aria-disabled={!accept.isReady && !isBusy} onClick={accept.run}>
            {accept.label}
          </button>
        )}
      </div>
    </dialog>
  );
}
