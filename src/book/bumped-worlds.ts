/** The risks of products that depend on the whole surface, from their values in a few worlds near the marks. */
import { least, max, mean, min, range } from 'd3-array';
import { standardError } from '../math/statistics';
import { type Strip, type VolPricer, volsAtForward } from '../surface/vol-surface';
import type { Desk } from './pricing';
import { type Bumps, riskFrom, riskOf, riskShocks, type UnitRisk } from './risk';
import { type Shock, shocked, type World } from './world';

/** In years. Vega is split among the listed expiries nearest to these. */
const VEGA_TENORS = [1 / 12, 1 / 4, 1 / 2, 1, 2, 5];
/** The spot's bump, in the shortest product's deviations, and the vols' as a share of them. Smaller ones would drown in noise. */
const BUMP = { spot: 0.15, vol: 0.07 };

function vegaExpiries({ expiries }: Desk, horizon: number): number[] {
  const nearest = VEGA_TENORS.map((tenor) => least(expiries, (T) => Math.abs(Math.log(T / tenor)))!);
  return [...new Set(nearest)].filter((_, i, all) => i === 0 || all[i - 1] < horizon);
}

/**
 * In at-the-money deviations. Hardly a path goes further, and beyond a network's strikes the exact pricer would take
 * longer than all the paths do.
 */
const REACH = { down: -20, up: 6 };

async function withinReach(vols: VolPricer, strips: readonly Strip[]): Promise<Strip[]> {
  const atTheMoney = await volsAtForward(
    vols,
    strips.map(({ T }) => T),
  );
  return strips.map(({ T, logMoneyness }, i) => {
    const deviation = atTheMoney[i] * Math.sqrt(T);
    const [low, high] = [REACH.down * deviation, REACH.up * deviation];
    return { T, logMoneyness: logMoneyness.map((k) => Math.min(high, Math.max(low, k))) };
  });
}

/**
 * The vols after a move in the log spot, by the model's response alone. Where it has none they stay, and beyond the
 * paths' reach they respond as at its edge.
 */
const responding =
  ({ marked, response }: Desk, move: number): VolPricer =>
  async (strips) => {
    const [vols, changes] = await Promise.all([marked.vols(strips), withinReach(marked.vols, strips).then(response)]);
    // To first order this adds the change, and it cannot take a vol below 0.
    return vols.map((found, i) => found.map((vol, j) => vol * (1 + Math.tanh((move * changes[i][j]) / vol || 0))));
  };

export interface BumpedWorlds {
  readonly worlds: readonly World[];
  /** Each row is an independent estimate of one product's value in each world. */
  riskIn(rows: readonly (readonly number[])[]): Required<Omit<UnitRisk, 'vol'>>;
}

/** `terms` are the years up to which each product depends on the surface. */
export async function bumpedWorlds(desk: Desk, terms: readonly number[]): Promise<BumpedWorlds> {
  const { marked, timeOf } = desk;
  const [vol] = await volsAtForward(marked.vols, [min(terms)!]);
  const bumps: Bumps = { spot: BUMP.spot * vol * Math.sqrt(min(terms)!), vol: BUMP.vol * vol };
  const expiries = vegaExpiries(desk, max(terms)!);
  // Bumping one expiry alone could bring calendar arbitrage, so each bump takes all later expiries along.
  const phased = range(1, expiries.length).flatMap((i) =>
    [1, -1].map((sign): Shock => ({ vol: sign * bumps.vol, phase: [expiries[i - 1], expiries[i]] })),
  );
  const [shocks, move] = [riskShocks(bumps), bumps.spot / 4];
  return {
    worlds: [
      ...[...shocks, ...phased].map((shock) => shocked(marked, shock, timeOf)),
      ...[move, -move].map((each) => ({ ...marked, vols: responding(desk, each) })),
    ],
    riskIn(rows) {
      const each = rows.map((row) =>
        riskFrom(row, bumps, marked.spot, () => (row.at(-2)! - row.at(-1)!) / (2 * move * marked.spot)),
      );
      const risk = riskOf((name) => mean(each, (found) => found[name]) ?? NaN);
      const vegaFrom = (i: number): number => {
        const at = shocks.length + 2 * (i - 1);
        if (i === 0 || i === expiries.length) return i === 0 ? risk.vega : 0;
        return mean(rows, (row) => (row[at] - row[at + 1]) / (2 * bumps.vol)) ?? NaN;
      };
      return {
        risk,
        errors: riskOf((name) => standardError(each.map((found) => found[name]))),
        vegas: expiries.map((T, i) => ({ T, vega: vegaFrom(i) - vegaFrom(i + 1) })),
      };
    },
  };
}
