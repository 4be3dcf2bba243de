/** The response of a strike's vol is its expected change for each unit of a small move in the log spot. */
import { SKEW_REACH } from '../pricing/spot-response';
import type { Smile, Strip, VolPricer, VolSurface } from '../surface/vol-surface';
import { PRIOR_RULE, type SmileRule, type Weights, weightsOfRatio } from './rule';

/** The term is measured from three months. */
const USUAL_TERM = 0.25;
/** Moves are seen out to about this many deviations, and terms about e^2.5 times the usual. Beyond, the parts level off. */
const SEEN = { deviations: 3, logTerm: 2.5 };

const levelOff = (value: number, limit: number): number => limit * Math.tanh(value / limit);

/** What a rule needs to know of one expiry's smile. */
export interface SmileShape extends Strip {
  /** The vol at the forward times √T. */
  readonly deviation: number;
  /** The slope of vol in ln(K/F): at the forward, and at each of the strip's strikes. */
  readonly skew: number;
  readonly slopes: Float64Array;
}

export function shapeOf(smile: Pick<Smile, 'vol'>, { T, logMoneyness }: Strip): SmileShape {
  const deviation = smile.vol(0) * Math.sqrt(T);
  const reach = SKEW_REACH * deviation;
  const slopeAt = (k: number): number => (smile.vol(k + reach) - smile.vol(k - reach)) / (2 * reach);
  return { T, logMoneyness, deviation, skew: slopeAt(0), slopes: logMoneyness.map(slopeAt) };
}

/**
 * The parts of one strike's response. With `skew`, all vols move by the slope at the money. With `shape`, the smile's
 * bend travels with the spot. The other three need no skew, so they can learn a market that has none. They fall as
 * 1/√T, as skews do: alike for all options, by the term, and by the strike.
 */
export function partsAt({ T, logMoneyness, deviation, skew, slopes }: SmileShape, strike: number): Weights {
  const level = 1 / Math.sqrt(T);
  return {
    skew,
    shape: skew - slopes[strike],
    level,
    term: level * levelOff(Math.log(T / USUAL_TERM), SEEN.logTerm),
    tilt: level * levelOff(logMoneyness[strike] / deviation, SEEN.deviations),
  };
}

export const weighted = (weights: Weights, parts: Weights): number =>
  weights.skew * parts.skew +
  weights.shape * parts.shape +
  weights.level * parts.level +
  weights.term * parts.term +
  weights.tilt * parts.tilt;

export const weightsOf = (rule: Exclude<SmileRule, { kind: 'model' }>): Weights =>
  rule.kind === 'ratio' ? weightsOfRatio(rule.ratio) : rule.weights;

export const responsesIn = (shape: SmileShape, weights: Weights): Float64Array =>
  shape.slopes.map((_, strike) => weighted(weights, partsAt(shape, strike)));

/** The last shape found at each term. A back-test asks about the same strikes under several rules. */
const lastShapes = new WeakMap<VolSurface, Map<number, SmileShape>>();

function rememberedShape(marks: VolSurface, smile: Smile, strip: Strip): SmileShape {
  const shapes = lastShapes.get(marks) ?? lastShapes.set(marks, new Map()).get(marks)!;
  const last = shapes.get(strip.T)?.logMoneyness;
  const isSame = last?.length === strip.logMoneyness.length && last.every((k, i) => k === strip.logMoneyness[i]);
  if (!isSame) shapes.set(strip.T, shapeOf(smile, strip));
  return shapes.get(strip.T)!;
}

/**
 * Gives responses in place of vols, on the clock of the marks. Without a rule it is the prior's. `modelResponse` is
 * called only if the rule is the model's.
 */
export function volResponse(rule: SmileRule | undefined, marks: VolSurface, modelResponse: () => VolPricer): VolPricer {
  if (rule?.kind === 'model') return modelResponse();
  const weights = weightsOf(rule ?? PRIOR_RULE);
  return async (strips) =>
    (await marks.smiles(strips.map(({ T }) => T))).map((smile, i) =>
      responsesIn(rememberedShape(marks, smile, strips[i]), weights),
    );
}

/**
 * A strike's vol after a move in the log spot. A rise is the response times the move. A fall starts alike and then
 * slows, so that no vol reaches 0. A vol with no response stays.
 */
export function followingVol(vol: number, response: number, move: number): number {
  const change = response * move || 0;
  return change >= 0 ? vol + change : vol * (1 + Math.tanh(change / vol));
}
