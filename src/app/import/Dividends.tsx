import { X } from 'lucide-react';
import { type ReactElement, useMemo, useState } from 'react';
import { type DividendTable, dividendTable } from '../../market/dividend-table';
import type { Market } from '../../market/surface';
import type { QuoteOptions } from '../../quotes/options';
import { DATES } from '../controls/DateField';
import { IconButton } from '../controls/IconButton';
import { NumberField } from '../controls/NumberField';
import { percent, plain } from '../format';

interface Props {
  /** The user's list. Without one, the table shows the market's. */
  readonly given: QuoteOptions['dividends'];
  readonly market?: Market;
  readonly onChange: (dividends: QuoteOptions['dividends']) => void;
}

interface Entry {
  readonly date: string;
  readonly amount: number;
}

/** The borrow cost is shown to the first expiry past each of these years, and to the last. */
const BORROW_TERMS = [0, 0.24, 0.49, 0.99];

function borrowText(borrow: DividendTable['borrow']): string {
  const shown = new Set([...BORROW_TERMS.flatMap((years) => borrow.find(({ T }) => T > years) ?? []), borrow.at(-1)!]);
  const parts = [...shown].map(
    ({ expiry, T, rate }) => `${percent(rate)} to ${expiry?.slice(0, 10) ?? `${plain(T, 2)} years`}`,
  );
  return `Borrow cost in the forwards: ${parts.join(', ')}.`;
}

/** It applies its date on Enter or on leaving, since a new date may move its row. */
function DateBox({ label, date, onCommit }: { label: string; date: string; onCommit: (date: string) => void }) {
  const commit = (box: HTMLInputElement): void => {
    if (!box.value || !box.validity.valid) box.value = date;
    else if (box.value !== date) onCommit(box.value);
  };
  return (
    <input
      type="date"
      {...DATES}
      aria-label={label}
      defaultValue={date}
      onBlur={({ currentTarget }) => commit(currentTarget)}
      onKeyDown={({ key, currentTarget }) => key === 'Enter' && commit(currentTarget)}
    />
  );
}

/** The cash dividends, implied or given. Correcting one makes the whole list the user's. */
export function Dividends({ given, market, onChange }: Props): ReactElement {
  const [draft, setDraft] = useState<Partial<Entry>>({});
  const table = useMemo(() => market && dividendTable(market), [market]);
  const found = table?.dividends ?? [];
  const entries: Entry[] = given
    ? Object.entries(given).map(([date, amount]) => ({ date, amount }))
    : found.flatMap(({ date, amount }) => (date ? { date, amount } : []));
  entries.sort((a, b) => a.date.localeCompare(b.date));

  function change(changed: readonly Entry[]): void {
    const byDate: Record<string, number> = {};
    for (const { date, amount } of changed) if (amount > 0) byDate[date] = (byDate[date] ?? 0) + amount;
    onChange(byDate);
  }
  function add(changes: Partial<Entry>): void {
    const { date, amount } = { ...draft, ...changes };
    setDraft(date && amount ? {} : { date, amount });
    if (date && amount) change([...entries, { date, amount }]);
  }

  return (
    <div className="dividends">
      <div className="heading">
        <h3>Cash dividends</h3>
        {given ? (
          <button type="button" onClick={() => onChange(undefined)}>
            Take them from the quotes
          </button>
        ) : (
          market?.exercise === 'american' && (
            <small>{found.length > 0 ? 'From the quotes. Correct any that you know.' : 'None found.'}</small>
          )
        )}
      </div>
      <table aria-label="Cash dividends">
        <tbody>
          {entries.map(({ date, amount }, i) => (
            <tr key={date}>
              <td>
                <DateBox
                  label={`Ex-dividend date ${i + 1}`}
                  date={date.slice(0, 10)}
                  onCommit={(moved) => change(entries.with(i, { date: moved, amount }))}
                />
              </td>
              <td>
                <NumberField
                  label={`Dividend of ${date}`}
                  value={amount}
                  min={0}
                  format={(value) => plain(value, 4)}
                  onCommit={(typed) => change(entries.with(i, { date, amount: typed }))}
                />
              </td>
              <td>
                <IconButton
                  icon={X}
                  label={`Remove the dividend of ${date}`}
                  onClick={() => change(entries.toSpliced(i, 1))}
                />
              </td>
            </tr>
          ))}
          <tr key={entries.map(({ date, amount }) => `${date}=${amount}`).join()}>
            <td>
              <input
                type="date"
                {...DATES}
                aria-label="New ex-dividend date"
                defaultValue={draft.date}
                onChange={({ target }) => add({ date: target.validity.valid ? target.value : undefined })}
              />
            </td>
            <td>
              <NumberField
                label="New cash dividend"
                value={draft.amount}
                min={0}
                placeholder="Add"
                onCommit={(amount) => add({ amount })}
                onClear={() => add({ amount: undefined })}
              />
            </td>
          </tr>
        </tbody>
      </table>
      {found.length > 0 && !found[0].date && (
        <small>
          {found.map(({ T, amount }) => `${plain(amount, 3)} in ${Math.round(365 * T)} days`).join(', ')}. Give the
          quote date to correct them.
        </small>
      )}
      {table?.borrow[0] && <small>{borrowText(table.borrow)}</small>}
    </div>
  );
}
