/** What the Book tab asks of a worker. */
import { exoticRisks } from '../../book/exotics';
import { repriceMarks } from '../../book/leverage';
import { type ListedOption, listedRisks } from '../../book/listed';
import { modelRisk } from '../../book/model-risk';
import type { Position } from '../../book/position';
import { deskOf, type Pricing } from '../../book/pricing';
import { bookProfits, explainProfit } from '../../book/scenarios';
import { type VixContract, vixRisks } from '../../book/vix';
import type { Shock } from '../../book/world';
import type { MarkedDay } from '../../history/changes';
import type { Market } from '../../market/surface';
import { markEachExpiry } from '../../marks/each-expiry';
import { marksSurface } from '../../marks/surface';
import type { Setting } from '../../models/setting';
import type { ProductTerms } from '../../products/product';
import type { Source } from '../engine/source';

/** A `Pricing` as plain data. */
export interface BookInputs extends Omit<Pricing, 'surface' | 'network' | 'vix'> {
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

const JOBS = {
  listed: ({ pricing }: Context, options: readonly ListedOption[]) => listedRisks(deskOf(pricing), options),
  vix: ({ pricing }: Context, contracts: readonly VixContract[]) => vixRisks(deskOf(pricing), contracts),
  exotics: (context: Context, products: readonly ProductTerms[]) =>
    exoticRisks(deskOf(context.pricing), products, optionsOf(context)),
  profits: ({ pricing, signal }: Context, positions: readonly Position[], shocks: readonly Shock[]) =>
    bookProfits(pricing, positions, shocks, { signal }),
  explain: (
    { pricing, signal }: Context,
    { market, marks, vix }: MarkedDay & { vix?: Market },
    positions: readonly Position[],
  ) =>
    explainProfit(
      pricing,
      { market, surface: marksSurface(marks), vix: vix && { market: vix, surface: marksSurface(markEachExpiry(vix)) } },
      positions,
      { signal },
    ),
  modelRisk: (context: Context, settings: readonly Setting[], positions: readonly Position[]) =>
    modelRisk(context.pricing, settings, positions, optionsOf(context)),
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
