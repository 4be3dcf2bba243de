import { type FormEvent, type ReactElement, useMemo, useState } from 'react';
import { FIELDS, isGiven, kindOf, type Position, TRADE_FIELDS, writtenName } from '../../../book/position';
import { booked } from '../../../book/trades/booking';
import { entriesOf, isHolding } from '../../../book/trades/holdings';
import { MissingLevel } from '../../../book/trades/trade';
import { InputError } from '../../../errors';
import { european } from '../../../products/options';
import type { Field } from '../../../products/product';
import { Select } from '../../controls/choices';
import { useStore } from '../../state/store';
import { selectLevels, selectMarket } from '../selectors';
import { TermsInWords } from './TermsInWords';

interface Props {
  readonly start: Position;
  /** A new position is booked today, unless it says otherwise, and has no past to correct. */
  readonly isNew?: boolean;
  /** Names the button. */
  readonly verb: string;
  readonly onSubmit: (position: Position) => void;
  readonly onCancel?: () => void;
}

const SIZE: Record<string, Field> = {
  quantity: { holds: 'number', label: 'Quantity' },
  multiplier: { holds: 'number', label: 'Multiplier' },
};
const HINTS: Record<string, string> = {
  expiry: '2025-03-14 or 3M',
  times: 'Dates, or quarterly for 2 years',
  fixings: 'From the daily levels',
  realised: 'From the levels',
  touched: 'A date, or no',
  reference: 'Spot when traded',
  traded: 'A date',
};
const CORRECTIONS = ['fixings', 'realised', 'touched'];

const textOf = (value: Position[string] = ''): string => (typeof value === 'object' ? value.join(' ') : String(value));

/** The product's fields, and whatever else the position holds, so that any fault can be mended. */
function fieldsOf(position: Position, isNew?: boolean): [string, Field][] {
  const product = kindOf(position.kind);
  const { fields } = product ?? european;
  const own = Object.entries<Field>(fields).filter(([name]) => !position.symbol || name === 'fixings');
  const { traded, tradePrice, touched } = TRADE_FIELDS;
  const all = new Map([
    ...own.map(([name, field]): [string, Field] => [writtenName(name), field]),
    ...Object.entries<Field>({
      ...(('barrier' in fields || 'lower' in fields) && { touched }),
      ...SIZE,
      traded,
      tradePrice,
    }),
  ]);
  for (const name of Object.keys(position)) {
    if (!all.has(name) && (name !== 'kind' || !product))
      all.set(name, FIELDS.get(name) ?? { holds: 'number', label: name });
  }
  return [...all].filter(([name]) => !isNew || !CORRECTIONS.includes(name));
}

/** A row's form opens above the table, which may be out of sight from that row. */
const bringIntoView = (form: HTMLFormElement | null): void => form?.scrollIntoView({ block: 'nearest' });

/** Any product's terms, as text. It takes a position that can be valued, or that lacks only some daily levels. */
export function PositionForm({ start, isNew, verb, onSubmit, onCancel }: Props): ReactElement {
  const market = useStore(selectMarket);
  const levels = useStore(selectLevels);
  const [draft, setDraft] = useState(start);
  const [isRefused, setRefused] = useState(false);
  const { position, entry } = useMemo(() => {
    const written = Object.fromEntries(Object.entries(draft).filter(([, value]) => isGiven(value)));
    const position = isNew ? booked(written, market) : written;
    return { position, entry: entriesOf([position], market, levels)[0] };
  }, [draft, isNew, market, levels]);
  const set = (name: string, value: string): void => {
    setDraft({ ...draft, [name]: value });
    setRefused(false);
  };
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    if (entry instanceof InputError && !(entry instanceof MissingLevel)) setRefused(true);
    else onSubmit(position);
  };
  return (
    <form
      ref={isNew ? undefined : bringIntoView}
      className="controls position-form"
      aria-label={verb}
      onSubmit={submit}
    >
      {fieldsOf(start, isNew).map(([name, { holds, label, choices, isOptional }]) => (
        <span key={name} className={holds}>
          <label>
            {label}
            {choices ? (
              <Select
                label={label}
                value={textOf(draft[name]) || (isOptional ? choices[0] : '')}
                choices={Object.fromEntries(
                  [...(isOptional && !draft[name] ? [] : [textOf(draft[name])]), ...choices].map((choice) => [
                    choice,
                    choice,
                  ]),
                )}
                onChange={(choice) => set(name, choice)}
              />
            ) : (
              <input
                type="text"
                autoComplete="off"
                placeholder={
                  name === 'times' && isOptional
                    ? 'Continuously, or say daily'
                    : (HINTS[name] ?? (isOptional ? 'None' : ''))
                }
                value={textOf(draft[name])}
                onChange={(event) => set(name, event.target.value)}
              />
            )}
          </label>
        </span>
      ))}
      <button type="submit" className="primary">
        {verb}
      </button>
      {onCancel && (
        <button type="button" onClick={onCancel}>
          Cancel
        </button>
      )}
      {entry instanceof InputError && (
        <p role={isRefused ? 'alert' : undefined} className="doubtful">
          {entry.message}
        </p>
      )}
      {isHolding(entry) && <TermsInWords holding={entry} />}
    </form>
  );
}
