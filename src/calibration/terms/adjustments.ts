/** The default curve's steps: where they lie, what keeps their factors near 1, and what makes them meet the money. */
import { minIndex, pairs, sort } from 'd3-array';
import { stepTimes } from '../../curves/curve';
import { coefficients } from '../../curves/parameters';
import type { MarketEvent } from '../../market/events';
import type { ExpiryQuotes } from '../quotes/expiry-quotes';
import type { FitSpace } from '../search/space';
import { type Target, weightOf } from '../quotes/targets';
import type { Term } from './term';

/** With more expiries than this, the closest share their steps. */
const MAX_STEPS = 80;

/** A step ends at each expiry, and an event that has a date gets one of its own. */
export function adjustmentTimes(expiries: readonly number[], events: readonly MarketEvent[]): number[] {
  const times = [...new Set(expiries)];
  while (times.length > MAX_STEPS)
    times.splice(
      minIndex(pairs(times), ([early, late]) => late / early),
      1,
    );
  return sort(new Set([...times, ...events.flatMap(({ from, to }) => (from > 0 ? [from, to] : [to]))]));
}

/** The tie's strength beside the quotes' own say in a step's factor. */
const TIE = 0.01;
/** An event is no part of the backbone, so its factor is all but free. */
const EVENT_TIE = 0.003;
/** The other days between the same two expiries are ordinary, which no quote could show. */
const ORDINARY_TIE = 300;

/** A backbone that misses the steps by a factor of e, over terms that grow by a factor of e, adds this share of the cost. */
const FOLLOWING_SHARE = 0.5;
/** Terms are counted from so many years ago, or the first days would have as much say as all the years after them. */
const TERM_OFFSET = 0.05;

/** What the backbone's ties are weighed by, and the steps' levels that it follows. */
export interface TieSource {
  readonly expiries: readonly ExpiryQuotes[];
  readonly targets: readonly Target[];
  readonly events: readonly MarketEvent[];
  readonly lastCost: number;
}

/**
 * Makes the backbone the best smooth curve through the steps, by two ties. One draws each factor towards 1, in
 * proportion to its own expiry's weight, so an expiry with few or wide quotes still gets what it needs. The other draws
 * the backbone alone to the steps as they were at `start`, alike at every term, so it follows thinly quoted years too.
 */
export function backboneTie(
  space: FitSpace,
  { expiries, targets, events, lastCost }: TieSource,
  start: Float64Array,
): Term {
  const { beforeSteps } = space;
  const times = stepTimes(space.template);
  const firstRow = space.parameters.length - times.length;
  const weights = space.coordinates.slice(beforeSteps).map(({ row }) => {
    const from = times[row - firstRow - 1] ?? 0;
    const to = times[row - firstRow];
    const next = Math.max(
      0,
      expiries.findIndex(({ T }) => T >= to),
    );
    const event = events.find(({ T }) => T === expiries[next].T);
    const isEvent = event && from >= event.from && to <= event.to;
    const strength = !event ? 1 : isEvent ? EVENT_TIE : ORDINARY_TIE;
    // A factor moves its expiry's vol by half its share of the time to there.
    const say = (weightOf(targets[next]) * expiries[next].atmVol ** 2 * (1 - from / to)) / 4;
    // A step that shares its expiry with an event has no level of its own to follow.
    const span = event ? 0 : Math.log((to + TERM_OFFSET) / (from + TERM_OFFSET));
    return { onFactor: TIE * strength * say, onBackbone: FOLLOWING_SHARE * lastCost * span };
  });
  return (trials) => {
    const slopes = new Float64Array(space.size);
    for (const { x, curve, derivatives, equations } of trials) {
      const factors = coefficients(curve).slice(-times.length);
      for (const { row, coordinate, slope } of derivatives) {
        if (row < firstRow) continue;
        const factor = factors[row - firstRow];
        slopes[coordinate] = slope / factor;
        // A factor's derivative in its own step's level is its last.
        if (coordinate < beforeSteps) continue;
        const { onFactor, onBackbone } = weights[coordinate - beforeSteps];
        equations.addBordered(Math.log(factor), onFactor, slopes, beforeSteps, coordinate);
        equations.add(Math.log((factor * start[coordinate]) / x[coordinate]), onBackbone, slopes, beforeSteps);
      }
    }
  };
}

/** As shares of its vol: how far outside its spread the quote at the money may be missed, and where a pin then aims. */
const MONEY_MISS = { allowed: 0.04, aim: 0.03 };
/** An expiry has a quote at the money if one lies within this many deviations of the forward. */
const AT_THE_MONEY = 0.5;
/** A pin has at most this many times its expiry's weight, since a held factor or an outlying quote may keep it from being met. */
const HEAVIEST_PIN = 30;

/** The quote that gives the expiry its vol at the money: the nearest one, unless that is out of line with its neighbours. */
const moneyQuote = ({ mid, nearest, atmVol }: ExpiryQuotes): number =>
  [0, -1, 1, -2, 2].map((offset) => nearest + offset).find((i) => mid[i] === atmVol)!;

/**
 * The extra weight that an expiry's quote at the money needs for the fit to meet it, given the extra weight `pin` that
 * it has, and the model's vols. Where a model cannot follow a smile's shape, the wings would else set its level.
 */
export function pinWeight(expiry: ExpiryQuotes, target: Target, vols: Float64Array, pin: number): number {
  const [{ T, logMoneyness, atmVol, bid, ask }, quote] = [expiry, moneyQuote(expiry)];
  const miss = Math.abs(vols[quote] - atmVol);
  const halfSpread = (ask[quote] - bid[quote]) / 2;
  const lowest = Math.max(0, atmVol - halfSpread);
  const isAtTheMoney = Math.abs(logMoneyness[quote]) < AT_THE_MONEY * atmVol * Math.sqrt(T);
  if (!(isAtTheMoney && miss > halfSpread + MONEY_MISS.allowed * lowest)) return pin;
  const others = weightOf(target) - pin;
  return Math.max(
    pin,
    Math.min(HEAVIEST_PIN * others, ((others + pin) * miss) / (halfSpread + MONEY_MISS.aim * lowest) - others),
  );
}

export function withPin(target: Target, expiry: ExpiryQuotes, pin: number): Target {
  if (pin === 0) return target;
  const plus = (values: ArrayLike<number>, last: number): Float64Array => Float64Array.of(...Array.from(values), last);
  return {
    ...target,
    logMoneyness: plus(target.logMoneyness, expiry.logMoneyness[moneyQuote(expiry)]),
    vols: plus(target.vols, expiry.atmVol),
    weights: plus(target.weights, pin),
  };
}
