/** What a product declares. Its form in the app, its columns in a file and its checks all follow from that. */
import type { Exercise } from '../market/surface';
import type { Setting } from '../models/setting';
import type { Estimate } from '../paths/simulate';
import type { Paths, Payoff } from '../paths/payoff';
import type { World } from './world';

export interface Field {
  /** A level is a price of the underlying, and a time is in calendar years from now. The plurals are lists. */
  readonly holds: 'choice' | 'number' | 'level' | 'levels' | 'time' | 'times';
  readonly label: string;
  readonly choices?: readonly string[];
  readonly isOptional?: boolean;
  /** A level is otherwise above 0. */
  readonly mayBeZero?: boolean;
  /** What a form starts with. A time is given as a share of the term. */
  readonly usual?: number | string;
}

/** A payoff over a product's whole life, so some of its times may have passed. */
export interface WholePayoff extends Payoff {
  /** The times at which the corridor is watched, if not continuously. */
  readonly watchTimes?: readonly number[];
  /** Whether the payment bends or jumps at each fixing, so that the next fixing and not the expiry sets the scale of its risks. */
  readonly resets?: boolean;
}

/** What the past has made of a product. */
export interface State {
  /** The spot at each of the payoff's times that has passed, or NaN where it is not known. */
  readonly fixings: readonly number[];
  /** The time at which the corridor was first touched. */
  readonly touched?: number;
  /** For a payoff that has begun to read it: the sum of the squared log returns from close to close, and the last close. */
  readonly realised?: { readonly variance: number; readonly close: number };
}

export interface End {
  readonly T: number;
  readonly how: 'expired' | 'knocked out' | 'touched' | 'called';
}

/** Puts a product's terms into words. */
export interface Wording {
  level(level: number): string;
  date(T: number): string;
  dates(times: readonly number[]): string;
  percent(share: number): string;
}

/** From calendar years to years on the clock that a model is on. */
export type TimeMap = (T: number) => number;

type Maybe<T> = Promise<T | undefined> | T | undefined;

export interface Product<
  Terms extends { readonly kind: string },
  Name extends PropertyKey = Exclude<keyof Terms, 'kind'>,
> {
  readonly kind: Terms['kind'];
  readonly label: string;
  /** What else a position may call it. */
  readonly otherNames?: readonly string[];
  /** What one unit pays, in a sentence. */
  readonly pays: string;
  readonly fields: Readonly<Record<Name, Field>>;
  /** How a book values it: from its strike's vol, from the spot and forwards alone, as a contract on the VIX, or from the whole surface. */
  readonly family: 'listed' | 'linear' | 'vix' | 'exotic';
  /** For a plain call or put. */
  readonly exercise?: Exercise;
  /** The field at fault and the reason, where terms that are each sound do not go together. */
  faultOf?(terms: Terms): readonly [field: Name, reason: string] | false | undefined;
  /** What one unit with these terms pays, in whole sentences. */
  describe?(terms: Terms, say: Wording): string;
  /** Shares and cash have none, as they never end. */
  payoff?(terms: Terms): WholePayoff;
  /** How it has ended before its expiry, if it has. */
  earlyEnd?(terms: Terms, state: State): End | undefined;
  /** For a note that can be called: the share of these paths that are called at each of its times. */
  callChances?(terms: Terms, paths: Paths): number[];
  /** Its value on a spot of 1 with no rates, by a formula or a transform. It is undefined where paths are needed. */
  underModel?(terms: Terms, state: State, setting: Setting, timeOf: TimeMap): Maybe<number | Estimate>;
  /** Its value from a world's forwards and vols alone, whatever the model. It is undefined where paths are needed. */
  replicated?(terms: Terms, state: State, world: World): Maybe<number>;
}
