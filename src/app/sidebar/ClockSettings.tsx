import { X } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { type Clock, type ClockChoice, clockStart, DAY_WEIGHTS } from '../../market/clock';
import { Segmented } from '../controls/choices';
import { DateField, DATES } from '../controls/DateField';
import { Fold } from '../controls/Fold';
import { IconButton } from '../controls/IconButton';
import { NumberField } from '../controls/NumberField';
import { shortDate } from '../format';
import { removeEvent, setClock, setQuoteDate, weighDay } from '../state/actions';
import { useStore } from '../state/store';
import { selectClock, selectMarket } from '../state/snapshot';

const NEW_EVENT_WEIGHT = 3;

export function ClockSettings(): ReactElement {
  const clock = useStore((state) => state.workspace.clock);
  const own = useStore(selectClock);
  const market = useStore(selectMarket);
  const running = clockStart(market, own) !== undefined;
  return (
    <Fold
      name="showsClock"
      title="Clock"
      state={running ? 'trading time' : clock.trading ? 'calendar time, for want of a date' : 'calendar time'}
    >
      <Segmented
        label="Clock"
        value={clock.trading ? 'trading' : 'calendar'}
        choices={{ calendar: 'Calendar time', trading: 'Trading time' }}
        onChange={(choice) => setClock({ trading: choice === 'trading' })}
      />
      {clock.trading && !market.quoteTime && (
        <DateField
          label="Date of these quotes"
          value={own.quoteDate}
          onChange={(date) => setQuoteDate(date || undefined)}
        />
      )}
      {clock.trading && <DayWeights choice={clock} sized={own} />}
    </Fold>
  );
}

function DayWeights({ choice: { weekendWeight, events }, sized }: { choice: ClockChoice; sized: Clock }): ReactElement {
  const [newDate, setNewDate] = useState({ value: '', valid: false });
  const [refusal, setRefusal] = useState<string>();
  return (
    <>
      <div className="form-row">
        <span>A weekend day counts as</span>
        <NumberField
          label="Weekend weight"
          value={weekendWeight}
          {...DAY_WEIGHTS}
          onCommit={(weekendWeight) => setClock({ weekendWeight })}
        />
      </div>
      {events.map(({ date, weight }) => (
        <div className="form-row" key={date}>
          <span>{shortDate(date)} counts as</span>
          <IconButton icon={X} label={`Remove ${shortDate(date)}`} onClick={() => removeEvent(date)} />
          <NumberField
            label={`Weight of ${shortDate(date)}`}
            value={weight ?? sized.events.find((event) => event.date === date)?.weight}
            {...DAY_WEIGHTS}
            onCommit={(typed) => weighDay(date, typed)}
          />
        </div>
      ))}
      <div className="form-row">
        <input
          type="date"
          aria-label="Event date"
          {...DATES}
          required
          value={newDate.value}
          onChange={({ target }) => setNewDate({ value: target.value, valid: target.validity.valid })}
        />
        <button
          type="button"
          disabled={!newDate.valid}
          onClick={() => setRefusal(weighDay(newDate.value, NEW_EVENT_WEIGHT))}
        >
          Add event
        </button>
      </div>
      {refusal && (
        <small className="doubtful" role="alert">
          {refusal}
        </small>
      )}
      <small>
        An ordinary weekday counts as 1, and a known exchange holiday as a weekend day. Give an event more. Vols are
        shown on this clock.
      </small>
    </>
  );
}
