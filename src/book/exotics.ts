/** Products on paths. Under each shock the leverage is calibrated anew, on the same random numbers. */
import { diffusionOf, processOf } from '../paths/process';
import { type Rounds, type ScenarioOptions, simulateScenarios } from '../paths/scenarios';
import type { Estimate, PathOptions } from '../paths/simulate';
import type { ProductTerms } from '../products/product';
import { termOf } from '../products/registry';
import { payoffOf, valueProducts } from '../products/value';
import { bumpedWorlds } from './bumped-worlds';
import type { Desk } from './pricing';
import type { UnitRisk } from './risk';
import type { World } from './world';

/** The products' terms, and any starting level that they leave to the spot, are those of the desk's own world. */
export function exoticRounds(
  { basis, timeOf }: Desk,
  products: readonly ProductTerms[],
  worlds: readonly World[],
  options?: ScenarioOptions,
): Promise<Rounds> {
  const process = diffusionOf(processOf(basis.setting, timeOf), basis.mixing ?? 1);
  const payoffs = products.map((terms) => payoffOf(terms, basis));
  return simulateScenarios(
    worlds.map(({ carry, vols }) => ({ process, carry, vols })),
    payoffs,
    options,
  );
}

export interface RiskOptions extends Omit<PathOptions, 'onProgress'> {
  /** Called with the risks so far, which are NaN at first, and the share of the work that is done. */
  onProgress?(risks: readonly UnitRisk[], done: number): void;
}

/** The share of the work that the values take. */
const VALUES_SHARE = 0.3;

export async function exoticRisks(
  desk: Desk,
  products: readonly ProductTerms[],
  { onProgress, ...options }: RiskOptions = {},
): Promise<UnitRisk[]> {
  if (products.length === 0) return [];
  const { worlds, riskIn } = await bumpedWorlds(desk, products.map(termOf));
  const risksFrom = (estimates: readonly Estimate[], rounds: Rounds): UnitRisk[] =>
    estimates.map(({ value, error }, product) => {
      const { risk, vegas, errors } = riskIn(rounds.map((round) => round[product]));
      return { risk: { ...risk, value }, vegas, errors: { ...errors, value: error } };
    });

  const estimates = await valueProducts(desk.basis, products, {
    ...options,
    onProgress: (found, done) => onProgress?.(risksFrom(found, []), VALUES_SHARE * done),
  });
  onProgress?.(risksFrom(estimates, []), VALUES_SHARE);
  const onRound: ScenarioOptions['onRound'] = (rounds, done) =>
    onProgress?.(risksFrom(estimates, rounds), VALUES_SHARE + (1 - VALUES_SHARE) * done);
  return risksFrom(estimates, await exoticRounds(desk, products, worlds, { ...options, onRound }));
}
