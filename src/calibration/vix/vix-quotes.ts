/** The VIX's quotes as a joint fit weighs them against the index's. */
import { mean, median } from 'd3-array';
import { InputError } from '../../errors';
import { timeOn } from '../../market/clock';
import type { Market, Surface } from '../../market/surface';
import { checkPair } from '../../market/vix';
import { interpolate } from '../../math/interpolate';
import { rms } from '../../math/statistics';
import type { Network } from '../../network/network';
import { vixOf, WINDOW } from '../../vix/law';
import { vixMisfit } from '../../vix/misfit';
import { networkVixSmiles, type VixSmile } from '../../vix/model';
import { type ExpiryQuotes, prepareExpiries } from '../quotes/expiry-quotes';
import { cannotFitVix, fitsVix } from './joint';
import { measureMisfits } from '../quotes/misfit';
import type { Point } from '../search/space';
import { reduceQuotes } from '../quotes/targets';
import type { CalibrationOptions, Fit, Misfit } from '../types';
import type { Term } from '../terms/term';
import { type VixTarget, vixTerm } from './vix-term';
import { baseWeights, discountOutliers, normalise, weightsAtFit } from '../quotes/weights';

/**
 * What a miss counts for, in the index's vol, at a weight of 1. A future's is for a point. A VIX vol's is for each
 * point of the mean future, since the index's vols are in proportion to that.
 */
const WORTH = { future: 0.007, vol: 0.003 };
/** A future over the index's at-the-money vol for its 30 days is usually 1.1 to 1.3, so one outside this range is suspect. */
const OVER_THE_MONEY = [0.85, 1.6];
const NODES = 5;
const MOST_EXPIRIES = 100;

export class VixQuotes {
  targets: readonly VixTarget[] = [];
  /** The part of the cost that no smooth smile can remove. */
  remainder = 0;
  private readonly expiries: readonly ExpiryQuotes[];
  private readonly base: readonly Float64Array[];
  private readonly worth: typeof WORTH;

  private constructor(
    private readonly network: Network,
    private readonly quotes: Surface,
    private readonly timeOf: (T: number) => number,
    private readonly isPlain: boolean,
    weight: number,
  ) {
    this.expiries = prepareExpiries(quotes);
    this.base = baseWeights(this.expiries, isPlain);
    const level = mean(quotes.slices, ({ forward }) => forward)!;
    this.worth = { future: weight * WORTH.future, vol: weight * WORTH.vol * level };
  }

  /** Undefined where the options name no VIX quotes. */
  static of(
    network: Network,
    index: Market,
    { vix, vixWeight = 1, clock, weights }: CalibrationOptions,
  ): VixQuotes | undefined {
    if (!vix) return undefined;
    const { model } = network;
    checkPair(index, vix);
    if (!fitsVix(model)) throw new InputError('bad-option', `${cannotFitVix(model)} Leave out vix.`);
    if (vix.slices.length > MOST_EXPIRIES) {
      throw new InputError('too-large', `${vix.slices.length} VIX expiries are over the limit of ${MOST_EXPIRIES}`);
    }
    const timeOf = timeOn(clock);
    const beyond = vix.slices.find(
      ({ T }) => model.learnedVix?.covers({ start: timeOf(T), length: timeOf(T + WINDOW) - timeOf(T) }) === false,
    );
    if (beyond) {
      const message = `${model.label}'s VIX network does not cover the expiry at T = ${+beyond.T.toPrecision(3)}: exclude it, or choose another model`;
      throw new InputError('cannot-price', message);
    }
    return new VixQuotes(network, vix, timeOf, weights === 'equal', vixWeight);
  }

  private smilesAt(point: Point): Promise<VixSmile[]> {
    return networkVixSmiles(this.network, point, this.quotes.slices, this.timeOf);
  }

  /** The VIX's part of the cost, under the last weights. */
  term(): Term {
    return vixTerm(this.network, this.targets);
  }

  /**
   * Weighs the quotes for a step from this point, or without one for a first fit. Every expiry counts alike: the first
   * ones have the widest spreads and the fewest strikes, and yet they are where the VIX trades.
   */
  async weigh(point?: Point): Promise<void> {
    const { expiries, base, isPlain, worth, timeOf } = this;
    const vols = point && (await this.smilesAt(point)).map((smile) => smile.vols.map((vol) => vol || 0));
    const found = vols ? weightsAtFit(expiries, base, vols, isPlain) : discountOutliers(expiries, base);
    const weights = normalise(found.flatMap((slice) => normalise([slice])));
    this.remainder = 0;
    this.targets = this.quotes.slices.map(({ T, forward }, i) => {
      const reduced = reduceQuotes(expiries[i], weights[i], NODES);
      this.remainder += worth.vol ** 2 * reduced.remainder;
      return {
        T,
        start: timeOf(T),
        end: timeOf(T + WINDOW),
        strikes: Array.from(reduced.logMoneyness, (k) => forward * Math.exp(k)),
        quoted: [forward, ...Array.from(reduced.vols)],
        weights: [worth.future ** 2 / expiries.length, ...Array.from(reduced.weights, (each) => worth.vol ** 2 * each)],
      };
    });
  }

  /** Whether the futures lie where the index's at-the-money forward vols could not put them, as another day's may. */
  contradict(index: readonly ExpiryQuotes[]): boolean {
    const times = [0, ...index.map(({ T }) => T)];
    const totals = [0, ...index.map(({ T, atmVol }) => atmVol * atmVol * T)];
    const ratio = median(this.targets, ({ start, end, quoted: [future] }) => {
      return future / vixOf(interpolate(times, totals, end) - interpolate(times, totals, start));
    });
    return ratio !== undefined && (ratio < OVER_THE_MONEY[0] || ratio > OVER_THE_MONEY[1]);
  }

  async describe(point: Point, index: Misfit): Promise<Fit['vix']> {
    const { expiries, base, isPlain, worth } = this;
    const smiles = await this.smilesAt(point);
    const misfit = vixMisfit(this.quotes, smiles);
    const errors = smiles.map(({ vols }, i) => measureMisfits([expiries[i]], [base[i]], [vols], isPlain).total.error);
    const error = rms(errors);
    return { ...misfit, jointError: Math.hypot(index.error, worth.future * misfit.futureError, worth.vol * error) };
  }
}
