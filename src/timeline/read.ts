/** Every snapshot of a quote file. One that cannot be read is listed with the reason, and the rest go on. */
import { range } from 'd3-array';
import { InputError, orInputError } from '../errors';
import { describeDropped, type OpenedQuotes, type Reading } from '../quotes/reading';
import type { NamedQuotes, Snapshot } from './snapshot';

/** Where a snapshot lies in its file, as the reader's options of these names take it. */
export interface Place {
  /** Absent where the file has no dates. */
  readonly date?: string;
  /** Its number among that day's snapshots, from 1. */
  readonly snapshot: number;
}

/** A snapshot, or a whole file, that could not be used. */
export interface Failure extends Partial<Place> {
  readonly name: string;
  readonly problem: string;
}

/** All of a file's snapshots, in order of time. */
export function placesIn({ days, snapshotCount }: OpenedQuotes): Place[] {
  return (days.length > 0 ? days : [undefined]).flatMap((date) =>
    range(snapshotCount(date)).map((i) => ({ date, snapshot: i + 1 })),
  );
}

/** Quotes that the file itself excludes are kept as exclusions, so that the user can restore them. */
function namedQuotes(name: string, { surface, whole }: Pick<Reading, 'surface' | 'whole'>): NamedQuotes {
  return whole
    ? { name, market: whole.surface, excluded: whole.excluded, notes: [] }
    : { name, market: surface, notes: [] };
}

export function snapshotOf(file: string, reading: Reading): Snapshot {
  const { member, assumptions, vix, wholeVix } = reading;
  const { excluded, ...dropped } = reading.dropped;
  const name = member ? `${file}/${member}` : file;
  const summary = describeDropped(dropped);
  const inconsistent = reading.quotes
    .filter((quote) => quote.dropped === 'arbitrage')
    .map(({ series, side, strike, bid, ask }) => ({ T: series!.T, side: side!, strike, bid, ask }));
  return {
    ...namedQuotes(name, reading),
    ...(inconsistent.length > 0 && { inconsistent }),
    notes: [
      ...assumptions,
      ...(summary ? [`Dropped ${summary}.`] : []),
      ...(excluded ? [`Quotes that the file excludes: ${excluded}.`] : []),
    ],
    ...(vix && { vix: namedQuotes(name, { surface: vix, whole: wholeVix }) }),
  };
}

export interface ReadSnapshots<S extends Snapshot = Snapshot> {
  readonly snapshots: readonly S[];
  readonly failures: readonly Failure[];
}

/** Reads the snapshots at these places, or all. `name` is the file's. */
export function readSnapshots(
  name: string,
  opened: OpenedQuotes,
  places: readonly Partial<Place>[] = placesIn(opened),
): ReadSnapshots {
  const snapshots: Snapshot[] = [];
  const failures: Failure[] = [];
  for (const place of places) {
    const reading = orInputError(() => opened.readDay(place.date, place.snapshot));
    if (reading instanceof InputError) failures.push({ name, ...place, problem: reading.message });
    else snapshots.push(snapshotOf(name, reading));
  }
  return { snapshots, failures };
}
