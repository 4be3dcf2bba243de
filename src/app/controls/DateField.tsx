import { type ReactElement, useState } from 'react';
import { shortDate } from '../format';

/** While a year is being typed, a date box reports the years 2, 20 and 202. */
export const DATES = { min: '1970-01-01', max: '2200-01-01' };

interface Props {
  readonly label: string;
  /** ISO dates. */
  readonly value?: string;
  readonly min?: string;
  readonly max?: string;
  /** It gets a whole date within the range, or an empty text. */
  readonly onChange: (date: string) => void;
}

/** The box shows the date in use, except while another is half typed. */
export function DateField({ label, value = '', min = DATES.min, max = DATES.max, onChange }: Props): ReactElement {
  const [draft, setDraft] = useState<{ text: string; over: string }>();
  // A whole date outside the range is named, and not only given up.
  const isRefused = !!draft && draft.over === value && draft.text >= DATES.min;
  return (
    <>
      <label className="form-row">
        <span>{label}</span>
        <input
          type="date"
          min={min}
          max={max}
          value={draft?.over === value ? draft.text : value}
          onChange={({ target: { value: text, validity } }) => {
            setDraft(validity.valid ? undefined : { text, over: value });
            if (validity.valid) onChange(text);
          }}
          onBlur={() => isRefused || setDraft(undefined)}
        />
      </label>
      {isRefused && (
        <small className="doubtful" role="alert">
          Give a date from {shortDate(min)} to {shortDate(max)}.
        </small>
      )}
    </>
  );
}
