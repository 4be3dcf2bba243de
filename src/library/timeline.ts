/** The library's functions that take many snapshots of one underlying. */
import * as z from 'zod/mini';
import { InputError } from '../errors';
import { openQuotes, type QuoteOptions } from '../quotes/read';
import { timelinesOf } from '../timeline/add';
import { changesBetween as coreChangesBetween } from '../timeline/changes';
import { fitTimeline as coreFitTimeline } from '../timeline/fit';
import { type Failure, readSnapshots } from '../timeline/read';
import { quotesInUse as coreQuotesInUse } from '../timeline/snapshot';
import type { Timeline } from '../timeline/timeline';
import { isoTime, marks, network, text } from './arguments';
import { by, type Check, checked, checkedAsync, each, fields, optional } from './checked';
import { quoteFile, quoteOptions, timelineOptions } from './options';
import { surface } from './quotes';

export interface QuoteSource {
  readonly name: string;
  /** The file's text or bytes, as `readQuotes` takes them. */
  readonly content: string | Uint8Array;
  readonly options?: QuoteOptions;
}

/** Every snapshot of these files in order of time, with the VIX's joined to the index's, and those that could not be read. */
async function readFiles(files: readonly QuoteSource[]): Promise<{ timeline: Timeline; failures: Failure[] }> {
  const read = [];
  for (const { name, content, options = {} } of files) {
    const { date, snapshot } = options;
    const places = date || snapshot ? [{ date, snapshot }] : undefined;
    read.push(readSnapshots(name, await openQuotes(content, options), places));
  }
  const [timeline = [], other] = timelinesOf(read.flatMap(({ snapshots }) => snapshots));
  if (other) {
    const message = `${timeline[0].name} and ${other[0].name} are of different underlyings, and a timeline holds one`;
    throw new InputError('which-underlying', message);
  }
  return { timeline, failures: read.flatMap(({ failures }) => failures) };
}

/** A snapshot's time gives it its place, so it must be readable. */
const timed: Check = (value, name) => fields({ quoteTime: optional(isoTime) })(surface(value, name), name);

const namedQuotes = {
  market: timed,
  excluded: by(z.optional(z.array(z.array(z.number())))),
  excludedExpiries: by(z.optional(z.array(z.int()))),
};
export const snapshot = fields({ ...namedQuotes, vix: optional(fields(namedQuotes)) });
const markedDay = fields({ market: surface, marks });

export const readTimeline = checkedAsync(readFiles, {
  files: each(fields({ name: text, content: quoteFile, options: quoteOptions })),
});
export const fitTimeline = checkedAsync(coreFitTimeline, {
  networks: fields({ model: network, shape: network }),
  timeline: each(snapshot),
  options: timelineOptions,
});
export const quotesInUse = checked(coreQuotesInUse, { snapshot });
export const changesBetween = checkedAsync(coreChangesBetween, { before: markedDay, after: markedDay });
