import { InputError } from '../errors';
import { barrier, noTouch } from './barriers';
import { autocall, cliquet } from './notes';
import { american, asian, european, forwardStart } from './options';
import type { Product, ProductTerms } from './product';
import { varianceSwap, volSwap } from './swaps';
import { vixFuture, vixOption } from './vix';

export const PRODUCTS: readonly Product[] = [
  european,
  american,
  barrier,
  noTouch,
  forwardStart,
  asian,
  cliquet,
  autocall,
  varianceSwap,
  volSwap,
  vixFuture,
  vixOption,
];

export function productOf({ kind }: { readonly kind?: unknown }): Product {
  const product = PRODUCTS.find((candidate) => candidate.kind === kind);
  if (product) return product;
  const kinds = PRODUCTS.map((known) => known.kind).join(', ');
  throw new InputError('bad-product', `kind is ${JSON.stringify(kind) ?? 'missing'}: choose ${kinds}`);
}

/** The years to a product's expiry. */
export const termOf = ({ T, times }: ProductTerms): number => (T ?? (times as number[]).at(-1)) as number;
