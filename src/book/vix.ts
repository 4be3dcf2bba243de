/**
 * VIX futures and options. A listed expiry is valued from its future and its marks, and any other under the model. In
 * another world the future moves with the index's forward vol over its 30 days, and each strike keeps its vol.
 */
import { range } from 'd3-array';
import { listedQuote, type ListedQuote } from '../analytics/listed';
import { InputError, orInputError } from '../errors';
import type { Market, Slice } from '../market/surface';
import { interpolate } from '../math/interpolate';
import { processOf } from '../paths/process';
import type { OptionTerms } from '../products/fields';
import { varianceSwap } from '../surface/variance-swap';
import { volUnder, WINDOW } from '../vix/law';
import { FINE, vixLaw } from '../vix/model';
import { bumpedWorlds } from './bumped-worlds';
import { valuer } from './listed';
import type { Desk } from './pricing';
import type { UnitRisk } from './risk';
import type { World } from './world';

/** A future has no type and no strike. */
export type VixContract = { readonly T: number } & Partial<OptionTerms>;

/** The VIX's quotes may be some minutes older than the index's, and its expiries are days apart. */
export const vixSliceAt = (market: Market | undefined, T: number): Slice | undefined =>
  market?.slices.find((slice) => Math.abs(slice.T - T) < 0.5 / 365);

export function vixQuote(market: Market | undefined, { T, type, strike }: VixContract): ListedQuote | undefined {
  const slice = vixSliceAt(market, T);
  if (!slice || type) return slice && listedQuote({ slices: [slice] }, slice.T, type!, strike!);
  return { bid: slice.forward, ask: slice.forward, bidVol: NaN, askVol: NaN, isQuoted: false };
}

/** Each contract's future and vol, which are NaN where the model has no VIX. */
async function levelsOf(
  { vix, basis }: Desk,
  contracts: readonly VixContract[],
): Promise<{ future: number; vol: number }[]> {
  const process = processOf(basis.setting, basis.timeOf);
  const modelled = new Set(contracts.flatMap(({ T }) => (vixSliceAt(vix?.market, T) ? [] : T)));
  const laws = new Map(Array.from(modelled, (T) => [T, orInputError(() => vixLaw(process, T, FINE))]));
  return Promise.all(
    contracts.map(async ({ T, strike }) => {
      const law = laws.get(T);
      if (law instanceof InputError) return { future: NaN, vol: NaN };
      if (law) return { future: law.future, vol: strike ? volUnder(law, T, strike) || 0 : NaN };
      const { T: term, forward: future } = vixSliceAt(vix!.market, T)!;
      const [[vol]] = await vix!.surface.price([
        { T: term, logMoneyness: Float64Array.of(Math.log((strike ?? future) / future)) },
      ]);
      return { future, vol: strike ? vol * Math.sqrt(term / T) : NaN };
    }),
  );
}

/** In deviations of a 20% vol. */
const STRIKES = Float64Array.from(range(-5.5, 4.5, 0.1), (x) => 0.2 * Math.sinh(x));

/** The log contract's variance over the 30 days from each expiry, or from now if that has passed. */
async function windowVariances({ now, vols }: World, expiries: readonly number[]): Promise<number[]> {
  const strips = expiries
    .flatMap((T) => [Math.max(T, now), Math.max(T, now) + WINDOW])
    .map((T) => ({ T, logMoneyness: STRIKES.map((z) => z * Math.sqrt(T)) }));
  const totals = (await vols(strips)).map(
    (found, i) => varianceSwap({ T: strips[i].T, vol: (k) => interpolate(strips[i].logMoneyness, found, k) }) || 0,
  );
  return expiries.map((_, i) => Math.max(0, totals[2 * i + 1] - totals[2 * i]));
}

/** Each contract's value in each world. A future's is its price, which is not discounted. */
export async function vixValues(
  desk: Desk,
  contracts: readonly VixContract[],
  worlds: readonly World[],
): Promise<number[][]> {
  if (contracts.length === 0) return [];
  const expiries = [...new Set(contracts.map(({ T }) => T))];
  const [base, ...variances] = await Promise.all(
    [desk.marked, ...worlds].map((world) => windowVariances(world, expiries)),
  );
  return (await levelsOf(desk, contracts)).map(({ future, vol }, i) => {
    const { T, type, strike } = contracts[i];
    const at = expiries.indexOf(T);
    return worlds.map(({ now, carry }, world) => {
      const forward = future * (base[at] > 0 ? Math.sqrt(variances[world][at] / base[at]) : 1);
      if (!type) return forward;
      const value = valuer({ now, spot: forward, dividends: [] }, T, { ...carry(T), forward });
      return value({ kind: 'european', type, strike: strike! }, vol * Math.sqrt(Math.max(0, 1 - now / T)));
    });
  });
}

/** They are against the index's spot and vols, so that they add up with those of the rest of the book. */
export async function vixRisks(desk: Desk, contracts: readonly VixContract[]): Promise<UnitRisk[]> {
  if (contracts.length === 0) return [];
  const { worlds, riskIn } = await bumpedWorlds(
    desk,
    contracts.map(({ T }) => T + WINDOW),
  );
  const levels = await levelsOf(desk, contracts);
  return (await vixValues(desk, contracts, worlds)).map((values, i) => ({
    ...riskIn([values]),
    errors: undefined,
    vol: levels[i].vol,
  }));
}
