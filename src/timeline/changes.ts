/** What moved between two days' marks. Vols are in calendar time. */
import { ticks } from 'd3-array';
import { type TenorFigures, tenorFigures } from '../analytics/tenors';
import { carryAt } from '../market/carry';
import { yearsToExpiry } from '../market/expiry-dates';
import type { Market } from '../market/surface';
import type { Marks } from '../marks/marks';
import { marksSurface } from '../marks/surface';

/** A day's marks, with the market that gives them dates and forwards. */
export interface MarkedDay {
  readonly market: Market;
  readonly marks: Marks;
  /** Its `tenorFigures`, if they are known already. */
  readonly tenors?: readonly TenorFigures[];
}

export interface FixedStrikeChanges {
  readonly T: number;
  readonly expiry?: string;
  /** In step with the strikes. NaN outside the range that the later day quotes. */
  readonly changes: readonly number[];
}

export interface Changes {
  /** Each figure is the later day's less the earlier day's, at the same tenor. */
  readonly tenors: readonly TenorFigures[];
  /** Round strikes about the later day's forward. */
  readonly strikes: readonly number[];
  /** For each of the later day's expiries: the change in the same option's vol. Without dates it is the same term's. */
  readonly fixedStrike: readonly FixedStrikeChanges[];
}

/** The strikes span these numbers of one-month deviations, in about so many steps. */
const REACH = [-3, 2];
const STRIKE_COUNT = 12;

function tenorChanges(before: readonly TenorFigures[], after: readonly TenorFigures[]): TenorFigures[] {
  return after.map(({ tenor, ...figures }, i) => {
    const names = Object.keys(figures) as (keyof typeof figures)[];
    return { ...after[i], tenor, ...Object.fromEntries(names.map((name) => [name, figures[name] - before[i][name]])) };
  });
}

export async function changesBetween(before: MarkedDay, after: MarkedDay): Promise<Changes> {
  const [earlier, later] = [before, after].map(({ marks }) => marksSurface(marks));
  const { slices } = after.market;
  const [month] = await later.smiles([1 / 12]);
  const [low, high] = REACH.map((z) => slices[0].forward * Math.exp((z * month.vol(0)) / Math.sqrt(12)));
  const strikes = ticks(low, high, STRIKE_COUNT);

  const fixedStrike = [];
  for (const { T, expiry, forward, strikes: quoted } of slices) {
    const termBefore = (expiry === undefined ? T : yearsToExpiry(before.market, expiry)) ?? T;
    if (termBefore <= 0) continue;
    const [[then], [now]] = await Promise.all([earlier.smiles([termBefore]), later.smiles([T])]);
    const forwardBefore = carryAt(before.market, termBefore).forward;
    const changes = strikes.map((strike) =>
      strike >= quoted[0] && strike <= quoted.at(-1)!
        ? now.vol(Math.log(strike / forward)) - then.vol(Math.log(strike / forwardBefore))
        : NaN,
    );
    fixedStrike.push({ T, expiry, changes });
  }
  return {
    tenors: tenorChanges(before.tenors ?? (await tenorFigures(earlier)), after.tenors ?? (await tenorFigures(later))),
    strikes,
    fixedStrike,
  };
}
