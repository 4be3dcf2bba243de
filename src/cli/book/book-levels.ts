/** The past of a book: the spots of the earlier days in its quote files, and any table of daily levels. */
import type { Position } from '../../book/position';
import { readLevels } from '../../book/read/levels';
import { entriesOf, missingDatesOf } from '../../book/trades/holdings';
import { InputError, orInputError } from '../../errors';
import { type DailyLevel, mergeLevels } from '../../market/levels';
import type { Reading } from '../../quotes/reading';
import { seenLevels } from '../../timeline/timeline';
import { fileError } from '../quotes/quote-options';
import { readBytes } from '../read-text';

const levelsOf = ({ surface }: Reading): DailyLevel[] => seenLevels([{ name: '', market: surface, notes: [] }]);

/** `readings` end with the day that is valued. Reading a day is slow, so only those that some position lacks are read. */
export async function levelsFor(
  positions: readonly Position[],
  readings: readonly Reading[],
  file?: string,
): Promise<DailyLevel[]> {
  const given = file
    ? await readLevels(await readBytes(file)).catch((error) => Promise.reject(fileError(file, error)))
    : [];
  const seen = readings.flatMap(levelsOf);
  const unread = new Map(readings.flatMap((reading) => reading.days.map((day) => [day, reading] as const)));
  // A day that has been read can show that others are needed, as a trade's first day does.
  for (;;) {
    const levels = mergeLevels(seen, given);
    const days = missingDatesOf(entriesOf(positions, readings.at(-1)!.surface, levels)).filter((day) =>
      unread.has(day),
    );
    if (days.length === 0) return levels;
    for (const day of days) {
      const reading = orInputError(() => unread.get(day)!.readDay(day));
      unread.delete(day);
      if (!(reading instanceof InputError)) seen.push(...levelsOf(reading));
    }
  }
}
