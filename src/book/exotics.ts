/** Products on paths. Under each shock the leverage is calibrated anew, on the same random numbers. */
import { least, max, mean, min, range } from 'd3-array';
import { standardError } from '../math/statistics';
import { diffusionOf, processOf } from '../paths/process';
import { type Rounds, type ScenarioOptions, simulateScenarios } from '../paths/scenarios';
import type { Estimate, PathOptions } from '../paths/simulate';
import type { ProductTerms } from '../products/product';
import { termOf } from '../products/registry';
import { payoffOf, valueProducts } from '../products/value';
import type { VolPricer } from '../surface/vol-surface';
import type { Desk } from './pricing';
import { type Bumps, riskFrom, riskOf, riskShocks, type UnitRisk } from './risk';
import { type Shock, shocked, type World } from './world';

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

/** In years. Vega is split among the listed expiries nearest to these. */
const VEGA_TENORS = [1 / 12, 1 / 4, 1 / 2, 1, 2, 5];
/** The spot's bump, in the shortest product's deviations, and the vols' as a share of them. Smaller ones would drown in noise. */
const BUMP = { spot: 0.15, vol: 0.07 };

function vegaExpiries({ expiries }: Desk, horizon: number): number[] {
  const nearest = VEGA_TENORS.map((tenor) => least(expiries, (T) => Math.abs(Math.log(T / tenor)))!);
  return [...new Set(nearest)].filter((_, i, all) => i === 0 || all[i - 1] < horizon);
}

/** The vols after a move in the log spot, by the model's response alone. Where it has none they stay. */
const responding =
  ({ marked, response }: Desk, move: number): VolPricer =>
  async (strips) => {
    const [vols, changes] = await Promise.all([marked.vols(strips), response(strips)]);
    // To first order this adds the change, and it cannot take a vol below 0.
    return vols.map((found, i) => found.map((vol, j) => vol * (1 + Math.tanh((move * changes[i][j]) / vol || 0))));
  };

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
  const { marked, basis, timeOf } = desk;
  const terms = products.map(termOf);
  const [[vol]] = await marked.vols([{ T: min(terms)!, logMoneyness: Float64Array.of(0) }]);
  const bumps: Bumps = { spot: BUMP.spot * vol * Math.sqrt(min(terms)!), vol: BUMP.vol * vol };
  const expiries = vegaExpiries(desk, max(terms)!);
  // Bumping one expiry alone could bring calendar arbitrage, so each bump takes all later expiries along.
  const phased = range(1, expiries.length).flatMap((i) =>
    [1, -1].map((sign): Shock => ({ vol: sign * bumps.vol, phase: [expiries[i - 1], expiries[i]] })),
  );
  const [shocks, move] = [riskShocks(bumps), bumps.spot / 4];
  const worlds = [
    ...[...shocks, ...phased].map((shock) => shocked(marked, shock, timeOf)),
    ...[move, -move].map((each) => ({ ...marked, vols: responding(desk, each) })),
  ];

  const risksFrom = (estimates: readonly Estimate[], rounds: Rounds): UnitRisk[] =>
    estimates.map(({ value, error }, product) => {
      const rows = rounds.map((round) => round[product]);
      const each = rows.map((row) =>
        riskFrom(row, bumps, marked.spot, () => (row.at(-2)! - row.at(-1)!) / (2 * move * marked.spot)),
      );
      const risk = riskOf((name) => mean(each, (found) => found[name]) ?? NaN);
      const vegaFrom = (i: number): number => {
        const at = shocks.length + 2 * (i - 1);
        if (i === 0 || i === expiries.length) return i === 0 ? risk.vega : 0;
        return mean(rows, (row) => (row[at] - row[at + 1]) / (2 * bumps.vol)) ?? NaN;
      };
      const errors = riskOf((name) => standardError(each.map((found) => found[name])));
      const vegas = expiries.map((T, i) => ({ T, vega: vegaFrom(i) - vegaFrom(i + 1) }));
      return { risk: { ...risk, value }, vegas, errors: { ...errors, value: error } };
    });

  const estimates = await valueProducts(basis, products, {
    ...options,
    onProgress: (found, done) => onProgress?.(risksFrom(found, []), VALUES_SHARE * done),
  });
  onProgress?.(risksFrom(estimates, []), VALUES_SHARE);
  const onRound: ScenarioOptions['onRound'] = (rounds, done) =>
    onProgress?.(risksFrom(estimates, rounds), VALUES_SHARE + (1 - VALUES_SHARE) * done);
  return risksFrom(estimates, await exoticRounds(desk, products, worlds, { ...options, onRound }));
}
