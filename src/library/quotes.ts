/** What quotes that a caller put together must be. */
import * as z from 'zod/mini';
import { InputError, orInputError } from '../errors';
import type { Surface } from '../market/surface';
import { expiry, positive, text } from './arguments';
import { by, type Check, checkInStep, checkRising, each, fields, numbersIn, optional, POSITIVE } from './checked';

const quoted = numbersIn(POSITIVE, 'bad-quote');
const bidVols = numbersIn({ ...POSITIVE, min: 0, words: 'a number of at least 0' }, 'bad-quote');
const TERM = { T: expiry, forward: by(positive, 'bad-quote'), discount: by(z.optional(positive), 'bad-quote') };
const sliceFields = fields({
  ...TERM,
  expiry: optional(text),
  strikes: quoted,
  mid: quoted,
  bid: optional(bidVols),
  ask: optional(quoted),
});

const slice: Check = (value, name) => {
  const given = sliceFields(value, name) as Record<'strikes' | 'mid' | 'bid' | 'ask', Float64Array>;
  if (!given.bid !== !given.ask) throw new InputError('bad-quote', `${name} needs both bid and ask, or neither`);
  const { strikes, mid, bid = mid, ask = mid } = given;
  if (strikes.length === 0) throw new InputError('no-quotes', `${name} has no quotes`);
  checkInStep({ strikes, [`${name}.mid`]: mid, [`${name}.bid`]: bid, [`${name}.ask`]: ask }, 'bad-quote');
  checkRising(strikes, `${name}.strikes`, 'bad-quote');
  for (let i = 0; i < bid.length; i++) {
    if (bid[i] > ask[i]) throw new InputError('bad-quote', `${name}.bid[${i}] is ${bid[i]}, above its ask`);
  }
  return { ...given, bid, ask };
};

function surfaceOf(checkSlice: Check): Check {
  const marketFields = fields({ slices: each(checkSlice), quoteTime: optional(text), underlying: optional(text) });
  return (value, name) => {
    const market = marketFields(value, name) as Surface;
    if (market.slices.length === 0) throw new InputError('no-quotes', `${name} has no quotes`);
    checkRising(
      market.slices.map(({ T }) => T),
      `the expiries of ${name}`,
      'bad-expiry',
    );
    return market;
  };
}

export const surface = surfaceOf(slice);
const dividends = z.optional(z.array(z.object({ T: positive, amount: z.number() })));
const marketFacts = by(
  z.looseObject({ spot: z.optional(positive), exercise: z.optional(z.enum(['european', 'american'])), dividends }),
);
export const market: Check = (value, name) => surface(marketFacts(value, name), name);
const termsAlone = surfaceOf(fields(TERM));
/** A market of which only the expiries, forwards, discount factors and dividends are used. */
export const terms: Check = (value, name) => termsAlone(marketFacts(value, name), name);
/** A bad surface becomes its InputError. */
export const surfaces = each((value, name) => orInputError(() => surface(value, name)));

/** Returns the arrays, if they hold one value for each quote. */
export function checkAtQuotes<Arrays extends readonly ArrayLike<number>[]>(
  { slices }: Surface,
  arrays: Arrays,
  name: string,
): Arrays {
  checkInStep({ slices, [name]: arrays });
  slices.forEach(({ strikes }, i) => checkInStep({ strikes, [`${name}[${i}]`]: arrays[i] }));
  return arrays;
}
