/** Sorts a file's rows by the trading day of their quotes. */
import { group, sort } from 'd3-array';
import { DAY_MINUTES, isoDate, parseIso, type Stamp } from '../../market/days';
import { parseTime } from '../cells/dates';
import { UnclearError } from '../errors';
import { formatInstant, localDay, quoteInstant, stampInstant } from '../../market/instants';
import type { Exchange } from '../../market/exchanges';
import { cellOf } from '../table/layout';
import type { QuoteFile } from '../table/file';
import type { Section } from '../table/tables';
import type { Facts } from '../table/titles';

/** Consecutive rows with one stamp. */
export interface Run {
  readonly section: Section;
  readonly facts: Facts;
  readonly rows: number[];
  /** Absent where the file has no quote date, or these rows' cannot be read. */
  readonly stamp?: Stamp;
}

/** The runs of each ISO date, rising. A file with no dates has the one key ''. */
export type Days = ReadonlyMap<string, readonly Run[]>;

export function recencyOf(stamp: Stamp | undefined): number {
  return stamp ? stamp.day * DAY_MINUTES + (stamp.minute ?? 0) : 0;
}

function runsIn({ sheet, conventions }: QuoteFile, section: Section, facts: Facts): Run[] {
  const { legs, headings } = section.layout;
  const [leg] = legs;
  // Cboe's DataShop puts the time of its snapshot in the headings: bid_1545.
  const snapshot = parseTime(
    /[a-z][_ ]?([01]\d)([0-5]\d)$/i
      .exec(headings[leg.columns.bid ?? -1] ?? '')
      ?.slice(1)
      .join(':') ?? '',
  );
  const isUtc = [leg.columns.date, leg.columns.time].some((column) => /utc|gmt/i.test(headings[column ?? -1] ?? ''));
  const runs: Run[] = [];
  let [lastDate, lastTime] = ['', ''];
  for (const at of section.rows) {
    const date = cellOf(sheet.rows[at], leg, 'date');
    const time = cellOf(sheet.rows[at], leg, 'time');
    if (runs.length === 0 || date !== lastDate || time !== lastTime) {
      const stamp = 'date' in leg.columns ? conventions.date(date, 'date') : facts.stamp;
      const timed = stamp && !stamp.minute ? { ...stamp, ...(parseTime(time) ?? snapshot) } : stamp;
      runs.push({ section, facts, rows: [], stamp: timed && isUtc ? { ...timed, zone: timed.zone ?? 0 } : timed });
      [lastDate, lastTime] = [date, time];
    }
    runs[runs.length - 1].rows.push(at);
  }
  return runs;
}

export function sortByDay(file: QuoteFile, exchange: Exchange): Days {
  const written = file.tables.sections.flatMap((section, i) => runsIn(file, section, file.facts[i]));
  // Midnight is how programs write a plain date. It is a real time among other times, and where trading never stops.
  const isTimed = exchange.closed === 'never' || written.some(({ stamp }) => stamp?.minute);
  const runs = isTimed ? written : written.map((run) => ({ ...run, stamp: run.stamp && { day: run.stamp.day } }));
  const known = new Map<string, string>();
  const dayOf = (stamp: Stamp) => {
    const key = `${stamp.day} ${Math.floor(stamp.minute ?? -1)} ${stamp.zone}`;
    if (!known.has(key)) known.set(key, isoDate(localDay(quoteInstant(stamp, exchange), exchange)));
    return known.get(key)!;
  };
  // A row with no readable date is counted, as dropped, in its neighbour's day.
  let stamp = runs.find((run) => run.stamp)?.stamp;
  const days = group(runs, (run) => {
    stamp = run.stamp ?? stamp;
    return stamp ? dayOf(stamp) : '';
  });
  return new Map([...days].sort(([a], [b]) => (a < b ? -1 : 1)));
}

export interface ChosenDay {
  readonly runs: readonly Run[];
  /** The quote time, where it is known. */
  readonly instant?: number;
  /** Rows stamped after this are used only where the contract has no earlier one. */
  readonly cutoff: number;
  readonly assumptions: string[];
}

export interface NamedDay {
  /** Its key among the file's days. */
  readonly name: string;
  /** The date or time that the user gave, and whether the file is of another day. */
  readonly given?: Stamp;
  readonly isOverridden: boolean;
  readonly assumptions: readonly string[];
}

/** The day that `date` names, or the latest. */
export function chooseDay(days: Days, exchange: Exchange, date: string | undefined): NamedDay {
  const names = [...days.keys()];
  const given = date === undefined ? undefined : parseIso(date);
  const asked = given && isoDate(localDay(quoteInstant(given, exchange), exchange));
  const candidates = given ? [isoDate(given.day), asked!] : names.slice(-1);
  const name = names.length === 1 ? names[0] : candidates.find((day) => days.has(day));
  if (name === undefined) {
    const message = `The file has no quotes of ${candidates[0]}. It holds ${names.length} days from ${names[0]} to ${names.at(-1)}.`;
    throw new UnclearError('no-such-day', message, 'date', names);
  }

  const isOverridden = !candidates.includes(name);
  const assumptions =
    names.length > 1 && !given ? [`Read the latest of the file's ${names.length} days, ${name}.`] : [];
  if (name && isOverridden) assumptions.push(`The file is dated ${name}: used the given date instead.`);
  return { name, given, isOverridden, assumptions };
}

/** The number, from 1, of the snapshot that is wanted, or of the last that began by the given time, or of the last. */
export function chooseSnapshot(snapshots: readonly (readonly Run[])[], given?: Stamp, wanted?: number): number {
  if (wanted && wanted > snapshots.length) {
    const message = `There is no snapshot number ${wanted}: the last is number ${snapshots.length}.`;
    throw new UnclearError('no-such-snapshot', message, 'snapshot');
  }
  const cutoff = given?.minute === undefined ? Infinity : recencyOf(given);
  const begun = snapshots.filter((runs) => runs.some(({ stamp }) => recencyOf(stamp) <= cutoff));
  return wanted ?? Math.max(1, begun.length);
}

/** The time of a snapshot's runs: the one given, or that of the latest run that `isOwn`, if any is. */
export function timeOfRuns(
  runs: readonly Run[],
  { given, isOverridden, ...day }: NamedDay,
  exchange: Exchange,
  isOwn: (run: Run) => boolean,
): ChosenDay {
  const assumptions = [...day.assumptions];
  if (given?.minute !== undefined)
    return { runs, assumptions, instant: stampInstant(given, exchange), cutoff: recencyOf(given) };

  const latestFirst = sort(runs, (run) => -recencyOf(run.stamp));
  const own = (latestFirst.find(isOwn) ?? latestFirst[0])?.stamp;
  const stamp = isOverridden ? given : own;
  if (!stamp) return { runs, assumptions, cutoff: Infinity };
  const instant = quoteInstant(stamp, exchange);
  const close = formatInstant(instant, exchange);
  if (stamp.minute === undefined)
    assumptions.push(`No time of day is given for ${isoDate(stamp.day)}: took the close, ${close}.`);
  else if (instant !== stampInstant(stamp, exchange)) {
    const stamped = formatInstant(stampInstant(stamp, exchange), exchange);
    assumptions.push(`The file is stamped ${stamped}, when the exchange was shut: took the last close, ${close}.`);
  } else if (stamp.zone === undefined)
    assumptions.push(`The quote time names no time zone: took ${exchange.zone}, ${close}.`);
  return { runs, assumptions, instant, cutoff: Infinity };
}
