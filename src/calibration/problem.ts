/** A weighted least-squares problem: which quotes count for how much, and which pricer prices each expiry. */
import { greatest, mean, sum } from 'd3-array';
import memoize from 'memoize-one';
import { InputError } from '../errors';
import type { MarketEvent } from '../market/events';
import { regress } from '../math/regression';
import { NEGATIVE_CURVE, refusalOf } from '../models/check';
import type { Model } from '../models/model';
import { takesCurve } from '../models/own-curve';
import type { Strip } from '../surface/vol-surface';
import { ExpiryInputs } from '../network/inputs';
import type { Network } from '../network/network';
import { priceStrips, type PricedStrip } from '../pricing/price';
import { backboneTie, pinWeight, withPin } from './terms/adjustments';
import { ExactShare } from './quotes/exact-share';
import { exactTerm } from './terms/exact-term';
import { minimise, type Descent, type Objective } from './solver/levenberg-marquardt';
import { networkTerm } from './terms/network-term';
import { domainExcess } from './terms/domain-penalty';
import { SWAP_PREMIUM, type ExpiryQuotes } from './quotes/expiry-quotes';
import { NormalEquations } from './solver/normal-equations';
import { calmCurve, refusalBarrier } from './terms/penalties';
import { priorOf, type Prior, priorTerm } from './terms/priors';
import type { FitSpace, Point } from './search/space';
import { NODES, reduceQuotes, type Target, weightOf } from './quotes/targets';
import type { Term } from './terms/term';
import type { CalibrationOptions, Progress } from './types';
import { baseWeights, discountOutliers, normalise, weightsAtFit } from './quotes/weights';
import { derivativesOf } from './search/chain-rule';
import type { VixQuotes } from './vix/vix-quotes';

export class Problem {
  evaluations = 0;
  targets: readonly Target[] = [];
  readonly exact = new ExactShare();
  /** The expiries with more variance than any pricer here reaches. Fitting them would bend the curve for the rest. */
  private readonly isBeyond: readonly boolean[];
  /** The cost at which the last descent ended. */
  lastCost = 0;
  /** Once it is set, every descent is drawn towards it. */
  anchor: Prior | undefined;
  /** Once it is set, every descent is held to the market's skew-stickiness ratios. */
  ratios: Term | undefined;
  /** The extra weight of each expiry's quote at the money. */
  private readonly pins: Float64Array;
  private baseWeights: Float64Array[] | undefined;
  private progress: Progress | undefined;

  /** Without a network, the exact pricer prices every expiry. */
  constructor(
    readonly model: Model,
    readonly network: Network | undefined,
    readonly expiries: readonly ExpiryQuotes[],
    private readonly options: Pick<CalibrationOptions, 'curve' | 'weights' | 'signal' | 'onProgress'>,
    readonly events: readonly MarketEvent[] = [],
    readonly vix?: VixQuotes,
  ) {
    this.pins = new Float64Array(expiries.length);
    if (!network) for (const i of expiries.keys()) this.exact.takeWhole(i);
    const { deviation } = model.limits;
    this.isBeyond = expiries.map(({ T, atmVol }) => !model.cumulant && SWAP_PREMIUM * atmVol ** 2 * T > deviation ** 2);
    if (!this.isBeyond.includes(false)) {
      throw new InputError(
        'cannot-price',
        `every expiry lies beyond ${model.label}'s network, whose √w ends at ${deviation}`,
      );
    }
  }

  /** Whether the cost is the paper's: plain least squares, and nothing else. */
  get isPlain(): boolean {
    return this.options.weights === 'equal';
  }

  /** The stand-ins for an expiry's quotes. With a step of its own for each expiry, the default curve needs a quicker few. */
  private get nodes(): number {
    return this.isPlain || (this.options.curve ?? 'adjusted') !== 'adjusted' || !takesCurve(this.model)
      ? NODES.usual
      : NODES.few;
  }

  /** The part of the cost that comes from the quotes' own roughness, which no smooth smile can remove. */
  get remainder(): number {
    return this.targets.reduce((sum, target) => sum + target.remainder, this.vix?.remainder ?? 0);
  }

  /** The weights that the quotes alone decide. */
  get base(): readonly Float64Array[] {
    return (this.baseWeights ??= baseWeights(this.expiries, this.isPlain));
  }

  /** Weighs the quotes for a step from these model vols, or without them for a first fit. */
  weigh(priced?: readonly PricedStrip[]): void {
    const { expiries, base, isPlain } = this;
    const weights = priced
      ? weightsAtFit(
          expiries,
          base,
          priced.map(({ vols }) => vols),
          isPlain,
        )
      : isPlain
        ? base.map((slice) => slice.slice())
        : discountOutliers(expiries, base);
    weights.forEach((slice, i) => this.isBeyond[i] && slice.fill(0));
    this.targets = normalise(weights).map((slice, i) =>
      withPin(reduceQuotes(expiries[i], slice, this.nodes), expiries[i], this.pins[i]),
    );
  }

  /** Takes over what the rounds of a fit to earlier quotes of the same expiries have found out. */
  continueFrom(earlier: Problem): void {
    this.pins.set(earlier.pins);
    this.exact.takeAllOf(earlier.exact);
    this.lastCost = earlier.lastCost;
  }

  /** Gives more weight, from the next `weigh` on, to the quotes at the money that these vols miss. Returns whether there were any. */
  pinToMoney(priced: readonly PricedStrip[]): boolean {
    const before = this.pins.slice();
    this.pins.set(before.map((pin, i) => pinWeight(this.expiries[i], this.targets[i], priced[i].vols, pin)));
    return this.pins.some((pin, i) => pin > 1.01 * before[i]);
  }

  /** Nearly the same problem on a few expiries, each of which stands for a group of neighbours and has their weight. Given each expiry's variance, it takes their level too. */
  thinned(groups: readonly (readonly number[])[], variances?: readonly number[]): Problem {
    const chosen = groups.map((group) =>
      greatest(group, (i) => weightOf(this.targets[i]) / (1 + Math.abs(i - mean(group)!)))!,
    );
    const other = new Problem(
      this.model,
      this.network,
      chosen.map((i) => this.expiries[i]),
      this.options,
      [],
      this.vix,
    );
    other.targets = chosen.map((i, group) => {
      const scale = sum(groups[group], (j) => weightOf(this.targets[j])) / weightOf(this.targets[i]) || 0;
      const { weights, remainder, vols, logMoneyness } = this.targets[i];
      const level = variances ? this.levelOf(groups[group], i, variances) : 1;
      return {
        ...this.targets[i],
        logMoneyness: logMoneyness.map((k) => level * k),
        vols: Array.from(vols, (vol) => level * vol),
        weights: Array.from(weights, (weight) => scale * weight),
        remainder: scale * remainder,
      };
    });
    return other;
  }

  /** The vol that a straight line through a group's variances has at one of its expiries, over that expiry's own. */
  private levelOf(group: readonly number[], member: number, variances: readonly number[]): number {
    if (group.length < 3) return 1;
    const distances = group.map((i) => Math.log(this.expiries[i].T / this.expiries[member].T));
    const ratios = group.map((i) => Math.sqrt(variances[i] / variances[member]));
    return (
      regress(
        [distances],
        ratios,
        group.map((i) => weightOf(this.targets[i])),
        1e-4,
      ).coefficients[0] || 1
    );
  }

  /**
   * The same problem for other vols at the same strikes. `weights` must already sum to 1. Its cost leaves out the
   * remainder, beside which the small moves that noise causes would not count.
   */
  withVols(weights: readonly Float64Array[], vols: readonly Float64Array[]): Problem {
    const other = new Problem(this.model, this.network, this.expiries, this.options, this.events, this.vix);
    other.targets = this.expiries.map((expiry, i) => ({
      ...reduceQuotes({ ...expiry, mid: vols[i] }, weights[i], this.nodes),
      remainder: 0,
    }));
    other.lastCost = this.lastCost;
    other.exact.takeAllOf(this.exact);
    return other;
  }

  /** The best descent from these starts. `constraints` are further terms of the cost. */
  async solve(
    space: FitSpace,
    starts: readonly Point[],
    tolerance: number,
    constraints?: readonly Term[],
  ): Promise<Descent> {
    return (await this.descend(space, starts, tolerance, constraints))[0];
  }

  /** All the descents, best first. */
  async descend(
    space: FitSpace,
    starts: readonly Point[],
    tolerance: number,
    constraints: readonly Term[] = [],
  ): Promise<Descent[]> {
    const points = starts.map((start) => space.encode(start));
    const descents = await minimise(
      this.objective(space, points[0], constraints),
      space,
      points,
      tolerance,
      ({ point, equations }) => {
        if (this.options.onProgress)
          this.progress = { ...space.decode(point), evaluations: this.evaluations, rmse: Math.sqrt(equations.cost) };
        return this.checkpoint();
      },
    );
    if (descents.length > 0) {
      this.lastCost = descents[0].equations.cost;
      return descents;
    }
    const refusals = points
      .map((x) => space.decode(x))
      .map(({ params, curve }) => refusalOf(this.model, params, curve));
    if (refusals.every(Boolean)) {
      const reason = refusals[0] ?? NEGATIVE_CURVE;
      throw new InputError('bad-curve', `the held parameters leave nothing to fit: release or change one. ${reason}`);
    }
    throw new InputError('cannot-price', `${this.model.label} cannot price these quotes near their vols`);
  }

  /** `strips` has one for each expiry. */
  async price({ params, curve }: Point, strips: readonly Strip[] = this.expiries): Promise<PricedStrip[]> {
    if (!this.network) {
      const smiles = await this.model.exact(params, curve, strips);
      return smiles.map(({ vols }) => ({ vols, exact: new Uint8Array(vols.length).fill(1) }));
    }
    const priced = await priceStrips(this.network, params, curve, strips);
    priced.forEach(({ vols }, i) => this.isBeyond[i] && vols.fill(NaN));
    return priced;
  }

  /** The expiries that the network prices at the edge of its domain or beyond. */
  atDomainEdge(point: Point): number[] {
    return this.nearEdge(point).filter((i) => !this.exact.hasWhole(i) && !this.isBeyond[i]);
  }

  private readonly nearEdge = memoize(({ params, curve }: Point): number[] => {
    const inputs = new ExpiryInputs(this.model);
    const excessOf = domainExcess(this.model);
    return [...this.expiries.keys()].filter((i) =>
      inputs.load(params, curve, this.expiries[i].T).values.some(excessOf),
    );
  });

  /** Gives a Fourier pricer the expiries and the far strikes that the network does not cover here. Returns whether any were new. */
  handOver(point: Point, priced: readonly PricedStrip[]): boolean {
    if (!this.model.cumulant) return false;
    const atEdge = this.atDomainEdge(point);
    for (const i of atEdge) this.exact.takeWhole(i);
    const narrowed = priced.filter(({ exact }, i) => this.exact.takeStrikes(i, this.expiries[i].logMoneyness, exact));
    return atEdge.length + narrowed.length > 0;
  }

  private objective(space: FitSpace, start: Float64Array, constraints: readonly Term[]): Objective {
    const { network, remainder } = this;
    const { exact, network: targets } = this.exact.split(this.targets);
    const priors = [priorOf(space), this.anchor].filter((prior) => prior !== undefined);
    const terms: Term[] = [
      exactTerm(space, exact, () => this.checkpoint()),
      ...(this.vix ? [this.vix.term()] : []),
      refusalBarrier(space),
      ...((this.isPlain && space.template.kind !== 'adjusted') || !space.fitsCurve || this.lastCost === 0
        ? []
        : [calmCurve(space, this.lastCost)]),
      ...(space.template.kind === 'adjusted' ? [backboneTie(space, this, start)] : []),
      ...priors.map((prior) => priorTerm(prior, this.lastCost)),
      ...constraints,
      ...(this.ratios ? [this.ratios] : []),
      ...(targets.length > 0 ? [networkTerm(network!, targets)] : []),
    ];
    return async (points) => {
      this.evaluations++;
      const trials = points.map((x) => {
        const point = space.decode(x);
        // A GPU turns NaN into plausible numbers, so a point without prices never reaches the network.
        if (refusalOf(this.model, point.params, point.curve)) return undefined;
        const equations = new NormalEquations(space.size);
        equations.cost = remainder;
        return { ...point, x, derivatives: derivativesOf(space, point), equations };
      });
      for (const term of terms) await term(trials.filter((trial) => trial !== undefined));
      return trials.map((trial) => (Number.isFinite(trial?.equations.cost) ? trial!.equations : undefined));
    };
  }

  /** Reports progress, and throws if the caller has cancelled. */
  private async checkpoint(): Promise<void> {
    if (this.progress) await this.options.onProgress?.(this.progress);
    this.options.signal?.throwIfAborted();
  }
}
