import * as z from 'zod/mini';
import { MAX_YEARS } from '../market/clock';
import { PARTS, RATIO_RANGE } from './rule';

const ratio = z.number().check(z.minimum(RATIO_RANGE.min), z.maximum(RATIO_RANGE.max));

export const ruleSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('learned'), weights: z.record(z.enum(PARTS), z.number()), moves: z.int() }),
  z.object({ kind: z.literal('ratio'), ratio }),
  z.object({ kind: z.literal('model') }),
]);

export const ruleChoiceSchema = z.union([z.enum(['learned', 'model']), ratio]);

/** As many as there are tenors, and a few to spare. */
const MOST_TARGETS = 10;

export const ratioTargetsSchema = z
  .array(
    z.object({
      T: z.number().check(z.positive(), z.maximum(MAX_YEARS)),
      ratio: z.number(),
      error: z.number().check(z.nonnegative()),
    }),
  )
  .check(z.maxLength(MOST_TARGETS));
