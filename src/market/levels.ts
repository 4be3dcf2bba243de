/** The underlying's past, day by day. */
import { sort } from 'd3-array';
import * as z from 'zod/mini';

export interface DailyLevel {
  /** The exchange's date, as 2025-03-14. */
  readonly date: string;
  readonly close: number;
  /** Options that expire in the morning settle on it. */
  readonly open?: number;
  readonly high?: number;
  readonly low?: number;
  /** Whether it comes from snapshots of the quotes. The close is then the last spot seen, and the high and low are those seen. */
  readonly isSampled?: boolean;
}

/** About eighty years of trading days. */
export const MAX_LEVELS = 20_000;

const price = z.number().check(z.positive());

export const levelsSchema = z
  .array(
    z.object({
      date: z.iso.date(),
      close: price,
      open: z.optional(price),
      high: z.optional(price),
      low: z.optional(price),
      isSampled: z.optional(z.boolean()),
    }),
  )
  .check(z.maxLength(MAX_LEVELS));

/** One level for each day, by rising date. Where two lists have a day, the later list's is kept. */
export function mergeLevels(...lists: (readonly DailyLevel[])[]): DailyLevel[] {
  const byDate = new Map(lists.flat().map((level) => [level.date, level]));
  return sort(byDate.values(), ({ date }) => date);
}
