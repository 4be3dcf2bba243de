/** What the Book tab asks of a worker. */
import { type EarlierDay, explainProfit } from '../../book/explain';
import { bookProfits } from '../../book/ladder';
import { repriceMarks } from '../../book/leverage';
import { modelRisk } from '../../book/model-risk';
import type { Position } from '../../book/position';
import { type Pricing, worldOf } from '../../book/pricing';
import { suggestHedge } from '../../book/risks/hedge';
import { unitRisks } from '../../book/risks/unit-risks';
import type { Shock } from '../../book/valuation/shocks';
import { valuesUnder } from '../../book/valuation/values';
import type { DailyLevel } from '../../market/levels';
import type { Market } from '../../market/surface';
import { markEachExpiry } from '../../marks/each-expiry';
import type { Marks } from '../../marks/marks';
import { marksOnClock, marksSurface } from '../../marks/surface';
import type { Setting } from '../../models/setting';
import type { Unit } from '../../products/unit';
import type { MarkedDay } from '../../timeline/changes';
import type { Source } from '../engine/source';

/** The positions with their past. */
export interface Held {
  readonly positions: readonly Position[];
  readonly levels: readonly DailyLevel[];
}

/** An `EarlierDay` as plain data. Its setting is of the same model as the book's. */
export interface EarlierInputs extends Pick<EarlierDay, 'market' | 'clock' | 'setting'> {
  readonly marks: Marks;
  readonly vix?: Market;
}

/** A `Pricing` as plain data. */
export interface BookInputs extends Omit<Pricing, 'surface' | 'network' | 'vix' | 'levels'> {
  readonly marks: Source;
  readonly vix?: MarkedDay;
}

/** The result so far, and the share of the work that is done. */
export interface Partly<T> {
  readonly value: T;
  readonly done: number;
}

interface Context {
  readonly pricing: Pricing;
  readonly signal: AbortSignal;
  report(progress: Partly<unknown>): void;
}

const optionsOf = ({ signal, report }: Context) => ({
  signal,
  onProgress: (value: unknown, done: number) => report({ value, done }),
});

const earlierDayOf = ({ marks, vix, ...day }: EarlierInputs): EarlierDay => ({
  ...day,
  surface: marksSurface(marksOnClock(marks, !!day.clock)),
  vix: vix && { market: vix, surface: marksSurface(markEachExpiry(vix)) },
});

const JOBS = {
  risks: (context: Context, units: readonly Unit[]) => unitRisks(context.pricing, units, optionsOf(context)),
  price: async ({ pricing, signal }: Context, unit: Unit) =>
    (await valuesUnder(worldOf(pricing), [{ unit, shocks: [{}] }], { signal }))[0],
  profits: (
    { pricing, signal }: Context,
    { positions, levels }: Held,
    shocks: readonly Shock[],
    volsFollow?: boolean,
  ) => bookProfits({ ...pricing, levels }, positions, shocks, { signal, volsFollow }),
  explain: ({ pricing, signal }: Context, earlier: EarlierInputs, { positions, levels }: Held) =>
    explainProfit({ ...pricing, levels }, earlierDayOf(earlier), positions, { signal }),
  modelRisk: (context: Context, settings: readonly Setting[], { positions, levels }: Held) =>
    modelRisk({ ...context.pricing, levels }, settings, positions, optionsOf(context)),
  hedge: ({ pricing }: Context, book: Parameters<typeof suggestHedge>[1]) => suggestHedge(pricing, book),
  repricing: ({ pricing, signal }: Context) => repriceMarks(pricing, { signal }),
};

export type BookJobName = keyof typeof JOBS;
export type BookResult<Name extends BookJobName> = Awaited<ReturnType<(typeof JOBS)[Name]>>;

export interface AnyBookRequest {
  readonly name: BookJobName;
  readonly inputs: BookInputs;
  readonly args: readonly unknown[];
}

export interface BookRequest<Name extends BookJobName> extends AnyBookRequest {
  readonly name: Name;
  readonly args: Parameters<(typeof JOBS)[Name]> extends [Context, ...infer Rest] ? Rest : never;
}

export const runBookJob = ({ name, args }: AnyBookRequest, context: Context): Promise<unknown> =>
  Reflect.apply(JOBS[name], undefined, [context, ...args]);
