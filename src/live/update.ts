/** What a live source delivers: updates, each of which is the whole market, and faults. */
import { DAY_MINUTES, DAY_MS } from '../market/days';
import { type InputError, orInputError } from '../errors';
import type { OpenedQuotes, Reading } from '../quotes/reading';
import { snapshotOf } from '../timeline/read';
import type { Snapshot } from '../timeline/snapshot';

/** Its name is that of the file, the address or the sample. */
export interface Update extends Snapshot {
  /** When these quotes were written or arrived, in milliseconds since 1970. */
  readonly receivedAt: number;
}

/** The source has nothing good to give for now. Its last update stands. */
export interface Fault {
  readonly fault: InputError;
  /** How long it will be before the source is asked again, where it waits longer than usual. */
  readonly retryMs?: number;
}

export type Delivery = Update | Fault;

export const isFault = (delivery: Delivery): delivery is Fault => 'fault' in delivery;

/** Seconds. A quote leaves when it is this much older than the newest. */
export const DEFAULT_MAX_AGE = 15 * 60;

/** Whether the quotes have a date but no time, so that the reader took a close which is still to come. */
function awaitsClose({ quotes, surface }: Reading, now: number): boolean {
  const untilClose = Date.parse(surface.quoteTime ?? '') - now;
  return untilClose > 0 && untilClose < DAY_MS && quotes.every(({ recency }) => recency % DAY_MINUTES === 0);
}

const TIMED_ON_ARRIVAL = 'The quotes give no time of their own: took the time at which they arrived.';

/** Reads live quotes. Those that need a quote time and give none are of the moment at which they arrived. */
export function readLive({ readDay }: OpenedQuotes, date: string | undefined, receivedAt: number): Reading {
  if (date) return readDay(date);
  const own = orInputError(() => readDay(undefined));
  const isUntimed = own instanceof Error ? own.code === 'no-quote-date' : awaitsClose(own, receivedAt);
  if (isUntimed) {
    const timed = readDay(new Date(receivedAt).toISOString());
    return { ...timed, assumptions: [...timed.assumptions, TIMED_ON_ARRIVAL] };
  }
  if (own instanceof Error) throw own;
  return own;
}

export const updateOf = (name: string, reading: Reading, receivedAt: number): Update => ({
  ...snapshotOf(name, reading),
  receivedAt,
});
