import { InputError } from '../../errors';
import { medianOfThree } from '../../math/statistics';
import { quickAsinh } from '../../math/tabulated';
import { checkExpiry } from '../../models/check';
import type { Strip } from '../../surface/vol-surface';
import { logMoneyness, quoteCount, type Slice, type Surface } from '../../market/surface';

export const MAX_EXPIRIES = 2000;
/** A skewed smile's variance swap lies about this far above its at-the-money variance. */
export const SWAP_PREMIUM = 1.25;

/** One expiry's quotes as a fit needs them. */
export interface ExpiryQuotes extends Strip, Pick<Slice, 'mid' | 'bid' | 'ask'> {
  /** The index of the quote nearest the forward. */
  readonly nearest: number;
  /** The median of the three quotes nearest the forward: one outlying quote cannot move it. */
  readonly atmVol: number;
  /** Log-moneyness with the wings drawn in, in which a smile is close to a polynomial. */
  readonly warped: Float64Array;
  unwarp(x: number): number;
}

function checkSlice({ T, forward, strikes, mid, bid, ask }: Slice): void {
  checkExpiry(T);
  if (strikes.length === 0) throw new InputError('no-quotes', `the expiry at T = ${T} has no quotes`);
  for (let i = 0; i < strikes.length; i++) {
    if (strikes[i] / forward > 0 && mid[i] > 0 && Number.isFinite(strikes[i] / forward + mid[i] + bid[i] + ask[i]))
      continue;
    const quote = `strike ${strikes[i]}, forward ${forward}, vol ${mid[i]} at T = ${T}`;
    throw new InputError('bad-quote', `a quote needs a positive strike, forward and vol, but one has ${quote}`);
  }
}

export function prepareSlice(slice: Slice): ExpiryQuotes {
  const { T, mid, bid, ask } = slice;
  const k = logMoneyness(slice);
  let nearest = 0;
  for (let i = 0; i < k.length; i++) if (Math.abs(k[i]) < Math.abs(k[nearest])) nearest = i;
  const atmVol = medianOfThree(mid, nearest);

  // Equity smiles turn about one deviation above the forward.
  const deviation = atmVol * Math.sqrt(T);
  const warped = new Float64Array(k.length);
  for (let i = 0; i < k.length; i++) warped[i] = quickAsinh(k[i] / deviation - 1);
  return { T, logMoneyness: k, mid, bid, ask, nearest, atmVol, warped, unwarp: (x) => deviation * (Math.sinh(x) + 1) };
}

export function prepareExpiries(surface: Surface): ExpiryQuotes[] {
  const { slices } = surface;
  if (quoteCount(surface) === 0) throw new InputError('no-quotes', 'there are no quotes to fit');
  if (slices.length > MAX_EXPIRIES) {
    throw new InputError('too-large', `${slices.length} expiries are over a fit's limit of ${MAX_EXPIRIES}`);
  }
  if (slices.some(({ T }, i) => T < slices[i - 1]?.T))
    throw new InputError('bad-expiry', 'slices must be in order of expiry');
  slices.forEach(checkSlice);
  return slices.map(prepareSlice);
}
