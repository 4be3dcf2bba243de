import { type KeyboardEvent, type ReactElement, useEffect, useId, useState } from 'react';
import { plain } from '../format';
import { subscribe } from '../state/store';
import { typedNumber } from './typed-number';

interface Props {
  readonly label: string;
  readonly value: number | undefined;
  /** Takes the number, or says why it cannot. */
  readonly onCommit: (value: number) => string | undefined | void;
  /** Allows the box to be empty. */
  readonly onClear?: () => void;
  readonly min?: number;
  readonly max?: number;
  readonly format?: (value: number) => string;
  /** The value one step up or down, for the arrow keys. */
  readonly step?: (direction: 1 | -1) => number;
  readonly placeholder?: string;
}

/** The longest that a button is held down in one click. */
const CLICK_MS = 1000;

/** The click that leaves a refused box must not act on the box's old value, as by booking the old quantity. */
function dropNextClick(box: Element): void {
  box.closest('dialog, form, section')?.addEventListener(
    'click',
    (event) => {
      if (!(event.target as Element).closest('button')) return;
      event.preventDefault();
      event.stopPropagation();
    },
    { capture: true, once: true, signal: AbortSignal.timeout(CLICK_MS) },
  );
}

/** A box that applies its number on Enter or on leaving, and explains a number that it refuses. */
export function NumberField(props: Props): ReactElement {
  const { label, value, onCommit, onClear, min = -Infinity, max = Infinity, format = plain, step, placeholder } = props;
  const [draft, setDraft] = useState<string>();
  const [fault, setFault] = useState<{ message: string; value?: number }>();
  const faultId = useId();
  // A refusal may rest on other values, so it goes with the next change of any.
  useEffect(
    () =>
      fault &&
      subscribe(
        (state) => state.past,
        () => setFault(undefined),
      ),
    [fault],
  );

  const apply = (text: string): string | undefined | void => {
    if (text.trim() === '' && onClear) return onClear();
    const number = typedNumber(text, label.includes('%'));
    if (typeof number === 'string') return number;
    if (number < min || number > max) return `Enter a number from ${min}${max < Infinity ? ` to ${max}` : ' up'}.`;
    return onCommit(number);
  };
  /** Returns whether the text was refused. */
  const commit = (text: string | undefined): boolean => {
    const message = text === undefined ? undefined : apply(text);
    setDraft(undefined);
    setFault(message ? { message, value } : undefined);
    return !!message;
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === 'Enter') commit(draft);
    else if (event.key === 'Escape') {
      // Giving up what was typed is all that this press does.
      if (draft !== undefined) event.preventDefault();
      commit(undefined);
    } else if (step && (event.key === 'ArrowUp' || event.key === 'ArrowDown')) {
      event.preventDefault();
      commit(String(step(event.key === 'ArrowUp' ? 1 : -1)));
    }
  };

  const message = fault && fault.value === value ? fault.message : undefined;
  return (
    <span className="number-field">
      <input
        type="text"
        inputMode={min >= 0 ? 'decimal' : undefined}
        autoComplete="off"
        aria-label={label}
        aria-describedby={message && faultId}
        data-editing={draft !== undefined}
        placeholder={placeholder}
        value={draft ?? (value === undefined ? '' : format(value))}
        onChange={(event) => setDraft(event.target.value)}
        onFocus={(event) => event.target.select()}
        onBlur={({ target }) => commit(draft) && dropNextClick(target)}
        onKeyDown={onKeyDown}
      />
      {message && (
        <span id={faultId} role="alert" className="fault">
          {message}
        </span>
      )}
    </span>
  );
}
