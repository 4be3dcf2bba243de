/** What the user's corrections to one snapshot of a file mean for its others. */
import type { QuoteOptions } from '../../quotes/options';
import type { Place } from '../../timeline/read';

/** The options that hold on another day: a typed spot, forward or time of day is that of one snapshot only. */
export const onOtherDay = (options: QuoteOptions, date: string | undefined): QuoteOptions => ({
  ...options,
  date,
  snapshot: undefined,
  spot: undefined,
  forward: undefined,
});

export const isSamePlace = (a: Place, b: Place): boolean => a.date === b.date && a.snapshot === b.snapshot;

/** Whether two sets of options read a file's other snapshots alike. */
export function readOthersAlike(a: QuoteOptions, b: QuoteOptions): boolean {
  const [first, second] = [a, b].map((options) => onOtherDay(options, undefined));
  const names = Object.keys({ ...first, ...second }) as (keyof QuoteOptions)[];
  return names.every((name) => JSON.stringify(first[name]) === JSON.stringify(second[name]));
}
