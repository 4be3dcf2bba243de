/** The shape of a stored workspace, in format 3. Saved files and browser storage are both checked against it. */
import * as z from 'zod/mini';
import { positionsSchema } from '../../../book/schema';
import { MAX_VIX_WEIGHT } from '../../../calibration/types';
import { ratioTargetsSchema, ruleChoiceSchema } from '../../../dynamics/schema';
import { levelsSchema } from '../../../market/levels';
import { parametersOf, type Setting } from '../../../models/setting';
import { dayWeight } from '../../../pricing/clock-schema';
import type { NamedQuotes } from '../../../timeline/snapshot';
import type { Workspace } from '../workspace';
import { anchorChoice, fit, market, marks, method, notNegative, pin, positive, settingSchema } from './parts';

export const exclusions = {
  excluded: z.optional(z.array(z.array(positive))),
  excludedExpiries: z.optional(z.array(z.int().check(z.nonnegative()))),
};

const namedQuotes = { name: z.string(), market, notes: z.array(z.string()), ...exclusions };

export const hasListForEachExpiry = ({ market, excluded }: Pick<NamedQuotes, 'market' | 'excluded'>): boolean =>
  !excluded || excluded.length === market.slices.length;
export const NO_LIST = 'one exclusion list for each expiry is needed';

const snapshot = z
  .object({
    ...namedQuotes,
    vix: z.optional(z.object(namedQuotes).check(z.refine(hasListForEachExpiry, NO_LIST))),
    inconsistent: z.optional(
      z.array(
        z.object({ T: positive, side: z.enum(['call', 'put']), strike: positive, bid: z.number(), ask: z.number() }),
      ),
    ),
    quoteDate: z.optional(z.iso.date()),
    marks: z.optional(marks),
    fit: z.optional(fit),
    setting: z.optional(settingSchema),
    isOutline: z.optional(z.boolean()),
  })
  .check(z.refine(hasListForEachExpiry, NO_LIST));

const limit = z.optional(notNegative);

/** The fields that every format has. */
export const settings = {
  range: z.object({ minDays: limit, maxDays: limit, minMoneyness: limit, maxMoneyness: limit, maxDeviations: limit }),
  method,
  locks: z.array(z.string()),
  setting: settingSchema,
  fitStatus: z.enum(['current', 'due', 'outdated']),
  anchorTo: z.optional(anchorChoice),
  pinned: z.optional(pin),
  source: z.optional(z.enum(['marks', 'model'])),
  carryMarks: z.optional(z.boolean()),
  book: z.optional(positionsSchema),
  vixWeight: z.optional(notNegative.check(z.maximum(MAX_VIX_WEIGHT))),
  mixing: z.optional(notNegative.check(z.maximum(1))),
};

export const locksAreParameters = z.refine<{ locks: string[]; setting: Setting }>(
  ({ locks, setting }) => locks.every((lock) => parametersOf(setting).some(({ name }) => name === lock)),
  'a lock names no parameter',
);

export const workspaceSchema: z.ZodMiniType<Workspace> = z
  .object({
    timeline: z.array(snapshot),
    open: z.int().check(z.nonnegative()),
    generated: z.boolean(),
    clock: z.object({
      trading: z.boolean(),
      weekendWeight: dayWeight,
      events: z.array(z.object({ date: z.iso.date(), weight: z.optional(dayWeight) })),
    }),
    levels: z.optional(levelsSchema),
    dynamics: z.optional(ruleChoiceSchema),
    heldRatios: z.optional(z.object({ since: z.number(), targets: ratioTargetsSchema })),
    ...settings,
  })
  .check(
    z.refine(({ timeline, open }) => open < timeline.length, 'the open snapshot is not in the timeline'),
    locksAreParameters,
  );
