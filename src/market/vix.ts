/** Tells options on the VIX from those on a price, and checks that they belong with an index's. */
import { median, pairs } from 'd3-array';
import { InputError } from '../errors';
import { parseIso } from './days';
import { exchangeOf } from './exchanges';
import { MINUTE_MS, stampInstant } from './instants';
import { atTheMoney } from './skew';
import { logMoneyness, type Market } from './surface';

export const isVix = ({ underlying }: Market): boolean => underlying === 'VIX';

/** Whether the VIX may be this market's. Quotes with no name may be anything's. */
export const mayHaveVix = ({ underlying }: Market): boolean => !underlying || /^(?:SPX|XSP|SPY|ES)$/.test(underlying);

export const NEEDS_INDEX =
  'These are options on VIX futures. A model needs the index too: it is fitted to S&P 500 options of the same moment and to these together.';

/** The VIX has never closed outside this range. */
const LEVELS = [9, 90];
/** Forwards that bend by this share within a year are not one price's, carried at a rate. */
const BEND = 0.01;

/**
 * For quotes with no name. The VIX's vols are high, rise steeply with the strike and fall with the term, and its forwards
 * are futures that no rate of carry joins.
 */
export function looksLikeVix({ slices }: Market): boolean {
  if (slices.length < 3 || slices.at(-1)!.T > 1.2) return false;
  if (slices.some(({ forward }) => forward < LEVELS[0] || forward > LEVELS[1])) return false;
  const atms = slices.map((slice) => atTheMoney(logMoneyness(slice), slice.mid, slice.T));
  const vols = atms.map(({ vol }) => vol).filter(Boolean);
  const steepness = median(atms, ({ skew }, i) => skew * Math.sqrt(slices[i].T)) ?? 0;
  const [first, last] = [slices[0], slices.at(-1)!];
  const carry = Math.log(last.forward / first.forward) / (last.T - first.T);
  const isBent = pairs(slices).some(
    ([, { forward, T }]) => Math.abs(Math.log(forward / first.forward) - carry * (T - first.T)) > BEND,
  );
  return median(vols)! > 0.4 && vols.at(-1)! < median(vols)! && steepness > 0.1 && (isBent || Math.abs(carry) > 0.2);
}

/** It spans a vendor's snapshot at 15:45 and the options' close at 16:15. */
const SAME_MOMENT_MINUTES = 30;

/** Why these two cannot be fitted together, if that is so. Quotes with no time are taken to be of the other's. */
export function faultInPair(index: Market, vix: Market): string | undefined {
  if (isVix(index)) return NEEDS_INDEX;
  if (vix.underlying && !isVix(vix)) return `The VIX quotes are options on ${vix.underlying}, not on the VIX.`;
  if (!mayHaveVix(index)) return `The VIX belongs with options on the S&P 500, and these are on ${index.underlying}.`;
  const [early, late] = [index, vix].map(({ quoteTime }) =>
    quoteTime ? stampInstant(parseIso(quoteTime), exchangeOf('SPX')) : NaN,
  );
  return Math.abs(late - early) > SAME_MOMENT_MINUTES * MINUTE_MS
    ? `The index was quoted at ${index.quoteTime} and the VIX at ${vix.quoteTime}. A joint fit needs them within ${SAME_MOMENT_MINUTES} minutes.`
    : undefined;
}

export function checkPair(index: Market, vix: Market): void {
  const fault = faultInPair(index, vix);
  if (fault) throw new InputError('bad-vix', fault);
}
