/**
 * VIX futures and options. A listed expiry is valued from its future and its marks, and any other under the model. In
 * another world the future moves with the index's forward vol over its 30 days, and each strike keeps its vol.
 */
import { listedQuote, type ListedQuote } from '../../analytics/listed';
import { InputError, orInputError } from '../../errors';
import type { Market, Slice } from '../../market/surface';
import { processOf } from '../../paths/process';
import { logContracts } from '../../products/log-contract';
import type { TermsOf } from '../../products/registry';
import type { World } from '../../products/world';
import { volUnder, WINDOW } from '../../vix/law';
import { FINE, vixLaw } from '../../vix/model';
import { valuer } from './listed';
import { type Shock, shocked, shockedCarry } from './shocks';

export type VixContract = TermsOf<'vix-future' | 'vix-option'>;

/** The VIX's quotes may be some minutes older than the index's, and its expiries are days apart. */
const vixSliceAt = (market: Market | undefined, T: number): Slice | undefined =>
  market?.slices.find((slice) => Math.abs(slice.T - T) < 0.5 / 365);

export function vixQuote(market: Market | undefined, contract: VixContract): ListedQuote | undefined {
  const slice = vixSliceAt(market, contract.T);
  if (!slice) return undefined;
  if (contract.kind === 'vix-option') return listedQuote({ slices: [slice] }, slice.T, contract.type, contract.strike);
  return { bid: slice.forward, ask: slice.forward, bidVol: NaN, askVol: NaN, isQuoted: false };
}

/** Each contract's future and vol, which are NaN where the model has no VIX. */
export async function vixLevels(
  { vix, setting, timeOf }: World,
  contracts: readonly VixContract[],
): Promise<{ future: number; vol: number }[]> {
  const modelled = new Set(contracts.flatMap(({ T }) => (vixSliceAt(vix?.market, T) ? [] : T)));
  const lawAt = (T: number) => orInputError(() => vixLaw(processOf(setting, timeOf), T, FINE));
  const laws = new Map(Array.from(modelled, (T) => [T, lawAt(T)]));
  return Promise.all(
    contracts.map(async (contract) => {
      const { T } = contract;
      const strike = contract.kind === 'vix-option' ? contract.strike : undefined;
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

/** The log contract's variance over the 30 days from a time, or from now if that has passed. */
async function windowVariance({ vols }: World, T: number): Promise<number> {
  const [toEnd, toStart = 0] = await logContracts(vols, T > 0 ? [T + WINDOW, T] : [WINDOW]);
  return Math.max(0, toEnd - toStart) || 0;
}

/** Each contract's value under each of its shocks. A future's is its price, which is not discounted. */
export async function vixValues(
  world: World,
  contracts: readonly VixContract[],
  shocks: readonly (readonly Shock[])[],
): Promise<number[][]> {
  /** By shock and expiry: what the future is multiplied by. */
  const growths = new Map<Shock, Map<number, number>>();
  const variances = new Map<number, number>();
  for (const [i, { T }] of contracts.entries()) {
    const before = variances.get(T) ?? variances.set(T, await windowVariance(world, T)).get(T)!;
    for (const shock of shocks[i]) {
      const known = growths.get(shock) ?? growths.set(shock, new Map()).get(shock)!;
      if (known.has(T)) continue;
      const after = await windowVariance(shocked(world, shock), T - (shock.elapsed ?? 0));
      known.set(T, before > 0 ? Math.sqrt(after / before) : 1);
    }
  }
  return (await vixLevels(world, contracts)).map(({ future, vol }, i) => {
    const contract = contracts[i];
    return shocks[i].map((shock) => {
      const forward = future * growths.get(shock)!.get(contract.T)!;
      if (contract.kind === 'vix-future') return forward;
      const left = contract.T - (shock.elapsed ?? 0);
      const carrying = { ...shockedCarry(world, shock, contract.T), forward };
      return valuer({ spot: forward, dividends: [] }, left, carrying)({ ...contract, kind: 'european' }, vol);
    });
  });
}
