/** Formats 1 and 2, which held one market and an outline of the one that was open before. Format 1 lacks only optional fields. */
import * as z from 'zod/mini';
import type { Clock, ClockChoice } from '../../../market/clock';
import { sizedClock } from '../../../market/events';
import type { Market } from '../../../market/surface';
import type { Marks } from '../../../marks/marks';
import { quotedRanges } from '../../../surface/quoted';
import { quotesInUse } from '../../../timeline/snapshot';
import { inOrder } from '../../../timeline/timeline';
import { inputsOfFit } from '../fits';
import { hasLimits, withSnapshot, type WorkSnapshot, type Workspace } from '../workspace';
import { clockSchema, fit, market, marks, settingSchema } from './parts';
import { exclusions, hasListForEachExpiry, locksAreParameters, NO_LIST, settings } from './schema';

const shape = z
  .object({
    market: z.object({
      name: z.string(),
      surface: market,
      notes: z.array(z.string()),
      generated: z.boolean(),
      vix: z.optional(z.object({ name: z.string(), surface: market })),
    }),
    ...exclusions,
    clock: clockSchema,
    fit: z.optional(fit),
    marks: z.optional(marks),
    previous: z.optional(z.object({ name: z.string(), market, marks, vix: z.optional(market) })),
    previousFit: z.optional(settingSchema),
    ...settings,
  })
  .check(
    z.refine(({ market, excluded }) => hasListForEachExpiry({ market: market.surface, excluded }), NO_LIST),
    locksAreParameters,
  );

const VIX_NOTE = 'VIX: ';
const OUTLINE_NOTE =
  'Only the marks and the outermost quotes of this day were saved. Drop its file again for the rest.';

const restingOn = (made: Marks, quotes: Market): Marks => ({ ...made, quoted: quotedRanges(quotes) });

/** An event whose weight is the very one that the quotes give was sized by them, and will be by each day's own. */
function choiceOf({ trading, weekendWeight, events }: Clock, quotes: Market): ClockChoice {
  const dated = { trading, weekendWeight, events: events.map(({ date }) => ({ date })) };
  const sized = sizedClock(quotes, dated).events;
  const isSized = ({ date, weight }: Clock['events'][number]): boolean =>
    sized.some((event) => event.date === date && event.weight === weight);
  return { ...dated, events: events.map((event) => (isSized(event) ? { date: event.date } : event)) };
}

function migrated(old: z.infer<typeof shape>): Workspace {
  const { market: named, excluded, excludedExpiries, clock, fit, marks, previous, previousFit, ...rest } = old;
  const { name, surface, notes, vix, generated } = named;
  const vixNotes = vix ? notes.filter((note) => note.startsWith(VIX_NOTE)) : [];
  const quotes = quotesInUse({ market: surface, excluded, excludedExpiries });
  const open: WorkSnapshot = {
    name,
    market: surface,
    notes: notes.filter((note) => !vixNotes.includes(note)),
    excluded,
    excludedExpiries,
    vix: vix && { name: vix.name, market: vix.surface, notes: vixNotes.map((note) => note.slice(VIX_NOTE.length)) },
    quoteDate: clock.quoteDate,
    // These formats cut the marks to the fit's limits, so they are made anew where there are any.
    marks: marks && !hasLimits(old.range) ? restingOn(marks, quotes) : undefined,
    fit,
  };
  const outline: WorkSnapshot | undefined = previous && {
    name: previous.name,
    market: previous.market,
    notes: [OUTLINE_NOTE],
    vix: previous.vix && { name: previous.name, market: previous.vix, notes: [] },
    marks: restingOn(previous.marks, previous.market),
    setting: previousFit,
    isOutline: true,
  };
  const timeline = inOrder(outline ? [outline, open] : [open]);
  const workspace = { ...rest, timeline, open: timeline.indexOf(open), generated, clock: choiceOf(clock, quotes) };
  if (!fit || old.fitStatus !== 'current') return workspace;
  const inputs = inputsOfFit(workspace, workspace.open, fit);
  return withSnapshot(workspace, { fit: { ...fit, anchorTo: fit.anchoring && old.anchorTo, inputs } });
}

export const version2Schema: z.ZodMiniType<Workspace> = z.pipe(shape, z.transform(migrated));
