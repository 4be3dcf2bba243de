import * as z from 'zod/mini';

export const MAX_POSITIONS = 20_000;

const item = z.union([z.string(), z.number()]);

/** The shape of a list of positions. What their fields hold is judged row by row, when they are valued. */
export const positionsSchema = z
  .array(z.record(z.string(), z.optional(z.union([item, z.array(item)]))))
  .check(z.maxLength(MAX_POSITIONS));
