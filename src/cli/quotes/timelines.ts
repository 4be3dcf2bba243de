/** Quote files as timelines, for the commands that take many days. */
import { group } from 'd3-array';
import { InputError } from '../../errors';
import { optionsForVix } from '../../quotes/vix';
import { timelinesOf } from '../../timeline/add';
import { type Failure, placesIn, type ReadSnapshots, readSnapshots } from '../../timeline/read';
import { dayOf, type Snapshot } from '../../timeline/snapshot';
import type { Timeline } from '../../timeline/timeline';
import { oneDayFlag } from './each-market';
import { openQuoteFile, type QuoteFlags } from './quote-options';

/** Every snapshot of a file, or those that `--date` and `--snapshot` pick. A file that cannot be opened is one failure. */
export async function snapshotsOf(file: string, flags: QuoteFlags): Promise<ReadSnapshots> {
  try {
    const opened = await openQuoteFile(file, flags);
    const { date, snapshot } = flags;
    const places = placesIn(opened).filter((place) => !date || place.date === date);
    const picked = places.filter((place) => !snapshot || place.snapshot === snapshot);
    return readSnapshots(file, opened, picked.length > 0 ? picked : [{ date, snapshot }]);
  } catch (error) {
    if (error instanceof InputError) return { snapshots: [], failures: [{ name: file, problem: error.message }] };
    throw error;
  }
}

/** Says each thing once for a file on standard error, however many of its snapshots it concerns and whatever its figures. */
export function summarise<S extends Snapshot>(
  snapshots: readonly S[],
  remarksOf: (snapshot: S) => readonly string[],
): void {
  const remarks = snapshots.flatMap((snapshot) => remarksOf(snapshot).map((text) => ({ snapshot, text })));
  const groups = group(remarks, ({ snapshot, text }) => `${snapshot.name} ${text.replace(/-?\d[\d.,]*/g, '')}`);
  for (const [{ snapshot, text }, ...others] of groups.values()) {
    const more = others.length > 0 ? ` (and the like on ${others.length} more days)` : '';
    console.error(`${[snapshot.name, dayOf(snapshot)].filter(Boolean).join(', ')}: ${text}${more}`);
  }
}

/** One timeline for each underlying in the files, with the VIX's quotes from among them or from `--vix`. */
export async function loadTimelines(
  files: readonly string[],
  flags: QuoteFlags & { vix?: string },
): Promise<{ timelines: Timeline[]; failures: Failure[] }> {
  const read: ReadSnapshots[] = [];
  for (const file of files) read.push(await snapshotsOf(file, flags));
  const count = read.flatMap(({ snapshots, failures }) => [...snapshots, ...failures]).length;
  const flag = oneDayFlag(flags);
  if (flag && count > 1) {
    const remedy = 'leave it out, or give one file and pick its day with --date';
    throw new InputError('bad-option', `${flag} holds for one day, and there are ${count}: ${remedy}`);
  }
  if (flags.vix) read.push(await snapshotsOf(flags.vix, optionsForVix(flags)));
  const snapshots = read.flatMap((each) => each.snapshots);
  summarise(snapshots, ({ notes }) => notes);
  return { timelines: timelinesOf(snapshots), failures: read.flatMap(({ failures }) => failures) };
}
