import * as z from 'zod/mini';
import { PARTS, RATIO_RANGE } from './rule';

const ratio = z.number().check(z.minimum(RATIO_RANGE.min), z.maximum(RATIO_RANGE.max));

export const ruleSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('learned'), weights: z.record(z.enum(PARTS), z.number()), moves: z.int() }),
  z.object({ kind: z.literal('ratio'), ratio }),
  z.object({ kind: z.literal('model') }),
]);

export const ruleChoiceSchema = z.union([z.enum(['learned', 'model']), ratio]);
