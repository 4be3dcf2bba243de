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

/**
 * Draws each factor towards 1, which makes the backbone the best smooth curve through the steps. Each step's tie is in
 * proportion to its own expiry's weight, so an expiry with few or wide quotes still gets what it needs.
 */
export function backboneTie(
  space: FitSpace,
  expiries: readonly ExpiryQuotes[],
  targets: readonly Target[],
  events: readonly MarketEvent[],
): Term {
  const times = stepTimes(space.template);
  const firstRow = space.parameters.length - times.length;
  const weights = space.coordinates.slice(space.beforeSteps).map(({ row }) => {
    const [from, to] = [times[row - firstRow - 1] ?? 0, times[row - firstRow]];
    const next = Math.max(
      0,
      expiries.findIndex(({ T }) => T >= to),
    );
    const event = events.find(({ T }) => T === expiries[next].T);
    const strength = !event ? 1 : from >= event.from && to <= event.to ? EVENT_TIE : ORDINARY_TIE;
    // A factor moves its expiry's vol by half its share of the time to there.
    const say = (weightOf(targets[next]) * expiries[next].atmVol ** 2 * (1 - from / to)) / 4;
    return TIE * strength * say;
  });
  return (trials) => {
    const slopes = new Float64Array(space.size);
    for (const { curve, derivatives, equations } of trials) {
      const factors = coefficients(curve).slice(-times.length);
      for (const { row, coordinate, slope } of derivatives) {
        if (row < firstRow) continue;
        const factor = factors[row - firstRow];
        slopes[coordinate] = slope / factor;
        // A factor's own derivative is its last.
        if (coordinate >= space.beforeSteps)
          equations.addBordered(
            Math.log(factor),
            weights[coordinate - space.beforeSteps],
            slopes,
            space.beforeSteps,
            coordinate,
          );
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
