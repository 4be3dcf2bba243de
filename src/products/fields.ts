/** Fields and payments that several products share. */
import type { Side } from '../market/surface';
import type { Column } from '../paths/payoff';
import type { Field, Wording } from './product';

export interface OptionTerms {
  readonly type: Side;
  readonly strike: number;
}

export interface Fixed {
  /** The spot at each of its times that has passed, where it is given by hand. */
  readonly fixings?: readonly number[];
}

export interface Expiring extends Fixed {
  readonly T: number;
}

export const OPTION: Record<keyof OptionTerms, Field> = {
  type: { holds: 'choice', label: 'Type', choices: ['put', 'call'], usual: 'put' },
  strike: { holds: 'level', label: 'Strike', usual: '100%' },
};

export const FIXING_TIMES: Field = { holds: 'times', label: 'Fixings', usual: 'monthly' };
export const FIXINGS: Field = { holds: 'levels', label: 'Past fixings', isOptional: true };
export const REFERENCE: Field = { holds: 'level', label: 'Starting level', isOptional: true };
export const EXPIRING: Record<keyof Expiring, Field> = {
  T: { holds: 'time', label: 'Expiry', usual: 1 },
  fixings: FIXINGS,
};

/** 1 for a call and −1 for a put. */
export const signOf = (type: Side): number => (type === 'call' ? 1 : -1);

/** It has no branch, which a processor would guess wrongly on half the paths. */
export const positivePart = (value: number): number => (value + Math.abs(value)) / 2;

export const exercised = ({ type, strike }: OptionTerms, price: number): number =>
  positivePart(signOf(type) * (price - strike));

/** Fills in so many times what an option pays at each price. */
export function payOption({ type, strike }: OptionTerms, prices: Column, times: number, payments: Float64Array): void {
  const sign = signOf(type);
  for (let i = 0; i < payments.length; i++) payments[i] = times * positivePart(sign * (prices[i] - strike));
}

export function addColumn(column: Column, sums: Float64Array): void {
  for (let i = 0; i < sums.length; i++) sums[i] += column[i];
}

export const optionInWords = ({ type, strike }: OptionTerms, say: Wording): string =>
  `A ${type} struck at ${say.level(strike)}`;
