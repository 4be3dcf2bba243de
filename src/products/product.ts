/** What a product declares. Its form in the app, its columns in a file and its checks all follow from that. */
import type { Carry } from '../market/carry';
import type { Setting } from '../models/setting';
import type { Payoff } from '../paths/payoff';
import type { VolSurface } from '../surface/vol-surface';
import type { Exercise } from '../market/surface';

export interface Field {
  /** A level is a price of the underlying, and a time is in calendar years from now. The plurals are lists. */
  readonly holds: 'choice' | 'number' | 'level' | 'levels' | 'time' | 'times';
  readonly label: string;
  readonly choices?: readonly string[];
  readonly isOptional?: boolean;
  /** What a form starts with. A level is given as a share of the spot, and a time as a share of the term. */
  readonly usual?: number | string;
}

/** What products are valued under. */
export interface Basis {
  readonly setting: Setting;
  /** From calendar years to years on the clock that the setting and the surface are on. */
  readonly timeOf: (T: number) => number;
  /** The forward and the discount factor by calendar years, from the spot and 1 at time 0. */
  readonly carry: (T: number) => Carry;
  /** With it the model is made local-stochastic: a leverage function holds its diffusion to these vols. */
  readonly surface?: VolSurface;
  /** The share of the model's vol of vol that is then kept. At 0 it is pure local vol, and the default is 1. */
  readonly mixing?: number;
}

export interface Product<Terms extends object = Record<string, unknown>> {
  readonly kind: string;
  readonly label: string;
  /** What one unit pays, in a sentence. */
  readonly pays: string;
  readonly fields: Readonly<Record<keyof Terms, Field>>;
  /** For a plain call or put, which a book values from its strike's vol. */
  readonly exercise?: Exercise;
  /** The field at fault and the reason, where terms that are each sound do not go together. */
  faultOf?(terms: Terms): readonly [field: keyof Terms, reason: string] | false | undefined;
  /** A product on the VIX has none, and a closed form instead. */
  payoff?(terms: Terms, spot: number): Payoff;
  /** The payoff's mean by a formula or a transform, not discounted. It is undefined where there is none, and paths are needed. */
  closedForm?(terms: Terms, basis: Basis): Promise<number | undefined> | number | undefined;
}

/** Checks a definition against its own terms, and then forgets them, so that all products make one list. */
export const defineProduct = <Terms extends object>(product: Product<Terms>): Product => product as unknown as Product;

/** A product with its terms, as plain data. */
export interface ProductTerms {
  readonly kind: string;
  readonly [field: string]: unknown;
}
