import { InputError } from '../errors';
import { barrier, noTouch, oneTouch } from './barriers';
import { cash, future, share } from './linear';
import { autocall, cliquet } from './notes';
import { american, asian, digital, european, forwardStart } from './options';
import type { Product } from './product';
import { varianceSwap, volSwap } from './swaps';
import { vixFuture, vixOption } from './vix';

const DEFINITIONS = [
  european,
  american,
  share,
  future,
  cash,
  digital,
  barrier,
  oneTouch,
  noTouch,
  forwardStart,
  asian,
  cliquet,
  autocall,
  varianceSwap,
  volSwap,
  vixFuture,
  vixOption,
] as const;

type TermsIn<Definition> = Definition extends { faultOf?(terms: infer Terms): unknown } ? Terms : never;

/** Any product's terms, as plain data. Its `kind` tells which. */
export type ProductTerms = TermsIn<(typeof DEFINITIONS)[number]>;

/** The terms of some kinds. */
export type TermsOf<Kind extends ProductTerms['kind']> = Extract<ProductTerms, { kind: Kind }>;

/** A product whose kind is known only when the program runs. */
export type AnyProduct = Product<ProductTerms, string>;

export const PRODUCTS: readonly AnyProduct[] = DEFINITIONS;

const BY_KIND = new Map<unknown, AnyProduct>(PRODUCTS.map((product) => [product.kind, product]));

export function productOf({ kind }: { readonly kind?: unknown }): AnyProduct {
  const product = BY_KIND.get(kind);
  if (product) return product;
  const kinds = [...BY_KIND.keys()].join(', ');
  throw new InputError('bad-product', `kind is ${JSON.stringify(kind) ?? 'missing'}: choose ${kinds}`);
}

/** The years to a product's expiry. Shares and cash have none, and give Infinity. */
export function termOf(terms: ProductTerms): number {
  if ('T' in terms) return terms.T;
  return 'times' in terms ? terms.times.at(-1)! : Infinity;
}
