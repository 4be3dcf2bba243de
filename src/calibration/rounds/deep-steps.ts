/**
 * Rough Heston cannot follow a curve down a deep step: its formula then gives calendar arbitrage in the call wing. So can
 * any network, by its own error, just after a step. A default fit finds such steps, and flattens each until it gives
 * none, or until that would cost too much of the fit.
 */
import { range } from 'd3-array';
import type { Network } from '../../network/network';
import type { Problem } from '../problem';
import type { FitSpace } from '../search/space';
import type { Term } from '../terms/term';
import type { Round, Rule } from './round';

const DAY = 1 / 365;
/** The strikes that are tested, in deviations. */
const STRIKES = { afterFall: range(-0.5, 3.1, 0.2), afterRise: [-5, -4] };
/** A step is too deep if a strike's total variance grows by less than this share of what the curve's does. */
const LEAST_GROWTH = 0.02;
/** A step by a factor of e first costs this share of the first cost, and so many times more after each look, up to the last share. */
const SHARES = { first: 0.02, growth: 6, last: 5 };

export class DeepSteps implements Rule {
  /** Whether the last look found any. */
  areLeft = false;
  private firstCost?: number;
  /** By coordinate: the penalty's share, and the ratio to the level before at which the curve would not step. */
  private readonly flattened: Map<number, { share: number; even: number }>;

  constructor(
    private readonly network: Network,
    private readonly problem: Problem,
    private readonly space: FitSpace,
    earlier?: DeepSteps,
  ) {
    this.flattened = new Map(earlier?.flattened);
    this.firstCost = earlier?.firstCost;
  }

  /** Looks for deep steps, and returns whether the penalty on any rose. */
  async needsRefit({ point: { params, curve } }: Round): Promise<boolean> {
    const { network, problem, space } = this;
    if (problem.isPlain || curve.kind !== 'adjusted') return false;
    this.firstCost ??= problem.lastCost;
    const { times } = curve;
    const steps = range(space.beforeSteps + 1, space.size).flatMap((coordinate) => {
      const step = space.coordinates[coordinate].step!;
      const [from, to] = [times[step - 1], Math.min(times[step], times[step - 1] + DAY)];
      const ratio = curve.factors[step] / curve.factors[step - 1];
      return space.coordinates[coordinate - 1].step === step - 1 ? { coordinate, from, to, ratio } : [];
    });
    const smiles = await network.smiles(
      params,
      curve,
      steps.flatMap(({ from, to }) => [from, to]),
    );
    // An event that has a day of its own keeps it. Flattening would spread its variance over the days before it.
    const isExpiry = (time: number): boolean => time === 0 || problem.expiries.some(({ T }) => T === time);
    const eventEdges = problem.events.flatMap(({ from, to }) => (isExpiry(from) && isExpiry(to) ? [] : [from, to]));
    const x = space.encode({ params, curve });
    this.areLeft = false;
    const deep = steps.filter(({ coordinate, from, ratio }, i) => {
      const [before, after] = [smiles[2 * i], smiles[2 * i + 1]];
      const growths = (ratio < 1 ? STRIKES.afterFall : STRIKES.afterRise).map((z) => {
        const k = z * Math.sqrt(before.totalVariance);
        return (
          (after.vol(k) ** 2 * after.T - before.vol(k) ** 2 * before.T) / (after.totalVariance - before.totalVariance)
        );
      });
      if (!growths.some((growth) => growth < LEAST_GROWTH)) return false;
      this.areLeft = true;
      if (eventEdges.includes(from)) return false;
      const last = this.flattened.get(coordinate);
      const share = last ? last.share * SHARES.growth : SHARES.first;
      return (
        share <= SHARES.last &&
        this.flattened.set(coordinate, { share, even: x[coordinate] / x[coordinate - 1] / ratio })
      );
    });
    return deep.length > 0;
  }

  readonly term: Term = (trials) => {
    for (const { x, equations } of trials) {
      for (const [i, { share, even }] of this.flattened) {
        equations.addLocal(
          Math.log(x[i] / x[i - 1] / even),
          share * this.firstCost!,
          i,
          1 / x[i],
          i - 1,
          -1 / x[i - 1],
        );
      }
    }
  };
}
