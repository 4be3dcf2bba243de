import { X } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { eventDates, type MarketEvent } from '../../market/events';
import { IconButton } from '../controls/IconButton';
import { counted, percent, shortDate, tenor } from '../format';
import { dateEvent, removeEvent } from '../state/actions';
import { selectEvents } from '../state/selectors';
import { useStore } from '../state/store';
import { DateField } from '../controls/DateField';
import { selectClock, selectMarket } from '../state/snapshot';

function whenOf({ date, days, T }: MarketEvent): string {
  if (date) return shortDate(date);
  return days ? `${shortDate(days[0])} to ${shortDate(days[1])}` : `Before ${tenor(T)}`;
}

/** Earnings and other events, as the quotes price them. It opens by itself where there are any. */
export function Events(): ReactElement {
  const events = useStore(selectEvents);
  const clock = useStore(selectClock);
  const isDated = useStore((state) => !!selectMarket(state).quoteTime && !!selectMarket(state).slices[0]?.expiry);
  const [refusal, setRefusal] = useState<string>();
  const chosen = useStore((state) => state.workspace.clock.events);
  const unseen = chosen.filter(({ date, weight }) => !weight && !events.some((event) => event.date === date));
  const given = eventDates(clock);
  const setDate = (date: string): void => setRefusal(date ? dateEvent(date) : undefined);
  return (
    <details open={events.length > 0} className="events">
      <summary>
        Events <span>{events.length > 0 ? counted(events.length, 'event') : 'none found'}</span>
      </summary>
      {events.map((event) => {
        const { date, days, expiry, T, move, vol, volWithout } = event;
        const isGiven = !!date && given.includes(date);
        return (
          <div key={T} className="event" role="group" aria-label={`Event before ${tenor(T)}`}>
            <div className="form-row">
              <b>
                {whenOf(event)}: <span data-testid="implied-move">±{percent(move, 1)}</span>
              </b>
              {isGiven && (
                <IconButton icon={X} label={`Forget the date ${shortDate(date)}`} onClick={() => removeEvent(date)} />
              )}
            </div>
            <small>
              The {expiry ? shortDate(expiry) : tenor(T)} expiry’s vol in calendar time is {percent(vol, 1)}, and{' '}
              <span data-testid="vol-without">{percent(volWithout, 1)}</span> without it.
            </small>
            {days && days[0] < days[1] && (
              <DateField
                label="Day of the move"
                value={isGiven ? date : ''}
                min={days[0]}
                max={days[1]}
                onChange={(day) => (day || !date ? setDate(day) : removeEvent(date))}
              />
            )}
          </div>
        );
      })}
      {unseen.map(({ date }) => (
        <div key={date} className="form-row">
          <small>{shortDate(date)}: not among these quotes’ events</small>
          <IconButton icon={X} label={`Forget the date ${shortDate(date)}`} onClick={() => removeEvent(date)} />
        </div>
      ))}
      {isDated && <DateField key={given.join()} label="Day of another event" onChange={setDate} />}
      <small className={refusal && 'doubtful'} role={refusal && 'alert'}>
        {refusal ?? 'The move is one standard deviation. For news after the close, give the next trading day.'}
      </small>
    </details>
  );
}
