/** Reads all of a file's snapshots in its worker, each with the user's corrections to it. */
import { sum } from 'd3-array';
import { InputError, orInputError } from '../../errors';
import type { QuoteOptions } from '../../quotes/options';
import { openTables } from '../../quotes/read';
import type { Reading } from '../../quotes/reading';
import type { Progress, Sheet } from '../../quotes/table/sheet';
import { findTables } from '../../quotes/table/tables';
import { type Failure, type Place, placesIn, snapshotOf } from '../../timeline/read';
import type { Snapshot } from '../../timeline/snapshot';
import type { Origin } from '../workspace/workspace';
import { isSamePlace, onOtherDay } from './origin';

/** A worker would hand back a copy of the file, so the page adds that. */
export type Source = Omit<Origin, 'file'>;
export type FileSnapshot = Snapshot & { readonly origin: Source };

export interface FileSnapshots {
  readonly snapshots: readonly FileSnapshot[];
  readonly failures: readonly Failure[];
}

export function fileSnapshot(name: string, reading: Reading, place: Place, options: QuoteOptions): FileSnapshot {
  const snapshot = snapshotOf(name, reading);
  const notes = options.columns
    ? [...snapshot.notes, 'Used the column roles that you set for this header.']
    : snapshot.notes;
  // Options in the money are only the unused sides of good strikes.
  const dropped = sum(Object.values({ ...reading.dropped, excluded: 0, 'in-the-money': 0 }));
  return { ...snapshot, notes, origin: { place, options, dropped } };
}

const REPORT_EVERY = 10;

/** `options` hold for the whole file. A snapshot among `corrected` keeps the spot, forward and time that were typed for it. */
export function readAll(
  name: string,
  sheet: Sheet,
  options: QuoteOptions,
  corrected: readonly Source[],
  onProgress: Progress,
): FileSnapshots {
  const tables = findTables(sheet.rows, options);
  const usual = openTables(sheet, tables, onOtherDay(options, undefined));
  const places = placesIn(usual);
  const snapshots: FileSnapshot[] = [];
  const failures: Failure[] = [];
  for (const [i, place] of places.entries()) {
    const typed = corrected.find((source) => isSamePlace(source.place, place))?.options ?? {};
    const { spot, forward } = typed;
    const own = { ...options, date: typed.date || place.date, snapshot: place.snapshot, spot, forward };
    const reading = orInputError(() =>
      (spot || forward ? openTables(sheet, tables, own) : usual).readDay(own.date, own.snapshot),
    );
    if (reading instanceof InputError) failures.push({ name, ...place, problem: reading.message });
    else snapshots.push(fileSnapshot(name, reading, place, own));
    if (i % REPORT_EVERY === 0) onProgress(i / places.length);
  }
  return { snapshots, failures };
}
