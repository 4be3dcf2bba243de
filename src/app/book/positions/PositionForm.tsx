import { type FormEvent, type ReactElement, useState } from 'react';
import { isTrade, kindOf, listIn, type Position, tradesOf, writtenName } from '../../../book/position';
import { type Interval, INTERVALS, schedule } from '../../../book/schedule';
import { InputError, orInputError } from '../../../errors';
import { european } from '../../../products/options';
import type { Field } from '../../../products/product';
import { Select } from '../../controls/choices';
import { useStore } from '../../state/store';
import { selectMarket } from '../selectors';

interface Props {
  readonly start: Position;
  /** Names the button. */
  readonly verb: string;
  readonly onSubmit: (position: Position) => void;
  readonly onCancel?: () => void;
}

const SIZE: Record<string, Field> = {
  quantity: { holds: 'number', label: 'Quantity' },
  multiplier: { holds: 'number', label: 'Multiplier' },
};
const HINTS: Partial<Record<Field['holds'], string>> = { time: '2025-03-14 or 3M', times: 'Dates, with spaces' };
const FILLS = { '': 'Fill…', ...Object.fromEntries(Object.keys(INTERVALS).map((name) => [name, name])) };

const textOf = (value: Position[string] = ''): string => (typeof value === 'object' ? value.join(' ') : String(value));

/** The product's fields, and whatever else the position holds, so that any fault can be mended. */
function fieldsOf(position: Position): Record<string, Field> {
  const product = kindOf(position.kind);
  const own = position.symbol ? [] : Object.entries((product ?? european).fields);
  const others = Object.keys(position).filter((name) => name !== 'kind' || !product);
  return {
    ...Object.fromEntries(own.map(([name, field]) => [writtenName(name), field])),
    ...Object.fromEntries(
      others.flatMap((name) =>
        own.some(([known]) => writtenName(known) === name) ? [] : [[name, { holds: 'number', label: name }]],
      ),
    ),
    ...SIZE,
  };
}

/** Any product's terms, as text. It takes only a position that can be valued. */
export function PositionForm({ start, verb, onSubmit, onCancel }: Props): ReactElement {
  const market = useStore(selectMarket);
  const [draft, setDraft] = useState(start);
  const [fault, setFault] = useState<string>();
  const set = (name: string, value: Position[string]): void => {
    setDraft({ ...draft, [name]: value });
    setFault(undefined);
  };
  const fill = (name: string, interval: Interval): void => {
    const dates = orInputError(() =>
      schedule(market, listIn(draft.expiry ?? draft[name] ?? '').at(-1) ?? '1Y', interval),
    );
    if (dates instanceof InputError) setFault(dates.message);
    else set(name, dates);
  };
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    const position = Object.fromEntries(Object.entries(draft).filter(([, value]) => textOf(value).trim()));
    const [trade] = tradesOf([position], market);
    if (isTrade(trade)) onSubmit(position);
    else setFault(trade.message);
  };
  return (
    <form className="controls position-form" aria-label={verb} onSubmit={submit}>
      {Object.entries(fieldsOf(start)).map(([name, { holds, label, choices, isOptional }]) => (
        <span key={name} className={holds}>
          <label>
            {label}
            {choices ? (
              <Select
                label={label}
                value={textOf(draft[name])}
                choices={Object.fromEntries([textOf(draft[name]), ...choices].map((choice) => [choice, choice]))}
                onChange={(choice) => set(name, choice)}
              />
            ) : (
              <input
                type="text"
                autoComplete="off"
                placeholder={holds === 'times' && isOptional ? 'Continuously' : isOptional ? 'None' : HINTS[holds]}
                value={textOf(draft[name])}
                onChange={(event) => set(name, event.target.value)}
              />
            )}
          </label>
          {holds === 'times' && (
            <Select<string>
              label="Fill in dates"
              value=""
              choices={FILLS}
              onChange={(each) => fill(name, each as Interval)}
            />
          )}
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
      {fault && (
        <p role="alert" className="doubtful">
          {fault}
        </p>
      )}
    </form>
  );
}
